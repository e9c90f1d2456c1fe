//! profiles.yml, without its credentials, and as real dbt-duckdb can run it.

use super::secrets::Redaction;
use crate::json::{Json, Map, json};
use crate::project::{DEFAULT_DATABASE, database_of, is_read};
use crate::yaml::{self, Yaml};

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
            match key.as_str() {
                "target" => drop(kept.insert(key, value.to_json())),
                "outputs" => drop(kept.insert(
                    key,
                    named(value).map(|(name, output)| (name, public_fields(output, redaction))).collect(),
                )),
                _ => redaction.note_field(&key, value),
            }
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

/// The same targets, databases and schemas as Dabble uses, each database in a DuckDB file beside the project.
pub fn profile_for_real_dbt(project: &str, profiles: Option<&str>) -> String {
    let profiles = profiles.and_then(|text| Yaml::from_argument(text).ok()).filter(Yaml::is_map);
    let converted: Json = match profiles {
        Some(profiles) => named(&profiles)
            .map(|(name, profile)| {
                let outputs: Json =
                    named(profile.get("outputs")).map(|(name, output)| (name, on_duckdb(output))).collect();
                (
                    name,
                    json!({"target": profile.get("target").text().unwrap_or_else(|| "default".into()),
                    "outputs": outputs}),
                )
            })
            .collect(),
        None => {
            let name = Yaml::from_argument(project).ok().and_then(|project| project.get("profile").text());
            json!({name.unwrap_or_else(|| "default".into()): {"target": "dev",
                "outputs": {"dev": on_duckdb(&Yaml::default())}}})
        }
    };
    yaml::write(&converted)
}

fn on_duckdb(output: &Yaml) -> Json {
    let first = |keys: &[&str]| keys.iter().find_map(|key| output.get(key).text());
    let file_of = |path: String| if path.contains("{{") { path } else { format!("{}.duckdb", database_of(&path)) };
    let path = match first(&["database", "dbname", "catalog", "project"]) {
        Some(database) => format!("{database}.duckdb"),
        None if output.get("type").as_str() == Some("duckdb") => file_of(first(&["path"]).unwrap_or_default()),
        None => format!("{DEFAULT_DATABASE}.duckdb"),
    };
    let schema = first(&["schema", "dataset"]).unwrap_or_else(|| "main".into());
    let mut converted = json!({"type": "duckdb", "path": path, "schema": schema, "threads": 1});
    let attached = output.get("attach").items().iter().filter_map(|attachment| {
        let by_alias = attachment.get("alias").text().map(|alias| format!("{alias}.duckdb"));
        Some(json!({"path": by_alias.or_else(|| attachment.get("path").text().map(file_of))?}))
    });
    if output.get("attach").is_list() {
        converted["attach"] = attached.collect();
    }
    if output.get("settings").is_map() {
        let settings = named(output.get("settings")).filter(|(name, _)| is_read(name));
        converted["settings"] = settings.map(|(name, value)| (name, value.to_json())).collect();
    }
    converted
}

fn named(map: &Yaml) -> impl Iterator<Item = (String, &Yaml)> {
    map.entries().iter().map(|(key, value)| (key.text().unwrap_or_default(), value))
}
