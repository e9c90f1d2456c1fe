//! Replaces known secrets wherever they stand as whole words.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::judge::MASK;
use super::scan::without_overlaps;

/// The secrets, indexed by their first word, so that a text is read only once however many secrets there are.
#[derive(Default)]
pub struct Secrets(FxHashMap<String, Vec<String>>);

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Each word, with its offset.
pub(super) fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = text.split(|letter| !is_in_word(letter)).filter(|word| !word.is_empty());
    words.map(move |word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}

impl Secrets {
    pub fn new<'a>(values: impl IntoIterator<Item = &'a String>) -> Self {
        let mut secrets = Self::default();
        for value in values {
            if let Some((_, first)) = words(value).next() {
                secrets.0.entry(first.into()).or_default().push(value.clone());
            }
        }
        secrets
    }

    pub(super) fn find(&self, text: &str) -> Vec<Range<usize>> {
        let mut found = Vec::new();
        if self.0.is_empty() {
            return found;
        }
        for (at, word) in words(text) {
            for secret in self.0.get(word).into_iter().flatten() {
                let Some(start) = secret.find(word).and_then(|lead| at.checked_sub(lead)) else { continue };
                let end = start + secret.len();
                if text.get(start..end) == Some(secret)
                    && !(secret.ends_with(is_in_word) && text[end..].starts_with(is_in_word))
                {
                    found.push(start..end);
                }
            }
        }
        found
    }

    pub fn strike_out(&self, text: &str) -> String {
        masked(text, self.find(text))
    }
}

pub(super) fn masked(text: &str, ranges: Vec<Range<usize>>) -> String {
    let mut result = String::new();
    let mut done = 0;
    for range in without_overlaps(ranges) {
        result.extend([&text[done..range.start], MASK]);
        done = range.end;
    }
    result + &text[done..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_replaced_only_as_a_whole_word() {
        let secrets = Secrets::new(&["hunter22".into(), "hunter22-b".into(), "$é1x!".into()]);
        assert_eq!(
            secrets.strike_out("'hunter22' hunter22-b hunter22-bc hunter223 a_hunter22 éhunter22 é$é1x!b é1x!"),
            "'REDACTED' REDACTED REDACTED-bc hunter223 a_hunter22 éhunter22 éREDACTEDb é1x!"
        );
    }
}
