//! Writing names and text into SQL, and finding one's way through SQL that users wrote.

use std::ops::Range;

pub fn quote(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

pub fn literal(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

/// A word, a quoted name or string, or one punctuation mark, with the number of brackets open around it.
pub struct Token<'a> {
    pub text: &'a str,
    pub range: Range<usize>,
    pub depth: usize,
}

/// Splits SQL of any dialect, valid or not, leaving out white space and comments.
pub fn tokens(sql: &str) -> impl Iterator<Item = Token<'_>> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut start, mut open) = (0, 0_usize);
    std::iter::from_fn(move || {
        loop {
            let rest = &sql[start..];
            let first = rest.chars().next()?;
            let until = |from: usize, end: &str| rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len());
            let (length, kept) = match first {
                '-' if rest.starts_with("--") => (until(2, "\n"), false),
                '/' if rest.starts_with("/*") => (until(2, "*/"), false),
                '$' if rest.starts_with("$$") => (until(2, "$$"), true),
                '\'' | '"' => (until(1, &rest[..1]), true),
                _ if is_word(first) => (rest.find(|c| !is_word(c)).unwrap_or(rest.len()), true),
                _ => (first.len_utf8(), !first.is_whitespace()),
            };
            let range = start..start + length;
            start = range.end;
            open = open.saturating_sub(usize::from(first == ')'));
            let depth = open;
            open += usize::from(first == '(');
            if kept {
                return Some(Token { text: &sql[range.clone()], range, depth });
            }
        }
    })
}
