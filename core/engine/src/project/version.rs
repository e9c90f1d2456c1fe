//! Versions and the conditions on them, as `require-dbt-version` and packages.yml write them.

use dabble_base::diagnostic::{Code, Diagnostic, Result};

use crate::command::DBT_VERSION;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    numbers: [u128; 3],
    /// A release comes after its own prereleases.
    is_release: bool,
    prerelease: Vec<Part>,
}

/// Numbers sort by value, and before words.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Number(u128),
    Word(String),
}

/// Such as `>=1.3.0`.
pub struct Condition {
    operator: Operator,
    pub bound: Version,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Operator {
    Below,
    AtMost,
    Exactly,
    AtLeast,
    Above,
}

impl Version {
    /// The dbt that Dabble is.
    pub(crate) fn of_dbt() -> Self {
        Self::parse(DBT_VERSION).expect("a valid version")
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (text, build) = text.split_once('+').unwrap_or((text, ""));
        let [major, minor, rest] = text.splitn(3, '.').collect::<Vec<_>>()[..] else { return None };
        if !build.split('.').all(is_word) {
            return None;
        }
        // dbt needs no hyphen before a prerelease, and takes the longest patch number that leaves a valid one.
        // So 1.0.01 is prerelease 1 of 1.0.0.
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let (patch, prerelease) =
            (1..=digits).rev().find_map(|end| Some((number(&rest[..end])?, prerelease(&rest[end..])?)))?;
        Some(Self { numbers: [number(major)?, number(minor)?, patch], is_release: prerelease.is_empty(), prerelease })
    }

    pub(crate) fn is_release(&self) -> bool {
        self.is_release
    }

    pub(crate) fn meets_all(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|Condition { operator, bound }| match operator {
            // `<2.0.0` also shuts out the prereleases of 2.0.0.
            Operator::Below if bound.is_release => self.numbers < bound.numbers,
            Operator::Below => self < bound,
            Operator::AtMost => self <= bound,
            Operator::Exactly => self == bound,
            Operator::AtLeast => self >= bound,
            Operator::Above => self > bound,
        })
    }
}

fn number(text: &str) -> Option<u128> {
    text.parse().ok().filter(|number: &u128| number.to_string() == text)
}

fn is_word(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// Reads what follows the patch number. A hyphen that has no valid prerelease after it is the start of a word.
fn prerelease(text: &str) -> Option<Vec<Part>> {
    let part = |text: &str| {
        if text.bytes().all(|byte| byte.is_ascii_digit()) {
            number(text).map(Part::Number)
        } else {
            is_word(text).then(|| Part::Word(text.into()))
        }
    };
    let parts = |text: &str| text.split('.').map(part).collect::<Option<Vec<_>>>();
    if text.is_empty() { Some(Vec::new()) } else { text.strip_prefix('-').and_then(parts).or_else(|| parts(text)) }
}

impl Condition {
    pub fn parse_all(texts: &[impl AsRef<str>]) -> Result<Vec<Self>> {
        let mut conditions = texts.iter().map(|text| Self::parse(text.as_ref())).collect::<Result<Vec<_>>>()?;
        // dbt merges the bounds starting from the last, then the first. If it meets `<2.0.0-rc2` before `<2.0.0`, the
        // second no longer shuts out the prereleases of 2.0.0.
        let mut prerelease_limits = Vec::new();
        let count = conditions.len();
        for index in (0..count).map(|index| (index + count - 1) % count) {
            let Self { operator, bound } = &mut conditions[index];
            match operator {
                Operator::Exactly => break,
                Operator::Below | Operator::AtMost if !bound.is_release => prerelease_limits.push(bound.numbers),
                Operator::Below if prerelease_limits.contains(&bound.numbers) => *operator = Operator::AtMost,
                _ => {}
            }
        }
        Ok(conditions)
    }

    fn parse(text: &str) -> Result<Self> {
        use Operator::*;
        // A YAML block ends in a line break, and dbt lets that one through.
        let line = text.strip_suffix('\n').unwrap_or(text);
        let signs = [("<=", AtMost), (">=", AtLeast), ("<", Below), (">", Above), ("=", Exactly)];
        let signed = signs.into_iter().find_map(|(sign, operator)| Some((operator, line.strip_prefix(sign)?)));
        let (operator, bound) = signed.unwrap_or((Exactly, line));
        let bound = Version::parse(bound).ok_or_else(|| {
            let hint = if text.contains(',') {
                let conditions: Vec<_> = text.split(',').map(str::trim).collect();
                format!("Write each condition as an item of a list: {conditions:?}.")
            } else {
                "Write all three numbers, with no space: \">=1.3.0\".".into()
            };
            Diagnostic::error(Code::BadVersion, format!("'{text}' is not a version or a bound on one")).hint(hint)
        })?;
        Ok(Self { operator, bound })
    }

    pub fn is_exact(&self) -> bool {
        self.operator == Operator::Exactly
    }
}
