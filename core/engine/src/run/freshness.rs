//! `dbt source freshness`.

use std::sync::Arc;

use chrono::{NaiveDate, TimeDelta};
use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::{Json, JsonExt};
use dabble_base::time::parse_utc;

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
    let (config, name) = (&source.config, source.search_name());
    let criteria = &config[Key::Freshness];
    let query = match (config.loaded_at_query(), config.loaded_at_field()) {
        (Some(query), _) => format!("select (\n{}\n)", scope.render_text(query)?),
        (None, Some(field)) => {
            let filter = criteria["filter"].text_if_set().map_or(String::new(), |filter| format!(" where {filter}"));
            format!("select max({field}) from {}{filter}", source.relation(scope.project.quoting))
        }
        (None, None) => {
            return Err(Diagnostic::error(
                Code::BadFreshness,
                format!("The freshness of {name} needs a loaded_at_field or a loaded_at_query"),
            ));
        }
    };
    let latest = scope.adapter().query(&query)?;
    let data_type = latest.columns.first().map_or("", |column| &column.data_type);
    let loaded_at = match latest.rows.concat().pop().flatten() {
        // An empty table is as stale as can be.
        None => NaiveDate::from_ymd_opt(1, 1, 1).map(Into::into),
        Some(text) => parse_utc(&text).filter(|_| data_type.starts_with("TIMESTAMP")),
    };
    let not_a_time = || {
        Diagnostic::error(
            Code::BadFreshness,
            format!("The loaded_at_field of {name} must be a timestamp, not a {data_type}"),
        )
        .hint("Cast it, as in loaded_on::timestamp.")
    };
    let loaded_at = loaded_at.ok_or_else(not_a_time)?;
    let age = scope.session.moment.now - loaded_at;
    let message = |key: &str| {
        let (count, period) = (&criteria[key]["count"], criteria[key]["period"].text());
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
    result.freshness = Some(Freshness { loaded_at, criteria: criteria.clone() }.into());
    Ok(())
}
