//! Which template, macro or string wrote a part of some text.
//!
//! Values carry no history. While a caller asks for it, each text that Jinja makes is noted with its own pieces, and a
//! part of a later text is traced by finding the earlier one inside it. That sees through `return()`, variables, `~`,
//! `trim` and the caller's own functions.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use crate::source_map::{Piece, piece_at};
use crate::syntax::{Span, Unit};
use crate::{Frame, Location, Value};

/// Past about this many bytes, the texts noted so far are forgotten.
const MAX_SIZE: usize = 8 << 20;

thread_local! {
    /// Per thread, since a caller's function may render in a `State` of its own.
    static NOTED: RefCell<Option<Origins>> = const { RefCell::new(None) };
}

#[derive(Default)]
pub struct Origins {
    /// In the order in which they were finished, so each is made only of earlier ones.
    texts: Vec<Written>,
    size: usize,
}

struct Written {
    text: Value,
    unit: Arc<Unit>,
    pieces: Vec<Piece>,
}

pub struct Origin {
    /// Innermost first: where the part was written, then each expression that passed it on.
    pub trace: Vec<Frame>,
    /// Whether the part stands in the file as it is. If not, the first frame is the expression that computed it.
    pub is_literal: bool,
}

impl Origins {
    /// Does `work`, and notes all that Jinja writes meanwhile. What an inner call notes, an outer one does not.
    pub fn record<T>(work: impl FnOnce() -> T) -> (T, Origins) {
        let outer = NOTED.replace(Some(Origins::default()));
        let result = work();
        (result, NOTED.replace(outer).unwrap_or_default())
    }

    /// `part` is a range of `text`, such as a word.
    pub fn find(&self, text: &str, part: Range<usize>) -> Origin {
        let mut origin = Origin { trace: Vec::new(), is_literal: false };
        let mut found = longest_around(&self.texts, text, part.clone());
        while let Some((index, offset)) = found {
            let Written { text, unit, pieces } = &self.texts[index];
            let text = text.as_str().unwrap_or_default();
            let Some((piece, range)) = piece_at(pieces, offset, text.len()) else { break };
            if !unit.file.is_empty() {
                let location = Location { file: unit.file.clone(), range: piece.source_of(offset) };
                // An argument was written by the caller, so the macros that it went through are not at fault.
                let is_same_unit =
                    |frame: &Frame| frame.location.file == unit.file && frame.macro_name == unit.macro_name;
                let callers = origin.trace.iter().position(is_same_unit).unwrap_or(origin.trace.len());
                origin.trace.truncate(callers);
                origin.trace.push(Frame { location, macro_name: unit.macro_name.clone() });
                origin.is_literal = piece.verbatim;
            }
            if piece.verbatim {
                break;
            }
            let start = offset - range.start;
            found =
                longest_around(&self.texts[..index], &text[range.clone()], start..range.len().min(start + part.len()));
        }
        origin.trace.reverse();
        origin
    }
}

/// The longest of `texts` that stands in `whole` around `part`, and where `part` starts in it. The latest wins a tie.
fn longest_around(texts: &[Written], whole: &str, part: Range<usize>) -> Option<(usize, usize)> {
    let matches = texts.iter().enumerate().filter_map(|(index, written)| {
        let text = written.text.as_str()?;
        let trimmed = text.trim();
        let from = whole.ceil_char_boundary(part.end.saturating_sub(trimmed.len()));
        let to = whole.floor_char_boundary(part.start + trimmed.len());
        let start = from + whole.get(from..to)?.find(trimmed)?;
        let indent = text.len() - text.trim_start().len();
        Some((trimmed.len(), index, indent + part.start.checked_sub(start)?))
    });
    matches.max().map(|(_, index, offset)| (index, offset))
}

pub(crate) fn are_recorded() -> bool {
    NOTED.with_borrow(Option::is_some)
}

pub(crate) fn note(text: &Value, unit: &Arc<Unit>, pieces: Vec<Piece>) {
    let Some(length) = text.as_str().filter(|text| !text.trim_start().is_empty()).map(str::len) else { return };
    NOTED.with_borrow_mut(|noted| {
        let Some(noted) = noted else { return };
        if noted.size > MAX_SIZE {
            *noted = Origins::default();
        }
        noted.size += length + size_of::<Written>() + size_of_val(&pieces[..]);
        noted.texts.push(Written { text: text.clone(), unit: unit.clone(), pieces });
    });
}

/// `span` is the constant's, with its quotes if it is a string.
pub(crate) fn note_constant(value: &Value, unit: &Arc<Unit>, span: Span) {
    if value.as_str().is_some() && are_recorded() {
        note(value, unit, vec![Piece { output_start: 0, source: span.after_quote(), verbatim: true }]);
    }
}
