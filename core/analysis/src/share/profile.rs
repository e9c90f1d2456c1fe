//! profiles.yml and packages.yml without their credentials.

use std::collections::BTreeSet;

use dabble_base::json::{Json, Map};
use dabble_base::yaml::{self, Yaml};
use dabble_engine::project::is_read;

use super::judge::{Hint, hint_of, looks_random};
use super::scan::{TextKind, credentials};
use super::strike::words;

/// A file without what is private in it.
#[derive(Debug, Default)]
pub struct Redaction {
    /// `None` if no part of the file can be shared.
    pub text: Option<String>,
    /// What was left out, by name.
    pub removed: Vec<String>,
    /// The credentials among that, each as it was written: perhaps as Jinja.
    pub values: Vec<String>,
}

/// Every adapter names its credentials differently, so only the fields that Dabble reads are kept.
pub fn public_profiles(text: &str, is_used: impl Fn(&str) -> bool) -> Redaction {
    let mut redaction = Redaction::default();
    let Ok(profiles) = Yaml::from_argument(text) else { return redaction };
    let mut public = Map::new();
    for (name, profile) in named(&profiles) {
        if !profile.get("outputs").is_map() || !is_used(&name) {
            redaction.note_field(&name, profile);
            continue;
        }
        let mut kept = Map::new();
        for (key, value) in named(profile) {
            let value = match key.as_str() {
                "target" => value.to_json(),
                "outputs" => named(value).map(|(name, output)| (name, redaction.public_output(output))).collect(),
                _ => {
                    redaction.note_field(&key, value);
                    continue;
                }
            };
            kept.insert(key, value);
        }
        public.insert(name, kept.into());
    }
    // A comment may hold an old password, and so may a key that a later duplicate hides.
    if text.contains('#') {
        redaction.note_removed("comments");
    }
    let rewritten = yaml::write(&public.into());
    let kept_words: BTreeSet<_> = words(&rewritten).map(|(_, word)| word).collect();
    if redaction.removed.is_empty() && words(text).any(|(_, word)| !kept_words.contains(&word)) {
        redaction.note_removed("text that dbt does not read");
    }
    redaction.text = Some(if redaction.removed.is_empty() { text.into() } else { rewritten });
    redaction
}

pub fn public_packages(text: &str) -> Redaction {
    let mut redaction = Redaction::default();
    redaction.text = Some(redaction.clean_urls(text));
    redaction
}

pub fn named(map: &Yaml) -> impl Iterator<Item = (String, &Yaml)> {
    map.entries().iter().map(|(key, value)| (key.text().unwrap_or_default(), value))
}

impl Redaction {
    /// A target that is only text, such as a connection's URL, is nothing that Dabble reads.
    fn public_output(&mut self, output: &Yaml) -> Json {
        if output.is_map() || output.is_null() {
            return self.public_fields(output);
        }
        self.note_field("a target that is not a map", output);
        Json::Null
    }

    fn public_fields(&mut self, value: &Yaml) -> Json {
        if value.is_list() {
            return value.items().iter().map(|item| self.public_fields(item)).collect();
        }
        if let Some(text) = value.as_str() {
            return self.public_location(text).into();
        }
        if !value.is_map() {
            return value.to_json();
        }
        let mut kept = Map::new();
        for (key, field) in named(value) {
            if is_read(&key) {
                kept.insert(key, self.public_fields(field));
            } else {
                self.note_field(&key, field);
            }
        }
        kept.into()
    }

    /// A DuckDB path may be a URL, `md:name?motherduck_token=...`, or a connection string such as `dbname=a password=b`.
    fn public_location(&mut self, text: &str) -> String {
        let cleaned = self.clean_urls(text);
        let (location, query) = cleaned.split_once('?').unwrap_or((&cleaned, ""));
        let connects = ["password=", "pwd=", "token=", "user="].iter().any(|key| location.to_lowercase().contains(key));
        if !query.is_empty() {
            self.note_removed("the credentials in a URL");
        }
        for setting in query.split('&').chain(location.split([' ', ';']).filter(|_| connects)) {
            if let Some((key, value)) = setting.split_once('=') {
                self.note_removed(key);
                self.note_value(hint_of(key), value);
            }
        }
        if connects { ":memory:".into() } else { location.into() }
    }

    /// Records a field that is left out, and every credential in or below it.
    fn note_field(&mut self, key: &str, value: &Yaml) {
        self.note_removed(key);
        self.note_credentials(hint_of(key), value);
    }

    fn note_credentials(&mut self, hint: Hint, value: &Yaml) {
        if value.is_map() {
            for (key, inner) in named(value) {
                self.note_credentials(hint_of(&key), inner);
            }
        } else if value.is_list() {
            for item in value.items() {
                self.note_credentials(hint, item);
            }
        } else if let Some(text) = value.text() {
            self.note_value(hint, &text);
        }
    }

    fn note_value(&mut self, hint: Hint, value: &str) {
        if hint == Hint::Secret || (hint > Hint::Nothing && looks_random(value)) {
            self.values.push(value.into());
        }
        self.values.extend(credentials(value, TextKind::Code).into_iter().map(|range| value[range].into()));
    }

    fn note_removed(&mut self, what: &str) {
        if !self.removed.iter().any(|known| known == what) {
            self.removed.push(what.into());
        }
    }

    /// Takes the user, password and query out of each URL.
    fn clean_urls(&mut self, text: &str) -> String {
        let mut cleaned = String::new();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once("://") {
            let (url, tail) = after.split_at(url_length(after));
            let (address, query) = url.split_once('?').unwrap_or((url, ""));
            let (user, host) = address.rsplit_once('@').filter(|(user, _)| *user != "git").unwrap_or(("", address));
            if !user.is_empty() || !query.is_empty() {
                self.note_removed("the credentials in a URL");
            }
            self.values.extend(user.rsplit(':').next().filter(|password| !password.is_empty()).map(String::from));
            for (key, value) in query.split('&').filter_map(|pair| pair.split_once('=')) {
                self.note_value(hint_of(key), value);
            }
            cleaned.extend([before, "://", host]);
            rest = tail;
        }
        cleaned + rest
    }
}

/// A URL in YAML ends at a space, quote or bracket, unless that is inside `{{ }}`.
fn url_length(text: &str) -> usize {
    let mut depth = 0;
    let end = text.find(|letter: char| {
        match letter {
            '{' => depth += 1,
            '}' if depth > 0 => depth -= 1,
            '\n' => return true,
            _ => return depth == 0 && (letter.is_whitespace() || "\"',}]".contains(letter)),
        }
        false
    });
    end.unwrap_or(text.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_profile_keeps_its_targets_and_loses_all_else() {
        let text = "shop:\n  target: dev\n  outputs:\n    dev:\n      type: snowflake\n      schema: ada\n      user: ada.l\n      \
                    password: Tr0ub4dor&3 # was hunter22\n      token: \"{{ env_var('SF') }}\"\n";
        let redaction = public_profiles(text, |_| true);
        assert_eq!(
            redaction.text.unwrap(),
            "shop:\n  target: dev\n  outputs:\n    dev:\n      type: snowflake\n      schema: ada\n"
        );
        assert_eq!(redaction.removed, ["user", "password", "token", "comments"]);
        assert_eq!(redaction.values, ["Tr0ub4dor&3", "{{ env_var('SF') }}"]);
    }

    #[test]
    fn files_with_nothing_private_are_left_alone() {
        let profile = "shop:\n  outputs:\n    dev: {type: duckdb, path: warehouse.duckdb}\n";
        assert_eq!(public_profiles(profile, |_| true).text.unwrap(), profile);
        let packages = "packages:\n  - git: ssh://git@example.com/a/b.git\n";
        assert_eq!(public_packages(packages).text.unwrap(), packages);
    }

    #[test]
    fn urls_lose_their_credentials() {
        for user in ["ghp_0123abcd", "me:ghp_0123abcd", "{{ env_var('GIT') }}"] {
            let redaction = public_packages(&format!("- git: \"https://{user}@example.com/a.git?x=1\"\n"));
            assert_eq!(redaction.text.unwrap(), "- git: \"https://example.com/a.git\"\n");
            assert_eq!(redaction.values.len(), 1);
        }
    }
}
