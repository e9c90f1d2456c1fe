//! `dbt source freshness`.

use std::sync::Arc;

use chrono::{NaiveDate, TimeDelta};
use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::{Json, JsonExt};
use dabble_base::time::parse_utc;
use dabble_jinja::{Value, py};

use crate::adapter_type::AdapterType;
use crate::context::Scope;
use crate::manifest::Node;
use crate::manifest::config::Key;
use crate::results::{Freshness, NodeResult, Status};

fn allowance(threshold: &Json) -> Option<TimeDelta> {
    let minutes = match threshold["period"].as_str()? {
        "minute" => 1,
        "hour" => 60,
        _ => 24 * 60,
    };
    TimeDelta::try_minutes(threshold["count"].as_i64()?.checked_mul(minutes)?)
}

pub fn is_watched(source: &Node) -> bool {
    ["warn_after", "error_after"].iter().any(|key| allowance(&source.config[Key::Freshness][key]).is_some())
}

pub fn check(scope: &Arc<Scope>, source: &Node, result: &mut NodeResult) -> Result<()> {
    let config = &source.config;
    let name = source.search_name();
    let criteria = &config[Key::Freshness];
    let relation = ("source", Value::from(source.relation(scope.project.quoting)));
    let collected = match (config.loaded_at_query(), config.loaded_at_field()) {
        (Some(query), _) => {
            let query = ("loaded_at_query", scope.render_text(query)?.into());
            scope.call_for_adapter("collect_freshness_custom_sql", [relation, query])?
        }
        (None, Some(field)) => {
            let filter = ("filter", py::from_json(&criteria["filter"]));
            scope.call_for_adapter("collect_freshness", [relation, ("loaded_at_field", field.into()), filter])?
        }
        (None, None) if AdapterType::of(scope.dialect()).knows_last_change => {
            return Err(Diagnostic::unsupported("freshness from the time when a table last changed")
                .hint(format!("Give {name} a loaded_at_field or a loaded_at_query.")));
        }
        (None, None) => {
            return Err(Diagnostic::error(
                Code::BadFreshness,
                format!("The freshness of {name} needs a loaded_at_field or a loaded_at_query"),
            ));
        }
    };
    // An older version of the macro gives the table itself.
    let table = collected.get_attr("table").ok().filter(|table| !table.is_undefined()).unwrap_or(collected);
    let time_in = |column| {
        let cell = table.get_item_by_index(0).and_then(|row| row.get_item_by_index(column)).unwrap_or_default();
        let time = match py::type_name(&cell) {
            // An empty table counts as stale.
            "NoneType" => NaiveDate::from_ymd_opt(1, 1, 1).map(Into::into),
            "datetime.datetime" => parse_utc(&py::str(&cell)),
            _ => None,
        };
        time.ok_or_else(|| {
            let message = format!("The loaded_at_field of {name} must be a timestamp, not {}", py::repr(&cell));
            Diagnostic::error(Code::BadFreshness, message).hint("Cast it, as in loaded_on::timestamp.")
        })
    };
    let loaded_at = time_in(0)?;
    let checked_at = time_in(1)?;
    let age = checked_at - loaded_at;
    let message = |key: &str| {
        let count = &criteria[key]["count"];
        let period = criteria[key]["period"].text();
        let is_over = allowance(&criteria[key]).is_some_and(|allowed| age > allowed);
        is_over.then(|| format!("{name} was last loaded at {loaded_at}, which is over {count} {period}(s) ago"))
    };
    match (message("error_after"), message("warn_after")) {
        (Some(stale), _) => result.explain(Status::Error, Diagnostic::error(Code::SourceStale, stale).at(&source.at)),
        (None, Some(late)) if scope.session.log.promotes(Code::LogFreshnessResult) => {
            result.explain(Status::Error, Diagnostic::error(Code::SourceLate, late).at(&source.at));
        }
        (None, Some(late)) => result.explain(Status::Warn, Diagnostic::advice(Code::SourceLate, late).at(&source.at)),
        (None, None) => result.status = Status::Pass,
    }
    result.freshness = Some(Freshness { loaded_at, checked_at, criteria: criteria.clone() }.into());
    Ok(())
}
