//! Versions and their ranges, as `require-dbt-version` and packages.yml write them.

use std::cmp::Ordering;

use dabble_base::diagnostic::{Code, Diagnostic, Result};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    numbers: [u64; 3],
    /// A release comes after its own prereleases.
    is_release: bool,
    /// Numbers sort by value, and before words.
    prerelease: Vec<Result<u64, String>>,
}

impl Version {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.split_once('+').map_or(text, |(version, _build)| version);
        let [major, minor, rest] = text.splitn(3, '.').collect::<Vec<_>>()[..] else { return None };
        let (patch, prerelease) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let parts = prerelease.trim_start_matches('-').split_terminator('.');
        Some(Self {
            numbers: [major.parse().ok()?, minor.parse().ok()?, patch.parse().ok()?],
            is_release: prerelease.is_empty(),
            prerelease: parts.map(|part| part.parse().map_err(|_| part.into())).collect(),
        })
    }

    pub fn is_release(&self) -> bool {
        self.is_release
    }

    /// Whether it meets a condition such as `>=1.3.0`.
    pub fn meets(&self, condition: &str) -> Result<bool> {
        let bound = condition.trim_start_matches(['<', '>', '=']);
        let invalid = || {
            Diagnostic::error(Code::BadVersion, format!("'{condition}' is not a version or a bound on one"))
                .hint("Write all three numbers, with no space: \">=1.3.0\".")
        };
        let other = Self::parse(bound).ok_or_else(invalid)?;
        let allowed: &[Ordering] = match &condition[..condition.len() - bound.len()] {
            "" | "=" => &[Ordering::Equal],
            ">" => &[Ordering::Greater],
            ">=" => &[Ordering::Greater, Ordering::Equal],
            // `<2.0.0` also shuts out the prereleases of 2.0.0.
            "<" if other.is_release && self.numbers == other.numbers => &[],
            "<" => &[Ordering::Less],
            "<=" => &[Ordering::Less, Ordering::Equal],
            _ => return Err(invalid()),
        };
        Ok(allowed.contains(&self.cmp(&other)))
    }
}
