//! Java's patterns of dates and times, as Spark takes them.

use crate::dialects::shared::date_format::{Field, Fill, Minutes, Name, Part};
use crate::dialects::shared::date_parse::{Digits, Reading, exact_text};

/// Each optional section doubles the forms that a text is tried against.
const MAX_FORMS: usize = 16;

pub const READING: Reading = Reading {
    digits: Digits::AsPrinted,
    text: exact_text,
    before: "",
    after: "",
    may_end_early: false,
    takes_either_name: false,
    default_year: 1970,
    first_short_year: 2000,
};

pub enum Problem {
    /// Spark refuses these letters too.
    Invalid(String),
    Unsupported(String),
}

/// The pattern's fields, for each choice of its optional sections. The first form has all of them.
pub fn forms(pattern: &str) -> Result<Vec<Vec<Field>>, Problem> {
    let mut forms = vec![Vec::new()];
    // For each section that is open, the forms that leave it out.
    let mut without: Vec<Vec<Vec<Field>>> = Vec::new();
    let mut rest = pattern;
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        let field = match first {
            '[' => {
                without.push(forms.clone());
                None
            }
            ']' => {
                forms.extend(without.pop().ok_or(Problem::Invalid("]".into()))?);
                None
            }
            '\'' => {
                length = quoted_length(rest).ok_or(Problem::Invalid("'".into()))?;
                Some(Field::Text(if length == 2 { "'".into() } else { rest[1..length - 1].replace("''", "'") }))
            }
            '{' | '}' | '#' => return Err(Problem::Invalid(first.into())),
            _ if first.is_ascii_alphabetic() => {
                length = rest.len() - rest.trim_start_matches(first).len();
                Some(field(first, length)?)
            }
            _ => Some(Field::Text(first.into())),
        };
        if forms.len() > MAX_FORMS {
            return Err(Problem::Unsupported("so many optional sections".into()));
        }
        for form in &mut forms {
            form.extend(field.clone());
        }
        rest = &rest[length..];
    }
    Ok(forms)
}

/// The length of a quoted text with its quotes. Two quotes inside it stand for one.
fn quoted_length(text: &str) -> Option<usize> {
    let mut length = 0;
    while text[length..].starts_with('\'') {
        length += text[length + 1..].find('\'')? + 2;
    }
    Some(length)
}

fn field(letter: char, count: usize) -> Result<Field, Problem> {
    let number = |part| Field::Number(part, count, if count == 1 { Fill::None } else { Fill::Zeros });
    let offset = |minutes, separator, zero| Field::Offset { minutes, separator, zero };
    let zero = (letter == 'X').then_some("Z");
    Ok(match (letter, count) {
        ('y', 2) => number(Part::YearOfCentury),
        ('y', ..=6) => number(Part::Year),
        ('Q' | 'q', ..=2) => number(Part::Quarter),
        ('Q' | 'q', 3) => Field::Printed("'Q' || quarter({})".into()),
        ('Q' | 'q', 4) => Field::Printed("['1st', '2nd', '3rd', '4th'][quarter({})] || ' quarter'".into()),
        ('M' | 'L', ..=2) => number(Part::Month),
        ('M' | 'L', 3) => Field::name(Name::ShortMonth),
        ('M' | 'L', 4) => Field::name(Name::Month),
        ('D', ..=3) => number(Part::DayOfYear),
        ('d', ..=2) => number(Part::Day),
        ('E', ..=3) => Field::name(Name::ShortWeekday),
        ('E', 4) => Field::name(Name::Weekday),
        ('F', 1) => number(Part::Other("(day({}) - 1) % 7 + 1")),
        ('G', ..=3) => Field::Printed("['BC', 'AD'][era({}) + 1]".into()),
        ('a', 1) => Field::name(Name::Meridiem),
        ('H', ..=2) => number(Part::Hour),
        ('h', ..=2) => number(Part::Hour12),
        ('K', ..=2) => number(Part::Other("hour({}) % 12")),
        ('k', ..=2) => number(Part::Other("(hour({}) + 23) % 24 + 1")),
        ('m', ..=2) => number(Part::Minute),
        ('s', ..=2) => number(Part::Second),
        ('S', ..=9) => Field::Fraction(count),
        ('V', 2) | ('z', ..=3) => Field::Zone,
        ('X' | 'x', 1) => offset(Minutes::UnlessZero, "", zero),
        ('X' | 'x', 2 | 4) | ('Z', ..=3) => offset(Minutes::Always, "", zero),
        ('X' | 'x', 3 | 5) => offset(Minutes::Always, ":", zero),
        ('Z', 5) => offset(Minutes::Always, ":", Some("Z")),
        ('G' | 'z' | 'Z', 4) | ('O', 1 | 4) => return Err(Problem::Unsupported(letter.to_string().repeat(count))),
        _ => return Err(Problem::Invalid(letter.to_string().repeat(count))),
    })
}
