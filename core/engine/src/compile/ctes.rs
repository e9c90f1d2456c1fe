//! Puts CTEs at the head of a query, whether or not it has a WITH of its own.

use std::ops::Range;

use dabble_base::text::join;

use dabble_sql::{Dialect, tokens};

/// What stands before a CTE's body.
pub fn opening(name: &str) -> String {
    format!(" {name} as (\n")
}

/// Gives the new SQL, and where the insertion lies in it.
pub fn inject(mut sql: String, ctes: &[(&str, String)], dialect: Dialect) -> (String, Range<usize>) {
    if ctes.is_empty() {
        return (sql, 0..0);
    }
    let list = join(ctes.iter().map(|(name, body)| format!("{}{body}\n)", opening(name))), ", ");
    // Like dbt, this accepts a WITH anywhere outside brackets, except in `timestamp with time zone`.
    let outer: Vec<_> = tokens(&sql, dialect).filter(|token| token.depth == 0).collect();
    let own_with = outer
        .iter()
        .zip(outer.iter().skip(1))
        .find(|(with, next)| with.is("with") && !next.is_any(&["time", "ordinality"]));
    let (at, insertion) = match own_with {
        Some((with, next)) => {
            let keyword_end = if next.is("recursive") { next.range.end } else { with.range.end };
            (sql.len() - sql[keyword_end..].trim_start().len(), format!("{list}, "))
        }
        None => (sql.len() - sql.trim_start().len(), format!("with{list} ")),
    };
    sql.insert_str(at, &insertion);
    (sql, at..at + insertion.len())
}
