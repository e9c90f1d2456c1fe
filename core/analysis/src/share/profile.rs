//! profiles.yml without its credentials.

use dabble_base::json::{Json, Map};
use dabble_base::yaml::Yaml;
use dabble_engine::project::is_read;

use super::secrets::Redaction;

/// Every adapter names its credentials differently, so only the fields that Dabble reads are kept.
pub(super) fn public_profiles(profiles: &Yaml, redaction: &mut Redaction) -> Json {
    let mut public = Map::new();
    for (name, profile) in named(profiles) {
        if !profile.get("outputs").is_map() {
            redaction.note_field(&name, profile);
            continue;
        }
        let mut kept = Map::new();
        for (key, value) in named(profile) {
            let value = match key.as_str() {
                "target" => value.to_json(),
                "outputs" => named(value).map(|(name, output)| (name, public_fields(output, redaction))).collect(),
                _ => {
                    redaction.note_field(&key, value);
                    continue;
                }
            };
            kept.insert(key, value);
        }
        public.insert(name, kept.into());
    }
    public.into()
}

fn public_fields(value: &Yaml, redaction: &mut Redaction) -> Json {
    if value.is_list() {
        return value.items().iter().map(|item| public_fields(item, redaction)).collect();
    }
    if let Some(text) = value.as_str() {
        return public_location(text, redaction).into();
    }
    if !value.is_map() {
        return value.to_json();
    }
    let mut kept = Map::new();
    for (key, field) in named(value) {
        if is_read(&key) {
            kept.insert(key, public_fields(field, redaction));
        } else {
            redaction.note_field(&key, field);
        }
    }
    kept.into()
}

/// A DuckDB path may be a URL, `md:name?motherduck_token=...`, or a connection string such as `dbname=a password=b`.
fn public_location(text: &str, redaction: &mut Redaction) -> String {
    let cleaned = redaction.clean_urls(text);
    let (location, query) = cleaned.split_once('?').unwrap_or((&cleaned, ""));
    let connects = ["password=", "pwd=", "token=", "user="].iter().any(|key| location.to_lowercase().contains(key));
    for setting in query.split('&').chain(location.split([' ', ';']).filter(|_| connects)) {
        if let Some((key, value)) = setting.split_once('=') {
            redaction.note_field(key, &Yaml::from_json(&value.into(), &(0..0)));
        }
    }
    if connects { ":memory:".into() } else { location.into() }
}

pub(super) fn named(map: &Yaml) -> impl Iterator<Item = (String, &Yaml)> {
    map.entries().iter().map(|(key, value)| (key.text().unwrap_or_default(), value))
}
