//! From a place in rendered text back to the template.

use std::sync::Arc;

use crate::Location;
use crate::syntax::Span;

#[derive(Clone, Debug)]
pub struct SourceMap {
    pub(crate) file: Arc<str>,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) length: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub output_start: usize,
    pub source: Span,
    /// Copied byte for byte, unlike the value of an expression.
    pub verbatim: bool,
}

impl SourceMap {
    /// For copied text, the range from that byte to the end of its run; otherwise the expression that wrote it.
    pub fn source_of(&self, output_offset: usize) -> Option<Location> {
        if output_offset >= self.length {
            return None;
        }
        let piece = self.pieces[..self.pieces.partition_point(|piece| piece.output_start <= output_offset)].last()?;
        let mut range = piece.source.range();
        if piece.verbatim {
            range.start += output_offset - piece.output_start;
        }
        Some(Location { file: self.file.clone(), range })
    }
}
