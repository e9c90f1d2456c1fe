//! Snowflake's regular expressions, which are POSIX's with a few of Perl's escapes.

use crate::dialects::shared::regexp::{self, Atom};
use crate::translate::{Result, Translator, Type, Value};

/// In most functions an empty pattern matches nothing, and nor does this.
const NO_MATCH: &str = r"[^\x00-\x{10FFFF}]";

/// The arguments are a pattern and its parameters.
pub fn pattern(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let pattern = match values[0].text() {
        Some("") => return Ok(translator.string(NO_MATCH)),
        Some(_) => values[0].clone(),
        None => translator.typed(format!("if({0} = '', '{NO_MATCH}', {0})", values[0]), Type::Text),
    };
    whole_pattern(translator, &[pattern, values[1].clone()])
}

/// The same for a pattern that must match the whole text.
pub fn whole_pattern(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let flags = flags(translator, &values[1])?;
    let Some(written) = values[0].text() else {
        return Ok(translator.typed(format!("('{flags}' || {})", values[0]), Type::Text));
    };
    let mut pattern = flags;
    let mut follows_repeat = false;
    let mut start = 0;
    for (atom, rest) in regexp::atoms(written) {
        let text = &written[start..written.len() - rest.len()];
        start += text.len();
        if (atom == Atom::Other('(') && rest.starts_with('?')) || matches!(atom, Atom::Escape('1'..='9')) {
            let message = "Snowflake's regular expressions have no `(?` and no backreferences.";
            return Err(translator.invalid(format!("Invalid regular expression: '{written}'. {message}")));
        }
        // No repeat is lazy in POSIX: `a*?` is `(a*)?`, and `a+?` is `(a+)?`.
        if !(follows_repeat && atom == Atom::Other('?')) {
            pattern += text;
        } else if pattern.ends_with('+') {
            pattern.replace_range(pattern.len() - 1.., "*");
        }
        follows_repeat = matches!(atom, Atom::Other('*' | '+' | '?' | '}'));
    }
    Ok(translator.string(&pattern))
}

fn flags(translator: &Translator, parameters: &Value) -> Result<String> {
    let letters =
        parameters.text().ok_or_else(|| translator.unsupported("parameters of a pattern that are not a literal"))?;
    if let Some(other) = letters.chars().find(|letter| !"cimes".contains(*letter)) {
        return Err(translator.invalid(format!("A regular expression has no parameter '{other}'.")));
    }
    // Of `c` and `i`, the last one counts.
    let is_on = |flag: &char| letters.contains(*flag) && (*flag != 'i' || letters.rfind('i') > letters.rfind('c'));
    let flags: String = "ims".chars().filter(is_on).collect();
    Ok(if flags.is_empty() { flags } else { format!("(?{flags})") })
}

/// The parameter `e` asks for the first group, if the pattern has one.
pub fn default_group(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let extracts = values[1].text().is_some_and(|letters| letters.contains('e'));
    let has_group = values[0].text().is_none_or(|pattern| regexp::count_groups(pattern) > 0);
    translator.plain_number(if extracts && has_group { "1" } else { "0" })
}

/// The same pattern, with a new first group that holds all of a match before a group. The arguments are the pattern, the
/// group's number, and 1 to take in the group itself.
pub fn up_to_group(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let pattern = values[0].text().unwrap_or_default();
    let takes_group = values[2].integer() == Some(1);
    let mut depth = 0;
    let mut groups = 0;
    let mut cut = None;
    let mut is_wanted = false;
    for (atom, rest) in regexp::atoms(pattern) {
        let end = pattern.len() - rest.len();
        match atom {
            Atom::Other('(') => {
                groups += 1;
                is_wanted |= depth == 0 && values[1].integer() == Some(groups);
                cut = cut.or((is_wanted && !takes_group).then_some(end - 1));
                depth += 1;
            }
            Atom::Other(')') => {
                depth -= 1;
                cut = cut.or((is_wanted && depth == 0).then_some(end));
            }
            Atom::Other('|') if depth == 0 => {
                cut = None;
                break;
            }
            _ => {}
        }
    }
    match cut.map(|cut| pattern.split_at(cut)) {
        Some((before, after)) if !after.starts_with(['*', '+', '?', '{']) => {
            Ok(translator.string(&format!("({before}){after}")))
        }
        _ => Err(translator.unsupported("the position of a group that is nested, repeated or in an alternative")),
    }
}

pub fn replacement(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    Ok(match values[0].text() {
        Some(written) => translator.string(&regexp::replacement(written, '\\')),
        None => {
            translator.typed(format!(r"regexp_replace({}, '(\\[\\0-9])|\\(.)', '\1\2', 'g')", values[0]), Type::Text)
        }
    })
}
