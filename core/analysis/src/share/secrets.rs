//! Credentials, and the files that dbt projects keep them in.

use dabble_base::files::file_name;
use dabble_base::yaml::{self, Yaml};
use dabble_engine::session::SECRET_PREFIX;

use super::profile::public_profiles;

/// A file without what is private in it.
#[derive(Debug, Default, PartialEq)]
pub struct Redaction {
    /// Absent when the whole file is left out.
    pub text: Option<String>,
    /// What was left out, by name.
    pub removed: Vec<String>,
    /// Credentials to strike out wherever else they stand.
    pub values: Vec<String>,
    /// The environment variables that credentials are read from.
    pub variables: Vec<String>,
}

enum Holder {
    Profiles,
    Packages,
    Dotenv,
    /// Keys, and the files of tools that sit beside a dbt project.
    Credentials,
}

fn holder(path: &str) -> Option<Holder> {
    let name = file_name(path).to_lowercase();
    let words: Vec<&str> = name.split('.').collect();
    let is_code = matches!(words.last(), Some(&("sql" | "csv" | "py" | "md")));
    match words[..] {
        _ if is_code => None,
        _ if name.contains("profiles")
            && !path.contains("models/")
            && words.iter().any(|word| matches!(*word, "yml" | "yaml")) =>
        {
            Some(Holder::Profiles)
        }
        ["packages" | "dependencies" | "package-lock", "yml" | "yaml"] => Some(Holder::Packages),
        ["", "env" | "envrc", ..] | [_, .., "env"] => Some(Holder::Dotenv),
        [.., "pem" | "p8" | "p12" | "pfx" | "key"] | ["", "netrc" | "pgpass"] | ["dbt_cloud", "yml"] => {
            Some(Holder::Credentials)
        }
        _ => None,
    }
}

pub fn may_hold_secrets(path: &str) -> bool {
    holder(path).is_some() || path.ends_with(".json")
}

/// `None` when the file can be shared as it is.
pub fn redact(path: &str, text: &str) -> Option<Redaction> {
    let whole_file = || Redaction { removed: vec!["the whole file".into()], ..Redaction::default() };
    match holder(path) {
        Some(Holder::Profiles) => match Yaml::from_argument(text) {
            Ok(profiles) => redact_profiles(&profiles, text),
            Err(_) => Some(whole_file()),
        },
        Some(Holder::Packages) => {
            let mut redaction = Redaction::default();
            let cleaned = redaction.clean_urls(text);
            (cleaned != text).then_some(Redaction { text: Some(cleaned), ..redaction })
        }
        Some(Holder::Dotenv) => {
            let mut redaction = whole_file();
            for (name, value) in text.lines().filter_map(|line| line.split_once('=')) {
                if is_secret_variable(name.trim().trim_start_matches("export ")) {
                    redaction.note_value(value.trim().trim_matches(['"', '\'']));
                }
            }
            Some(redaction)
        }
        Some(Holder::Credentials) => Some(whole_file()),
        // A BigQuery service account's key may have any name.
        None => (path.ends_with(".json") && text.contains("\"private_key\"")).then(whole_file),
    }
}

fn redact_profiles(profiles: &Yaml, text: &str) -> Option<Redaction> {
    // Someone's `customer_profiles.yml` of model properties.
    if ["models", "sources", "seeds", "snapshots", "exposures", "unit_tests"]
        .iter()
        .any(|key| profiles.get(key).is_list())
    {
        return None;
    }
    let mut redaction = Redaction::default();
    let public = public_profiles(profiles, &mut redaction);
    // A comment may be last month's password.
    if text.contains('#') {
        redaction.note_removed("comments");
    }
    (!redaction.removed.is_empty()).then(|| Redaction { text: Some(yaml::write(&public)), ..redaction })
}

/// dbt's own prefix for secrets, or a name that says as much.
pub fn is_secret_variable(name: &str) -> bool {
    name.starts_with(SECRET_PREFIX) || names_a_credential(name)
}

fn names_a_credential(name: &str) -> bool {
    let name = name.to_lowercase();
    ["password", "passphrase", "secret", "token", "private_key", "access_key", "api_key", "credential", "keyfile"]
        .iter()
        .any(|word| name.contains(word))
        || name.split(['_', '-']).any(|word| matches!(word, "pass" | "pwd" | "passwd" | "pat"))
}

impl Redaction {
    /// Records a field that is left out, and every credential in or below it.
    pub(super) fn note_field(&mut self, key: &str, value: &Yaml) {
        self.note_removed(key);
        self.note_credentials(value, names_a_credential(key));
    }

    fn note_credentials(&mut self, value: &Yaml, is_credential: bool) {
        if value.is_map() {
            for (key, inner) in value.entries() {
                self.note_credentials(inner, key.as_str().is_some_and(names_a_credential));
            }
        } else if value.is_list() {
            value.items().iter().for_each(|item| self.note_credentials(item, is_credential));
        } else if let Some(text) = value.text() {
            let variables = text.split("env_var").skip(1).filter_map(|call| call.split(['"', '\'']).nth(1));
            self.variables.extend(variables.map(str::to_owned));
            if is_credential {
                self.note_value(&text);
            }
        }
    }

    pub(super) fn note_removed(&mut self, what: &str) {
        if !self.removed.iter().any(|known| known == what) {
            self.removed.push(what.into());
        }
    }

    /// A password such as `postgres` is also a word that the project uses, and striking it out would break the project.
    fn note_value(&mut self, value: &str) {
        let is_a_word = value.chars().all(|letter| letter.is_ascii_lowercase() || letter == '_') && value.len() < 16;
        if value.len() >= 6 && !is_a_word && !value.contains("{{") {
            self.values.push(value.into());
        }
    }

    /// Takes the user, password and query out of each URL.
    pub(super) fn clean_urls(&mut self, text: &str) -> String {
        let mut cleaned = String::new();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once("://") {
            let (url, tail) = after.split_at(url_length(after));
            let (address, query) = url.split_once('?').unwrap_or((url, ""));
            let (user, host) = address.rsplit_once('@').filter(|(user, _)| *user != "git").unwrap_or(("", address));
            for private in [user, query].into_iter().filter(|part| !part.is_empty()) {
                self.note_removed("the credentials in a URL");
                self.note_credentials(&Yaml::from_json(&private.into(), &(0..0)), false);
            }
            self.note_value(user.rsplit(':').next().unwrap_or_default());
            for (_, value) in
                query.split('&').filter_map(|pair| pair.split_once('=')).filter(|(key, _)| names_a_credential(key))
            {
                self.note_value(value);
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
        let redaction = redact("profiles.yml", text).unwrap();
        assert_eq!(
            redaction.text.unwrap(),
            "shop:\n  target: dev\n  outputs:\n    dev:\n      type: snowflake\n      schema: ada\n"
        );
        assert_eq!(redaction.removed, ["user", "password", "token", "comments"]);
        assert_eq!((redaction.values, redaction.variables), (vec!["Tr0ub4dor&3".into()], vec!["SF".into()]));
    }

    #[test]
    fn files_with_nothing_private_are_left_alone() {
        assert_eq!(
            redact("profiles.yml", "shop:\n  outputs:\n    dev: {type: duckdb, path: warehouse.duckdb}\n"),
            None
        );
        assert_eq!(redact("staging/profiles.yml", "models:\n  - name: profiles # of customers\n"), None);
        assert_eq!(redact("packages.yml", "packages:\n  - git: ssh://git@example.com/a/b.git\n"), None);
        assert_eq!(redact("models/env.sql", "select 1"), None);
    }

    #[test]
    fn what_cannot_be_read_or_is_all_secret_is_left_out_whole() {
        for (path, text) in [
            ("profiles.yml", "a: [password: x"),
            (".env.local", "A=1"),
            ("k.json", "{\"private_key\": 1}"),
            ("a.p8", ""),
        ] {
            assert_eq!(redact(path, text).unwrap().text, None, "{path}");
        }
    }

    #[test]
    fn urls_lose_their_credentials() {
        for user in ["ghp_0123abcd", "me:ghp_0123abcd", "{{ env_var('GIT') }}"] {
            let redaction =
                redact("packages.yml", &format!("- git: \"https://{user}@example.com/a.git?x=1\"\n")).unwrap();
            assert_eq!(redaction.text.unwrap(), "- git: \"https://example.com/a.git\"\n");
            assert_eq!([redaction.values, redaction.variables].concat().len(), 1);
        }
    }
}
