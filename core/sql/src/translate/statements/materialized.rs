//! Materialized views and dynamic tables, which keep their query in a comment.

use super::reader::Reader;
use crate::StoredQuery;
use crate::translate::Result;
use crate::translate::from::table_sql;
use crate::translate::text::literal;

pub const KINDS: [&str; 2] = ["materialized view", "dynamic table"];

impl Reader<'_, '_, '_> {
    /// The statements that follow the creation of one.
    pub(super) fn keep_query(&self, path: &[String], query: &StoredQuery) -> String {
        let name = table_sql(path);
        let comment = literal(&query.to_string());
        match StoredQuery::is_view(self.translator.dialect) {
            true => format!(";\ncomment on view {name} is {comment}"),
            // The count is what the warehouse answers.
            false => format!(";\ncomment on table {name} is {comment};\nselect count(*) from {name}"),
        }
    }

    pub(super) fn refresh(&mut self) -> Result<String> {
        self.expect("materialized view")?;
        self.takes("concurrently");
        let path = self.path()?;
        self.takes_any(&["with data", "full", "sync", "async"]);
        self.translator.stored_columns(&path)?;
        let name = table_sql(&path);
        let columns = ["table_name", "schema_name", "database_name"];
        let mut conditions: Vec<_> = path
            .iter()
            .rev()
            .zip(columns)
            .map(|(part, column)| format!("lower({column}) = lower({})", literal(part)))
            .collect();
        if path.len() == 1 {
            conditions.push("in_search_path(database_name, schema_name)".into());
        }
        let comment =
            self.translator.ask(&format!("select comment from duckdb_tables() where {}", conditions.join(" and ")))?;
        let query = comment.first().and_then(|comment| StoredQuery::read(comment));
        let query =
            query.ok_or_else(|| self.translator.invalid(format!("{} is not a materialized view.", path.join("."))))?;
        Ok(format!("create or replace table {name} as\n{}{}", query.sql, self.keep_query(&path, &query)))
    }
}
