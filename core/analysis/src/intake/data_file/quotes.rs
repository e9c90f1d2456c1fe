//! Checks a file's quotes. A CSV reader accepts a quote that is never closed, and reads all the rows below it as one
//! cell.

use std::borrow::Cow;

use dabble_base::files::line_number;
use memchr::memchr;

use super::Refusal;

/// The text without the spaces around its quoted cells, as in `1, "Smith, J"`.
pub fn checked(text: &str, delimiter: u8) -> Result<Cow<'_, str>, Refusal> {
    let bytes = text.as_bytes();
    let is_edge = |byte: Option<&u8>| byte.is_none_or(|byte| [delimiter, b'\r', b'\n'].contains(byte));
    let is_space = |byte: &&u8| **byte == b' ' && delimiter != b' ';
    let mut unpadded = String::new();
    let mut copied_to = 0;
    let mut next = 0;
    while let Some(open) = memchr(b'"', &bytes[next..]).map(|found| next + found) {
        let start = open - bytes[next..open].iter().rev().take_while(is_space).count();
        next = open + 1;
        // Inside a cell, as in `TV 55"`, a quote is an ordinary character.
        if !is_edge(bytes[..start].last()) {
            continue;
        }
        let after_close = closing_quote(bytes, open).ok_or_else(|| unclosed(text, open))? + 1;
        next = after_close + bytes[after_close..].iter().take_while(is_space).count();
        if !is_edge(bytes.get(next)) {
            return Err(unclosed(text, open));
        }
        if start < open || after_close < next {
            unpadded.extend([&text[copied_to..start], &text[open..after_close]]);
            copied_to = next;
        }
    }
    Ok(if copied_to == 0 { text.into() } else { (unpadded + &text[copied_to..]).into() })
}

fn closing_quote(bytes: &[u8], open: usize) -> Option<usize> {
    let mut next = open + 1;
    loop {
        let quote = next + memchr(b'"', &bytes[next..])?;
        if bytes.get(quote + 1) != Some(&b'"') {
            return Some(quote);
        }
        next = quote + 2;
    }
}

fn unclosed(text: &str, open: usize) -> Refusal {
    Refusal::at(
        line_number(text, open),
        "has a cell that starts with a double quote and does not end with one",
        "End the cell with a double quote, and write each quote inside it twice: \"TV 55\"\" wide\".",
    )
}

/// Whether some lines end in CRLF and some in LF. Inside quotes, a cell may break its lines as it likes.
pub fn mixes_line_ends(text: &str) -> bool {
    let bytes = text.as_bytes();
    let mut is_quoted = false;
    let mut seen = [false; 2];
    memchr(b'\r', bytes).is_some()
        && memchr::memchr2_iter(b'"', b'\n', bytes).any(|at| {
            is_quoted ^= bytes[at] == b'"';
            seen[usize::from(bytes[..at].last() == Some(&b'\r'))] |= bytes[at] == b'\n' && !is_quoted;
            seen == [true; 2]
        })
}
