//! Sources: each table is a node, and inherits from its source.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::{self, Json, JsonExt, Map};
use dabble_base::yaml::{Data, Yaml};
use dabble_jinja::py;
use serde_json::json;

use super::Parser;
use super::external_location::external_location;
use super::generic_test::Subject;
use super::properties::Entry;
use crate::manifest::config::Key;
use crate::manifest::{Detail, PatchSubject, Reference, ResourceType, Source};

impl Parser<'_> {
    pub(super) fn source_entry(&mut self, entry: &Entry) -> Result<()> {
        if let Some(overrides) = entry.yaml.find("overrides") {
            let message = "`overrides` on a source is deprecated: disable the package's source and declare your own";
            self.report(Diagnostic::warning(Code::SourceOverrideDeprecation, message).at(&self.at(overrides)));
            return self.plain_entry(PatchSubject::Node(ResourceType::Source), entry);
        }
        let mut fields =
            entry.yaml.get("tables").items().iter().chain([entry.yaml]).map(|level| level.get("loaded_at_field"));
        if let Some(blank) = fields.find(|field| field.as_str() == Some("")) {
            self.report(self.invalid(blank, "loaded_at_field cannot be empty text"));
        }
        let overriding =
            self.patch_for(ResourceType::Source, &entry.name).map_or(Yaml::default(), |patch| patch.entry.clone());
        let source = overlay(entry.yaml, &overriding);
        for table in self.list(entry.yaml, "tables")? {
            let own = overriding.get("tables").items().iter().find(|other| other.get("name") == table.get("name"));
            let table = own.map_or(table.clone(), |own| overlay(table, own));
            self.source_table(entry, &source, &table).unwrap_or_else(|error| self.report(error.at(&self.at(&table))));
        }
        Ok(())
    }

    fn source_table(&mut self, entry: &Entry, source: &Yaml, table: &Yaml) -> Result<()> {
        let source_name = &entry.name;
        let name = self.name_of(table, "tables")?;
        let mut node = self.draft(
            ResourceType::Source,
            &name,
            self.fqn(self.relative, &[source_name, &name]),
            self.at(table.get("name")),
        );
        node.unique_id = format!("source.{}.{source_name}.{name}", node.package).into();
        node.path = self.package.own_path(&self.file.path).into();
        let given = |level: &Yaml, key: &str| level.get(key).text().filter(|text| !text.is_empty()).map(Arc::from);
        node.database = given(source, "database").or(node.database);
        node.schema = given(source, "schema").or_else(|| Some(source_name.as_str().into()));
        node.alias = given(table, "identifier").unwrap_or(node.alias);
        node.description = table.get("description").text().unwrap_or_default();
        node.columns = self.columns(self.list(table, "columns")?)?;
        node.inline_config = inherited_config(source, table)?;
        let mut node = self.configure(node);

        let quoting = ["database", "schema", "identifier", "column"]
            .map(|part| [table, source].iter().find_map(|level| level.get("quoting").get(part).as_bool()));
        let mut source_description = source.get("description").text().unwrap_or_default();
        if node.config.enabled() {
            self.yaml_scope().render_text(&mut source_description, &self.at(source.get("description")))?;
        }
        let properties = json!({
            "source_description": source_description,
            "loader": source.get("loader").text().unwrap_or_default(),
            "external": external_json(table.get("external").to_json()),
            "source_meta": either_level(source, "meta").flat_map(Yaml::to_map).collect::<Map>(),
            "unrendered_database": entry.unrendered.get("database").text(),
            "unrendered_schema": entry.unrendered.get("schema").text(),
        });
        let external_location = external_location(&node).unwrap_or_else(|error| {
            self.report(error);
            None
        });
        node.detail =
            Detail::Source(Source { source_name: source_name.clone(), quoting, external_location, properties }.into());
        self.add(node);

        let subject = Subject {
            reference: Reference::Source { source: source_name.clone(), table: name.clone() },
            label: format!("{source_name}_{name}"),
            entry: format!("sources.{source_name}"),
            tags: [source, table].iter().flat_map(|level| level.get("tags").texts()).collect(),
            quotes_columns: quoting[3] == Some(true),
        };
        self.tests_of(&subject, table, table.get("columns").items())
    }
}

/// dbt's own keys come first, set or not. It keeps a partition that lacks a name or a type as text.
fn external_json(given: Json) -> Json {
    if given.is_null() {
        return given;
    }
    let mut all =
        json!({"location": null, "file_format": null, "row_format": null, "tbl_properties": null, "partitions": null});
    json::extend(&mut all, given);
    for partition in all["partitions"].as_array_mut().into_iter().flatten() {
        if partition["name"].truthy() && partition["data_type"].truthy() {
            let mut filled = json!({"name": "", "description": "", "data_type": "", "meta": {}});
            json::extend(&mut filled, partition.take());
            *partition = filled;
        } else {
            *partition = py::str(&py::from_json(partition)).into();
        }
    }
    all
}

fn overlay(base: &Yaml, over: &Yaml) -> Yaml {
    let replacing = over.entries().iter().filter(|(key, _)| !matches!(key.as_str(), Some("tables" | "overrides")));
    Yaml { data: Data::Map(replacing.chain(base.entries()).cloned().collect()), range: base.range.clone() }
}

/// A setting may stand beside `config:` or inside it.
fn either_level<'a>(level: &'a Yaml, key: &'a str) -> impl DoubleEndedIterator<Item = &'a Yaml> {
    [level.find(key), level.get("config").find(key)].into_iter().flatten()
}

fn inherited_config(source: &Yaml, table: &Yaml) -> Result<Map> {
    let all = |key: &'static str| either_level(source, key).chain(either_level(table, key));
    let mut config: Map = [source, table].iter().flat_map(|level| level.get("config").to_map()).collect();
    let mut tags: Vec<String> = all("tags").flat_map(Yaml::texts).collect();
    tags.sort();
    tags.dedup();
    let text = |level: &Yaml, key: &str| either_level(level, key).find_map(Yaml::text);
    if [source, table]
        .iter()
        .any(|level| text(level, "loaded_at_field").is_some() && text(level, "loaded_at_query").is_some())
    {
        return Err(Diagnostic::error(
            Code::BadProperties,
            "A source or table cannot have both loaded_at_field and loaded_at_query",
        ));
    }
    let has_own_field = table.find("loaded_at_field").is_some() || text(table, "loaded_at_field").is_some();
    let inherited = |key: &str| text(table, key).or_else(|| text(source, key).filter(|_| !has_own_field));
    config.extend(json::object(json!({
        "loaded_at_field": inherited("loaded_at_field"),
        "loaded_at_query": inherited("loaded_at_query"),
        "meta": all("meta").flat_map(Yaml::to_map).collect::<Map>(),
        "tags": tags,
    })));
    config.shift_remove("freshness");
    let freshness = all("freshness").fold(no_freshness(), merge_freshness);
    if freshness.is_null() || has_threshold(&freshness) {
        config.insert("freshness".into(), freshness);
    }
    Ok(config)
}

fn no_freshness() -> Json {
    Key::Freshness.default_for(ResourceType::Source).cloned().unwrap_or_default()
}

/// Each threshold is inherited unless both its count and its period are given again. Null switches it off.
fn merge_freshness(mut merged: Json, update: &Yaml) -> Json {
    let update = update.to_json();
    if update.is_null() || (merged.is_null() && !has_threshold(&update)) {
        return Json::Null;
    }
    if merged.is_null() {
        merged = no_freshness();
    }
    for (key, mut value) in json::object(update) {
        // A count that Jinja gave is text.
        if let Some(count) = value["count"].as_str().and_then(|count| count.parse::<i64>().ok()) {
            value["count"] = count.into();
        }
        let replaces = match key.as_str() {
            "warn_after" | "error_after" => value.is_null() || is_complete(&value),
            other => other == "filter" && !value.is_null(),
        };
        if replaces {
            merged[key] = value;
        }
    }
    merged
}

fn has_threshold(freshness: &Json) -> bool {
    is_complete(&freshness["warn_after"]) || is_complete(&freshness["error_after"])
}

fn is_complete(threshold: &Json) -> bool {
    !threshold["count"].is_null() && !threshold["period"].is_null()
}
