//! What a regular expression holds, and what DuckDB's RE2 cannot do with it. helpers.txt has the SQL that searches.

/// One step of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Atom<'a> {
    /// A backslash and the character after it.
    Escape(char),
    /// A whole class with its brackets, such as `[^a-z[:digit:]]`.
    Class(&'a str),
    Other(char),
}

/// Each step with the rest of the pattern after it.
pub fn atoms(pattern: &str) -> impl Iterator<Item = (Atom<'_>, &str)> {
    let mut rest = pattern;
    std::iter::from_fn(move || {
        let mut characters = rest.chars();
        let (atom, length) = match (characters.next()?, characters.next()) {
            ('\\', Some(next)) => (Atom::Escape(next), 1 + next.len_utf8()),
            ('[', _) => {
                let length = class_length(rest);
                (Atom::Class(&rest[..length]), length)
            }
            (other, _) => (Atom::Other(other), other.len_utf8()),
        };
        rest = &rest[length..];
        Some((atom, rest))
    })
}

fn class_length(class: &str) -> usize {
    let bytes = class.as_bytes();
    let first = if class.starts_with("[^") { 2 } else { 1 };
    let mut index = first;
    while index < bytes.len() {
        match &bytes[index..] {
            [b']', ..] if index > first => return index + 1,
            [b'\\', ..] => index += 2,
            [b'[', b':', ..] => index += class[index..].find(":]").map_or(1, |end| end + 2),
            _ => index += 1,
        }
    }
    class.len()
}

pub fn count_groups(pattern: &str) -> usize {
    let captures = |rest: &str| !rest.starts_with('?') || rest.starts_with("?P<") || is_named_group(rest);
    atoms(pattern).filter(|(atom, rest)| *atom == Atom::Other('(') && captures(rest)).count()
}

fn is_named_group(rest: &str) -> bool {
    rest.strip_prefix("?<").is_some_and(|name| name.starts_with(char::is_alphabetic))
}

/// The name of the first thing in the pattern that RE2 lacks, for a refusal.
pub fn missing_feature(pattern: &str) -> Option<&'static str> {
    atoms(pattern).find_map(|(atom, rest)| match atom {
        Atom::Escape('1'..='9' | 'k') => Some("a backreference"),
        Atom::Other('(') if rest.starts_with("?=") || rest.starts_with("?!") => Some("a lookahead"),
        Atom::Other('(') if rest.starts_with("?<=") || rest.starts_with("?<!") => Some("a lookbehind"),
        Atom::Other('(') if rest.starts_with("?>") => Some("an atomic group"),
        Atom::Other('*' | '+' | '?') if rest.starts_with('+') => Some("a possessive quantifier"),
        _ => None,
    })
}

/// A replacement in RE2's form, where `\1` is a group and `\\` is a backslash. `marker` stands before a group's digit
/// in the warehouse, and a backslash before anything else gives that character. For any other backslash, DuckDB would
/// silently replace nothing.
pub fn replacement(written: &str, marker: char) -> String {
    let mut result = String::new();
    let mut characters = written.chars().peekable();
    while let Some(character) = characters.next() {
        if character == marker && characters.peek().is_some_and(char::is_ascii_digit) {
            result.push('\\');
            continue;
        }
        match if character == '\\' { characters.next().unwrap_or('\\') } else { character } {
            '\\' => result.push_str(r"\\"),
            other => result.push(other),
        }
    }
    result
}
