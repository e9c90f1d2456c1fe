//! Postgres's regular expressions and SIMILAR TO patterns, as RE2's.

use crate::dialects::shared::regexp::{Atom, atoms, count_groups, missing_feature};
use crate::translate::text::join;
use crate::translate::{Result, Translator, Type, Value};

/// Postgres's classes hold the letters of every script, and RE2's only those of ASCII.
const CLASSES: [(&str, &str); 6] = [
    (r"\w", r"\pL\pN_"),
    ("[:word:]", r"\pL\pN_"),
    ("[:alnum:]", r"\pL\pN"),
    ("[:alpha:]", r"\pL"),
    ("[:upper:]", r"\p{Lu}"),
    ("[:lower:]", r"\p{Ll}"),
];

/// Gives the flags of RE2. A dot matches a line break, unless a flag says otherwise.
fn modes(flags: &str) -> Option<String> {
    let mut case = "";
    let mut lines = "s";
    for flag in flags.chars() {
        match flag {
            'i' => case = "i",
            'c' => case = "",
            'n' | 'm' => lines = "m",
            's' => lines = "s",
            'w' => lines = "sm",
            'g' => {}
            _ => return None,
        }
    }
    Some(format!("(?{case}{lines})"))
}

fn in_re2(pattern: &str) -> String {
    let mut result = String::new();
    let mut hex_digits = 0;
    for (atom, rest) in atoms(pattern) {
        match atom {
            _ if hex_digits > 0 => hex_digits -= 1,
            Atom::Escape('u') if let Some(code) = rest.get(..4) => {
                result += &format!(r"\x{{{code}}}");
                hex_digits = 4;
            }
            Atom::Escape('y' | 'm' | 'M') => result += r"\b",
            Atom::Escape('Y') => result += r"\B",
            Atom::Escape('Z') => result += r"\z",
            Atom::Escape('b') => result += r"\x08",
            Atom::Escape('B') => result += r"\\",
            Atom::Escape('w') => result += r"[\pL\pN_]",
            Atom::Escape('W') => result += r"[^\pL\pN_]",
            Atom::Escape(other) => result.extend(['\\', other]),
            Atom::Class("[[:<:]]" | "[[:>:]]") => result += r"\b",
            Atom::Class(class) => {
                result += &CLASSES.iter().fold(class.to_owned(), |class, (own, wide)| class.replace(own, wide))
            }
            Atom::Other(other) => result.push(other),
        }
    }
    result
}

/// Postgres takes the longest of several choices, and RE2 the first. They agree if plain words are sorted by length.
fn longest_first(pattern: &str) -> String {
    let sorted = |piece: &str| {
        let (start, rest) = piece.split_at(if piece.starts_with("?:") { 2 } else { 0 });
        let choices = rest.trim_end_matches(['(', ')']);
        if rest.ends_with('(') || !choices.chars().all(|c| c.is_alphanumeric() || " |_-".contains(c)) {
            return piece.to_owned();
        }
        let mut words: Vec<&str> = choices.split('|').collect();
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        [start, &words.join("|"), &rest[choices.len()..]].concat()
    };
    if !pattern.contains(['(', ')']) {
        return sorted(pattern);
    }
    let mut follows_opener = false;
    let pieces = pattern.split_inclusive(['(', ')']).map(|piece| {
        let is_group = std::mem::replace(&mut follows_opener, piece.ends_with('(') && !piece.ends_with(r"\("));
        if is_group { sorted(piece) } else { piece.into() }
    });
    pieces.collect()
}

/// On Postgres, the first quantifier makes the whole match as long or as short as it can be.
fn mixes_greed(pattern: &str) -> bool {
    let quantifiers = atoms(pattern).scan(false, |follows_mark, (atom, rest)| {
        let is_quantifier = !*follows_mark && matches!(atom, Atom::Other('*' | '+' | '?'));
        *follows_mark = is_quantifier || matches!(atom, Atom::Other('(' | '}'));
        Some(is_quantifier.then(|| rest.starts_with('?')))
    });
    let are_lazy: Vec<bool> = quantifiers.flatten().collect();
    !pattern.ends_with('$') && are_lazy.contains(&true) && are_lazy.contains(&false)
}

/// A pattern and its flags, where it matters only whether it matches.
pub fn regexp_test(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let flags = values[1].text().unwrap_or_default();
    let modes =
        modes(flags).ok_or_else(|| translator.unsupported(format!("the flags '{flags}' of a regular expression")))?;
    let Some(pattern) = values[0].text() else {
        let words = format!(r"regexp_replace({}, '\\[ymM]', '\\b', 'g')", values[0]);
        return Ok(translator.typed(format!("('{modes}' || {words})"), Type::Text));
    };
    match missing_feature(pattern) {
        Some(feature) => Err(translator.unsupported(format!("{feature} in a regular expression"))),
        None => Ok(translator.string(&(modes + &in_re2(&longest_first(pattern))))),
    }
}

/// The same, where it matters what it matches.
pub fn regexp(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    if values[0].text().is_some_and(mixes_greed) {
        return Err(
            translator.unsupported("a regular expression with both greedy and lazy quantifiers, unless it ends with $")
        );
    }
    regexp_test(translator, values)
}

/// The number of the group that `substring` gives.
pub fn first_group(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let pattern =
        values[0].text().ok_or_else(|| translator.unsupported("substring with a pattern that is not a constant"))?;
    translator.plain_number(&count_groups(pattern).min(1).to_string())
}

/// A list of groups for each match of a text, a pattern and flags.
pub fn all_groups(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let pattern = regexp(translator, &values[1..])?;
    let count = count_groups(values[1].text().unwrap_or_default());
    let first = if values[2].text().is_some_and(|flags| flags.contains('g')) { "" } else { "[:1]" };
    translator.computing_once(&values[..1], |translator, text| {
        let lists =
            (count.min(1)..=count).map(|group| format!("regexp_extract_all({}, {pattern}, {group}){first}", text[0]));
        let groups = (1..=count.max(1)).map(|place| format!("_groups[{place}]"));
        let sql = format!("list_transform(list_zip({}), lambda _groups: [{}])", join(lists, ", "), join(groups, ", "));
        Ok(translator.typed(sql, Type::list(Type::list(Type::Text))))
    })
}

/// A replacement, and its pattern. `\&` is the whole match, and a backslash before a letter stays.
pub fn replacement(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let Some(written) = values[0].text() else {
        let escaped = format!(r"regexp_replace({}, '(\\[1-9\\&])|(\\)', '\1\2\2', 'g')", values[0]);
        return Ok(translator.typed(format!(r"replace({escaped}, '\&', '\0')"), Type::Text));
    };
    let groups = values[1].text().map_or(9, count_groups);
    let mut result = String::new();
    let mut characters = written.chars().peekable();
    while let Some(character) = characters.next() {
        if character != '\\' {
            result.push(character);
            continue;
        }
        match characters.next_if(|next| matches!(next, '1'..='9' | '&' | '\\')) {
            Some('&') => result += r"\0",
            Some('\\') | None => result += r"\\",
            Some(digit) if digit as usize - '0' as usize <= groups => result.extend(['\\', digit]),
            Some(_) => {}
        }
    }
    Ok(translator.string(&result))
}

/// A text, a pattern, a replacement and flags.
pub fn replace_matches(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let pattern = regexp(translator, &[values[1].clone(), values[3].clone()])?;
    let new = replacement(translator, &[values[2].clone(), values[1].clone()])?;
    let is_global = values[3].text().is_some_and(|flags| flags.contains('g'));
    let may_be_empty =
        values[1].text().is_some_and(|pattern| pattern.contains(['*', '?']) && !pattern.contains(['^', '$']));
    let name = match is_global {
        true if may_be_empty && new.text() != Some("") => "_replace_even_empty",
        true => "_replace_all",
        false => "_replace_first",
    };
    translator.call(name, &[values[0].clone(), pattern, new])
}

/// A pattern of SIMILAR TO, and its escape character.
pub fn similar(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let escape = values[1].text().and_then(|escape| escape.chars().next());
    let mut pattern = String::new();
    let mut is_in_class = false;
    let mut characters = values[0].text().unwrap_or_default().chars();
    while let Some(character) = characters.next() {
        match character {
            _ if Some(character) == escape => pattern.extend(['\\'].into_iter().chain(characters.next())),
            '%' if !is_in_class => pattern += ".*",
            '_' if !is_in_class => pattern.push('.'),
            '.' | '^' | '$' | '\\' if !is_in_class => pattern.extend(['\\', character]),
            _ => pattern.push(character),
        }
        is_in_class = (is_in_class || character == '[') && character != ']';
    }
    Ok(translator.string(&format!("(?s){}", in_re2(&pattern))))
}

/// A backslash is LIKE's escape character. DuckDB is faster without one.
pub fn escape_for(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let is_plain = values[0].text().is_some_and(|pattern| !pattern.contains('\\'));
    Ok(translator.value(if is_plain { "" } else { r" escape '\'" }))
}
