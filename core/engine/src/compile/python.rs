//! A Python model is not rendered. Compiling it appends the values that its `dbt` argument will return.

use std::sync::Arc;

use dabble_base::diagnostic::Result;
use dabble_base::json::{Json, JsonExt};
use dabble_base::text::join;
use dabble_jinja::{Value, py};

use crate::context::Scope;
use crate::manifest::config::Key;
use crate::manifest::{Node, Reference};
use crate::relation::Relation;

pub fn compile(scope: &Arc<Scope>, node: &Node) -> Result<String> {
    let mut refs = Vec::new();
    let mut sources = Vec::new();
    for reference in &node.references {
        match reference {
            Reference::Ref { package, name, version } => {
                let mut key: Vec<String> = package.iter().chain([name]).cloned().collect();
                let mut args: Vec<Value> = key.iter().map(|part| part.as_str().into()).collect();
                args.push(py::kwargs([("v".to_owned(), version.as_ref().map_or(().into(), py::from_json))]));
                key.extend(version.as_ref().map(|version| format!("v{}", version.text())));
                // dbt renders a ref here, which drops the filter of --sample and --empty. It does not render a source.
                let given = scope.call("ref", &args)?;
                let whole = given.downcast_object_ref::<Relation>().map_or_else(|| py::str(&given), Relation::render);
                refs.push((key.join("."), string(&whole)));
            }
            Reference::Source { source, table } => {
                let given = scope.call_text("source", &[source.as_str().into(), table.as_str().into()])?;
                sources.push((format!("{source}.{table}"), string(&given)));
            }
            _ => {}
        }
    }
    let this = node.relation(scope.project.quoting);
    let parts = crate::relation::PARTS.into_iter().zip(this.parts());
    let parts = parts.map(|(key, part)| (key.to_owned(), string(part.as_deref().unwrap_or_default())));
    let context = [
        ("refs", dict(refs)),
        ("sources", dict(sources)),
        (
            "config",
            asked_for(node.config.config_keys_used(), |key| node.config.by_name(key).filter(|value| !value.is_null())),
        ),
        ("meta", asked_for(node.config.meta_keys_used(), |key| node.config[Key::Meta].get(key))),
        ("this", dict(parts.chain([("name".to_owned(), string(&this.render()))]).collect())),
        ("is_incremental", py::repr(&scope.call("is_incremental", &[])?.is_true().into())),
    ];
    let entries = join(context.map(|(key, value)| format!("    '{key}': {value},\n")), "");
    Ok(format!("{}\n\n\n# What `dbt` gives this model in this run.\n__dbt__ = {{\n{entries}}}\n", node.raw_code()))
}

/// As in dbt, a model gets only the settings that its text asks for by name.
fn asked_for<'a>(keys: Vec<String>, get: impl Fn(&str) -> Option<&'a Json>) -> String {
    dict(keys.into_iter().filter_map(|key| Some((key.clone(), py::repr(&py::from_json(get(&key)?))))).collect())
}

fn dict(mut entries: Vec<(String, String)>) -> String {
    entries.sort();
    entries.dedup();
    let lines = entries.iter().map(|(key, value)| format!("\n        {}: {value},", string(key)));
    format!("{{{}{}}}", join(lines, ""), if entries.is_empty() { "" } else { "\n    " })
}

/// Triple quotes keep a filtered relation, which has quotes of both kinds, as it reads in SQL.
fn string(text: &str) -> String {
    let reads_as_is = !text.contains(['\\', '\r', '\0']) && !text.contains("'''") && !text.ends_with('\'');
    if text.contains('\'') && reads_as_is { format!("'''{text}'''") } else { py::repr(&text.into()) }
}
