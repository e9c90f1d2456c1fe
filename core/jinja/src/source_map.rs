//! From a place in rendered text back to the template.

use std::ops::Range;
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
        let (piece, _) = piece_at(&self.pieces, output_offset, self.length)?;
        Some(Location { file: self.file.clone(), range: piece.source_of(output_offset) })
    }
}

impl Piece {
    pub fn source_of(&self, output_offset: usize) -> Range<usize> {
        let Range { start, end } = self.source.range();
        if self.verbatim { end.min(start + output_offset - self.output_start)..end } else { start..end }
    }
}

/// The piece that holds a byte of an output of this length, and its range there.
pub(crate) fn piece_at(pieces: &[Piece], offset: usize, length: usize) -> Option<(Piece, Range<usize>)> {
    let (before, after) = pieces.split_at(pieces.partition_point(|piece| piece.output_start <= offset));
    let piece = *before.last().filter(|_| offset < length)?;
    Some((piece, piece.output_start..after.first().map_or(length, |next| next.output_start)))
}
