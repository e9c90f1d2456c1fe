//! Python's regular expressions, translated for fancy-regex.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use fancy_regex::{Regex, RegexInput};

use crate::{Result, limits, py};

pub const IGNORE_CASE: i64 = 2;
pub const MULTILINE: i64 = 8;
pub const DOT_ALL: i64 = 16;
pub const UNICODE: i64 = 32;
pub const VERBOSE: i64 = 64;
pub const ASCII: i64 = 256;
const CACHED: usize = 64;

/// Byte ranges by group; the first is the whole match.
pub type Groups = Vec<Option<Range<usize>>>;

pub struct Pattern {
    pub source: String,
    pub flags: i64,
    pub regex: Regex,
    /// For `fullmatch`.
    to_the_end: OnceLock<Option<Regex>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Anchor {
    None,
    Start,
    Both,
}

impl Pattern {
    pub fn new(source: &str, flags: i64) -> Result<Arc<Pattern>> {
        thread_local!(static RECENT: RefCell<Vec<Arc<Pattern>>> = const { RefCell::new(Vec::new()) });
        RECENT.with_borrow_mut(|recent| {
            if let Some(known) = recent.iter().find(|known| known.flags == flags && known.source == source) {
                return Ok(known.clone());
            }
            limits::spend(1000 + source.len())?;
            let regex = Regex::new(&translate(source, flags))
                .map_err(|problem| py::error(format!("bad pattern '{source}': {problem}")))?;
            let pattern = Arc::new(Pattern { source: source.into(), flags, regex, to_the_end: OnceLock::new() });
            recent.truncate(CACHED);
            recent.insert(0, pattern.clone());
            Ok(pattern)
        })
    }

    pub fn find(&self, text: &str, from: usize, anchor: Anchor) -> Result<Option<Groups>> {
        let to_the_end =
            || self.to_the_end.get_or_init(|| Regex::new(&format!(r"(?:{})\z", self.regex.as_str())).ok()).as_ref();
        let regex = if anchor == Anchor::Both {
            to_the_end().ok_or_else(|| py::error("the pattern is too large"))?
        } else {
            &self.regex
        };
        let found = regex.captures_input(RegexInput::new(text).from_pos(from).anchored(anchor != Anchor::None));
        let found = found
            .map_err(|problem| limits::exceeds(&format!("the pattern '{}' is too slow: {problem}", self.source)))?;
        let groups: Option<Groups> =
            found.map(|found| found.iter().map(|group| group.map(|group| group.range())).collect());
        limits::spend(10 + (groups.as_ref().map_or(text.len(), |groups| whole(groups).end) - from) / 16)?;
        Ok(groups)
    }

    /// Matches that do not overlap: at most `most`, or all if it is zero.
    pub fn find_all(&self, text: &str, mut from: usize, most: i64) -> Result<Vec<Groups>> {
        let mut all = Vec::new();
        while from <= text.len() && (most == 0 || (all.len() as i64) < most) {
            let Some(groups) = self.find(text, from, Anchor::None)? else { break };
            let Range { start, end } = whole(&groups);
            from = if start < end { end } else { end + text[end..].chars().next().map_or(1, char::len_utf8) };
            all.push(groups);
        }
        Ok(all)
    }
}

pub fn whole(groups: &Groups) -> Range<usize> {
    groups.first().cloned().flatten().unwrap_or_default()
}

fn translate(source: &str, mut flags: i64) -> String {
    let mut rest = source;
    while let Some((letters, after)) = rest.strip_prefix("(?").and_then(|rest| rest.split_once(')')) {
        let flag =
            |letter| [IGNORE_CASE, MULTILINE, DOT_ALL, UNICODE, VERBOSE, ASCII].get("imsuxa".find(letter)?).copied();
        let Some(inline) = letters.chars().try_fold(0, |all, letter| Some(all | flag(letter)?)) else { break };
        flags |= inline;
        rest = after;
    }
    let has = |flag: i64| flags & flag != 0;
    let mut out: String = [(IGNORE_CASE, "(?i)"), (MULTILINE, "(?m)"), (DOT_ALL, "(?s)")]
        .iter()
        .filter(|(flag, _)| has(*flag))
        .map(|(_, text)| *text)
        .collect();
    // Where the open character class's first member stands.
    let mut chars = rest.chars().peekable();
    let mut class_start = None;
    while let Some(c) = chars.next() {
        match (c, class_start) {
            ('\\', _) => match chars.next() {
                Some('Z') => out.push_str(r"\z"),
                Some('0') => out.push_str(r"\x00"),
                Some(letter @ ('d' | 'w' | 's' | 'D' | 'W' | 'S')) if has(ASCII) => {
                    let members = match letter.to_ascii_lowercase() {
                        'd' => "0-9",
                        'w' => "0-9A-Za-z_",
                        _ => r" \t-\r",
                    };
                    out.extend([if letter.is_uppercase() { "[^" } else { "[" }, members, "]"]);
                }
                Some(plain) if !plain.is_ascii_alphanumeric() => out.push_str(&format!("\\x{{{:x}}}", plain as u32)),
                other => out.extend(std::iter::once(c).chain(other)),
            },
            ('[', None) => {
                out.extend(std::iter::once(c).chain(chars.next_if_eq(&'^')));
                class_start = Some(out.len());
            }
            (']', Some(start)) if start < out.len() => {
                out.push(c);
                class_start = None;
            }
            ('[' | ']' | '&' | '~', Some(_)) => out.extend(['\\', c]),
            // Python's `$` also matches before a last newline.
            ('$', None) if !has(MULTILINE) => out.push_str(r"(?=\n?\z)"),
            ('#', None) if has(VERBOSE) => _ = chars.find(|c| *c == '\n'),
            (_, None) if has(VERBOSE) && c.is_ascii_whitespace() => {}
            ('{', None)
                if !chars.clone().take(24).take_while(|c| *c != '}').all(|c| c.is_ascii_digit() || c == ',')
                    || chars.peek().is_none_or(|c| *c == '}') =>
            {
                out.push_str(r"\{");
            }
            _ => out.push(c),
        }
    }
    out
}
