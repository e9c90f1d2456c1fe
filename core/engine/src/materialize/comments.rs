//! `persist_docs`: descriptions as comments in the warehouse.

use std::sync::Arc;

use dabble_base::diagnostic::Result;
use dabble_base::json::JsonExt;
use dabble_jinja::{Value, py};
use dabble_sql::Dialect;

use crate::adapter::kind_of;
use crate::context::Scope;
use crate::context::function::{Args, Function, blank};
use crate::manifest::config::Key;
use crate::relation::RelationKind;
use crate::sql::{literal, quote};

pub static MACROS: &[Function] =
    &[Function("default__persist_docs(relation, model, for_relation=true, for_columns=true)", persist_docs)];

fn persist_docs(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let relation = args.relation("relation")?;
    let model = args.value("model");
    let wanted = |flag, key: &str, attribute| {
        model
            .get_attr(attribute)
            .ok()
            .filter(|value| args.flag(flag, true) && scope.config()[Key::PersistDocs][key].truthy() && value.is_true())
    };
    // The other adapters write comments in four different ways, and BigQuery's uses no SQL at all.
    let uses_macro = |name| scope.dialect() == Dialect::DuckDb || scope.overrides(&[name]);
    let run = |name, described| {
        scope.refuse_overrides(&["duckdb_escape_comment"])?;
        scope.call("run_query", &[scope.call(name, &[relation.clone().into(), described])?]).map(drop)
    };
    let comment = |subject: String, text: &str| {
        scope.adapter().execute_duckdb(&format!("comment on {subject} is {}", literal(text)))
    };
    if let Some(description) = wanted("for_relation", "relation", "description") {
        match kind_of(&relation)? {
            _ if uses_macro("alter_relation_comment") => run("alter_relation_comment", description)?,
            kind @ (RelationKind::Table | RelationKind::View) => {
                comment(format!("{kind} {}", relation.in_duckdb()), &py::str(&description))?;
            }
            // Its comment holds its query.
            kind => scope.note_once(&format!("The description of a {} is not stored in Dabble.", kind.keywords())),
        }
    }
    if let Some(columns) = wanted("for_columns", "columns", "columns") {
        let present = scope.columns(&relation)?;
        let mut documented = py::to_json(&columns);
        if let Some(documented) = documented.as_object_mut().filter(|_| scope.dialect() == Dialect::BigQuery) {
            // DuckDB has no comments on the fields of a struct.
            documented.retain(|name, _| !name.contains('.'));
        }
        let names = py::list(present.iter().map(|column| column.name.as_str().into()));
        let found =
            scope.call("validate_doc_columns", &[relation.clone().into(), py::from_json(&documented), names])?;
        if uses_macro("alter_column_comment") {
            run("alter_column_comment", found)?;
        } else {
            for (name, column) in py::to_json(&found).as_object().into_iter().flatten() {
                // DuckDB finds a view's column only by its exact name.
                let stored = present.iter().map(|own| &own.name).find(|own| own.eq_ignore_ascii_case(name));
                let name = stored.unwrap_or(name);
                comment(format!("column {}.{}", relation.in_duckdb(), quote(name)), &column["description"].text())?;
            }
        }
    }
    blank()
}
