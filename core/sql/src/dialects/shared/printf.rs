//! Formats in the style of C's `printf`. Each dialect decides what its letters mean.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    Text(&'a str),
    Field(Field<'a>),
}

/// `%[position$][flags][width][.precision]letter`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field<'a> {
    /// The argument's number, counted from 1.
    pub position: Option<usize>,
    pub flags: &'a str,
    /// Digits, `*` or nothing.
    pub width: &'a str,
    /// The same, if there is a point.
    pub precision: Option<&'a str>,
    pub letter: char,
}

/// `None` if the format ends in the middle of a field.
pub fn read(format: &str) -> Option<Vec<Piece<'_>>> {
    let mut pieces = Vec::new();
    let mut rest = format;
    while let Some((text, after)) = rest.split_once('%') {
        let (field, after) = Field::read(after)?;
        pieces.push(Piece::Text(text));
        pieces.push(if field.letter == '%' { Piece::Text("%") } else { Piece::Field(field) });
        rest = after;
    }
    pieces.push(Piece::Text(rest));
    pieces.retain(|piece| *piece != Piece::Text(""));
    Some(pieces)
}

fn split_while(text: &str, is_taken: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !is_taken(c)).unwrap_or(text.len()))
}

fn split_count(text: &str) -> (&str, &str) {
    if text.starts_with('*') { text.split_at(1) } else { split_while(text, |c| c.is_ascii_digit()) }
}

impl<'a> Field<'a> {
    fn read(text: &'a str) -> Option<(Self, &'a str)> {
        let (digits, after_digits) = split_count(text);
        let (position, rest) = match after_digits.strip_prefix('$') {
            Some(rest) => (Some(digits.parse().ok()?), rest),
            None => (None, text),
        };
        let (flags, rest) = split_while(rest, |c| "-+ #0',(".contains(c));
        let (width, rest) = split_count(rest);
        let (precision, rest) = match rest.strip_prefix('.').map(split_count) {
            Some((precision, rest)) => (Some(precision), rest),
            None => (None, rest),
        };
        let letter = rest.chars().next()?;
        Some((Self { position, flags, width, precision, letter }, &rest[letter.len_utf8()..]))
    }

    /// The field for DuckDB's `printf`, with this letter. The flags `'` and `,` both group thousands.
    pub fn in_duckdb(&self, letter: char) -> String {
        let is_kept = |flag: &char| *flag == '-' || (letter != 's' && *flag != '(');
        let flags: String = self.flags.replace('\'', ",").chars().filter(is_kept).collect();
        let precision = self.precision.map_or(String::new(), |digits| format!(".{digits}"));
        format!("%{flags}{}{precision}{letter}", self.width)
    }
}
