//! A source's `external_location`, filled in as Python formats text.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::{self, Json, JsonExt};
use dabble_jinja::{Mode, Template, py};
use serde_json::json;

use crate::manifest::config::Key;
use crate::manifest::{Config, Node};
use crate::session::JINJA;
use crate::sql::literal;

/// dbt-duckdb reads a source from a file or a table function where its meta or config names one.
pub fn external_location(node: &Node) -> Result<Option<Arc<str>>> {
    let mut values = json!({
        "name": &*node.name, "identifier": &*node.alias, "schema": node.schema.as_deref(),
        "database": node.database.as_deref(), "tags": node.tags,
    });
    json::extend(&mut values, node.config[Key::Meta].clone());
    let defaults = Config::empty(node.kind).to_json();
    for name in node.config.names().filter(|name| defaults.get(name).is_none()) {
        values[name] = node.config.by_name(name).cloned().into();
    }
    let Some(template) = values.get("external_location").map(JsonExt::text) else { return Ok(None) };
    let by_python = |expression: &str| -> Result<String> {
        let names = py::dict([("template", template.as_str().into()), ("values", py::from_json(&values))]);
        Ok(JINJA.render(&Template::parse(&Arc::from(""), expression, 0)?, names, Mode::Run)?)
    };
    let filled = match values["formatter"].as_str().unwrap_or("newstyle") {
        "newstyle" => by_python("{{ template.format(**values) }}"),
        "oldstyle" => by_python("{{ template % values }}"),
        "template" => substitute(&template, &values),
        other => Err(Diagnostic::error(
            Code::BadConfig,
            format!("formatter is newstyle, oldstyle or template, not '{other}'"),
        )),
    };
    let location = filled.map_err(|error| {
        let message = format!("The external_location of {} cannot be filled in: {}", node.name, error.message);
        Diagnostic::error(Code::BadConfig, message)
            .at(&node.at)
            .hint("For braces that are part of the SQL, set formatter: oldstyle.")
    })?;
    Ok(Some(if location.contains('(') || location.starts_with('\'') { location } else { literal(&location) }.into()))
}

/// Python's `string.Template`: `$name` or `${name}`, and `$$` for a dollar sign.
fn substitute(template: &str, values: &Json) -> Result<String> {
    let mut text = String::new();
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('$') {
        text.push_str(before);
        if let Some(after) = after.strip_prefix('$') {
            text.push('$');
            rest = after;
            continue;
        }
        let bare =
            || after.split_at(after.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(after.len()));
        let (name, after) = after.strip_prefix('{').and_then(|inside| inside.split_once('}')).unwrap_or_else(bare);
        let value =
            values.get(name).ok_or_else(|| Diagnostic::error(Code::BadConfig, format!("'{name}' is not set")))?;
        text.push_str(&value.text());
        rest = after;
    }
    Ok(text + rest)
}
