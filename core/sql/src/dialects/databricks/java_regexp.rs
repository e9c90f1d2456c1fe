//! Java's regular expressions as RE2's, which DuckDB has.

use crate::dialects::shared::date_parse::exact_text;
use crate::dialects::shared::regexp::{Atom, atoms, count_groups, missing_feature};

pub struct Pattern {
    /// For RE2.
    pub text: String,
    /// The names of its named groups, with their numbers.
    names: Vec<(String, usize)>,
}

/// Whether a pattern's matches hold characters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Empty {
    Never,
    Sometimes,
    Always,
}

/// Groups are read by recursion.
const MAX_GROUPS: usize = 500;
const ANY_BUT_LINE_END: &str = r"[^\n\r\x{85}\x{2028}\x{2029}]";
const HORIZONTAL_SPACES: &str = r"\t\x{180e}\p{Zs}";
const VERTICAL_SPACES: &str = r"\n-\r\x{85}\x{2028}\x{2029}";
const POSIX_CLASSES: &str = "Alnum Alpha ASCII Blank Cntrl Digit Graph Lower Print Punct Space Upper XDigit";

impl Pattern {
    /// The error names what RE2 lacks.
    pub fn read(java: &str) -> Result<Self, String> {
        if java.matches('(').count() > MAX_GROUPS {
            return Err(format!("over {MAX_GROUPS} groups"));
        }
        let mut pattern = Self { text: String::new(), names: Vec::new() };
        let mut dot_takes_all = false;
        // How many classes are open. Java's may nest, and then give their union.
        let mut depth = 0;
        let mut rest = java;
        while let Some(first) = take_char(&mut rest) {
            match first {
                '\\' => pattern.text += &escape(&mut rest, depth > 0)?,
                '[' if depth > 0 && rest.starts_with('^') => return Err("a negated class inside a class".into()),
                '&' if depth > 0 && rest.starts_with('&') => return Err("an intersection of classes".into()),
                '[' => {
                    depth += 1;
                    if depth == 1 {
                        pattern.text += if take(&mut rest, "^") { "[^" } else { "[" };
                    }
                    if take(&mut rest, "]") {
                        pattern.text += r"\]";
                    }
                }
                ']' if depth > 0 => {
                    depth -= 1;
                    if depth == 0 {
                        pattern.text.push(']');
                    }
                }
                '.' if depth == 0 && !dot_takes_all => pattern.text += ANY_BUT_LINE_END,
                '(' if depth == 0 => {
                    pattern.text.push('(');
                    if rest.strip_prefix("?<").is_some_and(|name| name.starts_with(char::is_alphabetic)) {
                        let name = take_until(&mut rest, ">");
                        pattern.names.push((name[2..].into(), count_groups(&pattern.text)));
                    } else if let Some(flags) = rest.strip_prefix('?') {
                        let mut flags = flags.chars().take_while(char::is_ascii_alphabetic);
                        dot_takes_all |= flags.clone().any(|flag| flag == 's');
                        if let Some(flag) = flags.find(|flag| !"ims".contains(*flag)) {
                            return Err(format!("the flag (?{flag})"));
                        }
                    }
                }
                other => pattern.text.push(other),
            }
        }
        Ok(pattern)
    }

    pub fn missing_feature(&self) -> Option<&'static str> {
        missing_feature(&self.text)
    }

    pub fn groups(&self) -> usize {
        count_groups(&self.text)
    }

    /// The text that it matches, if it matches only one.
    pub fn plain_text(&self) -> Option<String> {
        let character = |(atom, _)| match atom {
            Atom::Escape(it) if it.is_ascii_punctuation() => Some(it),
            Atom::Other(it) if !r"\^$.|?*+(){".contains(it) => Some(it),
            _ => None,
        };
        atoms(&self.text).map(character).collect()
    }

    pub fn emptiness(&self) -> Empty {
        let has_characters = atoms(&self.text).any(|(atom, _)| !is_anchor(atom) && atom != Atom::Other('|'));
        match can_be_empty(&mut self.text.as_str()) {
            false => Empty::Never,
            true if has_characters => Empty::Sometimes,
            true => Empty::Always,
        }
    }

    /// Whether it can match only at the start of the text.
    pub fn is_anchored(&self) -> bool {
        self.text.starts_with('^') && !has_choice(&self.text)
    }

    /// A pattern whose group 1 is this one's first match. It takes a lookbehind at the start, and a lookahead at the
    /// end, as text around that group. It also lets a last `$` match before a last line break, as Java's does.
    pub fn for_first_match(&self) -> Option<Self> {
        let parts = top_parts(&self.text);
        let inside = |part: &str, opener: &str| {
            part.strip_prefix(opener).filter(|inner| count_groups(inner) == 0).map(|inner| format!("(?:{inner}"))
        };
        let before = inside(parts.first()?, "(?<=");
        let last = parts.last()?;
        let after = if *last == "$" { Some(r"(?:\r?\n)?$".into()) } else { inside(last, "(?=") };
        if has_choice(&self.text) || (before.is_none() && after.is_none()) {
            return None;
        }
        let middle = parts.get(usize::from(before.is_some())..parts.len() - usize::from(after.is_some()))?.concat();
        let text = format!("{}({middle}){}", before.unwrap_or_default(), after.unwrap_or_default());
        Some(Self { text, names: Vec::new() })
    }

    /// Splits `^(?=a)(?!b)c` into `^a`, `^b` and `^c`, each with whether a text must match it or must not.
    pub fn conditions(&self) -> Vec<(bool, Self)> {
        let part = |is_wanted, text: String| (is_wanted, Self { text, names: Vec::new() });
        if !self.is_anchored() {
            return vec![part(true, self.text.clone())];
        }
        let parts = top_parts(&self.text[1..]);
        let count = parts.iter().take_while(|it| it.starts_with("(?=") || it.starts_with("(?!")).count();
        let ahead = parts[..count].iter().map(|it| part(it.starts_with("(?="), format!("^(?:{}", &it[3..])));
        ahead.chain([part(true, format!("^{}", parts[count..].concat()))]).collect()
    }

    /// Java's replacement text as RE2's. There is none if it names a group that the pattern lacks, or one after the ninth.
    pub fn replacement(&self, java: &str) -> Option<String> {
        let mut result = String::new();
        let mut rest = java;
        while let Some(first) = take_char(&mut rest) {
            if first != '$' {
                let character = if first == '\\' { take_char(&mut rest)? } else { first };
                result += &if character == '\\' { r"\\".into() } else { character.to_string() };
                continue;
            }
            let group = if take(&mut rest, "{") {
                let name = take_until(&mut rest, "}");
                self.names.iter().find(|it| it.0 == name)?.1
            } else {
                take_char(&mut rest)?.to_digit(10)? as usize
            };
            let longer = rest.chars().next().and_then(|next| next.to_digit(10)).map(|next| group * 10 + next as usize);
            if group > self.groups().min(9) || longer.is_some_and(|it| it <= self.groups()) {
                return None;
            }
            result += &format!("\\{group}");
        }
        Some(result)
    }
}

fn take_char(rest: &mut &str) -> Option<char> {
    let first = rest.chars().next()?;
    *rest = &rest[first.len_utf8()..];
    Some(first)
}

fn take(rest: &mut &str, start: &str) -> bool {
    rest.strip_prefix(start).map(|after| *rest = after).is_some()
}

/// The text before `end`, which is taken too.
fn take_until<'a>(rest: &mut &'a str, end: &str) -> &'a str {
    let (before, after) = rest.split_once(end).unwrap_or((rest, ""));
    *rest = after;
    before
}

/// Reads what follows a backslash.
fn escape(rest: &mut &str, is_in_class: bool) -> Result<String, String> {
    let class = |members: &str| if is_in_class { members.into() } else { format!("[{members}]") };
    let letter = take_char(rest).ok_or("a backslash at its end")?;
    Ok(match letter {
        's' => class("[:space:]"),
        'S' => class("[:^space:]"),
        'h' => class(HORIZONTAL_SPACES),
        'v' => class(VERTICAL_SPACES),
        'R' => format!(r"(?:\r\n|[{VERTICAL_SPACES}])"),
        'e' => r"\x{1b}".into(),
        'Q' => exact_text(take_until(rest, r"\E")),
        'x' if take(rest, "{") => format!(r"\x{{{}}}", take_until(rest, "}")),
        'u' | 'x' => {
            let digits: String = (0..if letter == 'u' { 4 } else { 2 }).filter_map(|_| take_char(rest)).collect();
            format!(r"\x{{{digits}}}")
        }
        'p' | 'P' if take(rest, "{") => {
            let name = take_until(rest, "}");
            if POSIX_CLASSES.split(' ').any(|it| it == name) {
                class(&format!("[:{}{}:]", if letter == 'P' { "^" } else { "" }, name.to_lowercase()))
            } else {
                format!(r"\{letter}{{{}}}", name.strip_prefix("Is").unwrap_or(name))
            }
        }
        'G' | 'Z' | 'H' | 'V' | 'X' | 'N' | 'c' | '0' => return Err(format!("\\{letter}")),
        _ if !letter.is_ascii() => letter.into(),
        _ => format!("\\{letter}"),
    })
}

fn is_anchor(atom: Atom) -> bool {
    matches!(atom, Atom::Other('^' | '$') | Atom::Escape('A' | 'z' | 'b' | 'B'))
}

/// The pattern's atoms, with each outermost group as one.
fn top_parts(pattern: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (atom, rest) in atoms(pattern) {
        depth += i32::from(atom == Atom::Other('(')) - i32::from(atom == Atom::Other(')'));
        if depth <= 0 || rest.is_empty() {
            let end = pattern.len() - rest.len();
            parts.push(&pattern[start..end]);
            start = end;
        }
    }
    parts
}

fn has_choice(pattern: &str) -> bool {
    top_parts(pattern).contains(&"|")
}

/// Reads to the end of the pattern, or of the group that is open.
fn can_be_empty(rest: &mut &str) -> bool {
    let mut an_earlier_choice_can = false;
    let mut this_choice_can = true;
    while let Some((atom, after)) = atoms(rest).next() {
        *rest = after;
        let atom_can = match atom {
            Atom::Other(')') => break,
            Atom::Other('|') => {
                an_earlier_choice_can |= this_choice_can;
                this_choice_can = true;
                continue;
            }
            Atom::Other('(') => {
                if take(rest, "?") {
                    *rest = rest.trim_start_matches(|it: char| it.is_ascii_alphabetic() || it == '-');
                    take(rest, ":");
                }
                can_be_empty(rest)
            }
            Atom::Escape('p' | 'P' | 'x') if take(rest, "{") => take_until(rest, "}").is_empty(),
            _ => is_anchor(atom),
        };
        let is_optional = if take(rest, "{") {
            take_until(rest, "}").starts_with('0')
        } else {
            !take(rest, "+") && (take(rest, "*") || take(rest, "?"))
        };
        take(rest, "?");
        this_choice_can &= atom_can || is_optional;
    }
    an_earlier_choice_can || this_choice_can
}
