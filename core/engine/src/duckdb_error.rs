//! Reads DuckDB's error messages. Other code asks for the kind of an error, and never looks at its words.

use dabble_base::diagnostic::{Code, DatabaseError, Diagnostic, FailedSql};

/// DuckDB ends a message with the line that it refused, perhaps shortened, and a caret under the place.
pub(crate) fn diagnose(message: &str, sql: &str) -> Diagnostic {
    let (cause, quotation) = message.rsplit_once("\nLINE ").unwrap_or((message, ""));
    let kind = classify(cause);
    let mut diagnostic = Diagnostic::error(Code::Database, cause.trim_end());
    if kind == DatabaseError::FileAccess {
        diagnostic =
            diagnostic.hint("SQL in Dabble cannot read or write files or URLs. Load the data as a seed or a source.");
    }
    diagnostic.database_error = Some(kind);
    match failed_sql(quotation, sql) {
        Some(failed) => diagnostic.in_sql(failed),
        None => diagnostic,
    }
}

pub fn classify(message: &str) -> DatabaseError {
    let headline = message.lines().next().unwrap_or_default();
    let name_of = |what: &str| name_of(what, headline).map(String::from);
    if headline.contains("Expected a single SELECT") {
        DatabaseError::NotOneSelect
    } else if headline.starts_with("Parser Error") {
        DatabaseError::Syntax
    } else if headline.starts_with("IO Error") {
        DatabaseError::FileAccess
    } else if let Some(name) = name_of("Table") {
        let suggestion = between(message, "Did you mean \"", "\"").map(String::from);
        DatabaseError::MissingTable { name, missing_schema: name_of("because schema"), suggestion }
    } else if let Some(name) = name_of("Schema") {
        DatabaseError::MissingSchema(name)
    } else if let Some(name) = name_of("Catalog") {
        DatabaseError::MissingCatalog(name)
    } else if headline.contains('`') {
        // DuckDB reads a backtick as an operator, and then says that it has no such function.
        DatabaseError::Syntax
    } else if let Some(name) = name_of("Function") {
        DatabaseError::UnknownFunction(name)
    } else if let Some(name) = name_of("Type") {
        DatabaseError::UnknownType(name)
    } else if headline.contains("No function matches") {
        DatabaseError::WrongArguments
    } else if let Some(name) = between(headline, "Referenced column \"", "\" ") {
        DatabaseError::MissingColumn(name.into())
    } else if headline.contains("does not exist") {
        DatabaseError::MissingOther
    } else {
        DatabaseError::Other
    }
}

/// The name in `WHAT with name x does not exist`, or in one of DuckDB's other ways to say that.
fn name_of<'a>(what: &str, headline: &'a str) -> Option<&'a str> {
    let with_name = format!("{what} with name ");
    let name = between(headline, &with_name, " does not exist")
        .or_else(|| between(headline, &with_name, " is not in the catalog"))
        .or_else(|| between(headline, &format!("{what} \""), "\" does not exist"))?;
    Some(name.trim_matches('"'))
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}

fn failed_sql(quotation: &str, sql: &str) -> Option<FailedSql> {
    let (quoted, caret) = quotation.split_once('\n')?;
    let (number, shown) = quoted.split_once(": ")?;
    let line_start: usize =
        sql.split_inclusive('\n').take(number.parse::<usize>().ok()?.checked_sub(1)?).map(str::len).sum();
    let excerpt = shown.trim_start_matches("...").trim_end_matches("...");
    let margin = "LINE ".len() + quoted.len() - shown.trim_start_matches("...").len();
    let column = excerpt.char_indices().nth(caret.find('^')?.saturating_sub(margin)).map_or(0, |(offset, _)| offset);
    let offset = line_start + sql[line_start..].find(excerpt)? + column;
    Some(FailedSql { sql: sql.into(), offset, quoted_line: shown.trim().into() })
}
