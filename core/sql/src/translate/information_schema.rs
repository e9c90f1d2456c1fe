//! Each database's `information_schema`, with the warehouse's own names for types and kinds of table.

use super::query::{Rows, outputs};
use super::scope::Column;
use super::text::{join, literal};
use super::{Result, Translator, Type};
use crate::Dialect;

const RELATIONS: &str = "(select database_name, schema_name, table_name, comment, false as is_view, estimated_size, internal \
    from duckdb_tables() union all \
    select database_name, schema_name, view_name, comment, true, null, internal from duckdb_views())";

/// DuckDB keeps only the translation of a default, which is the user's own text if it is a number or a plain string.
const PLAIN_DEFAULT: &str = r"case when column_default is not null then coalesce(
    regexp_extract_all(column_default, '^(?:CAST\()*(\d+|''[\w ]*'')(?: AS (?:\w*INT\w*|DECIMAL\(\d+, ?\d+\)|VARCHAR)\))*$', 1)[1],
    error('Dabble does not keep the text of the default of ' || column_name || '.')) end";

impl Translator<'_> {
    /// `None` if the path is not in an `information_schema`.
    pub(super) fn information_schema(&mut self, path: &[String]) -> Result<Option<Rows>> {
        let [place @ .., schema, view] = path else { return Ok(None) };
        if !schema.eq_ignore_ascii_case("information_schema") {
            return Ok(None);
        }
        let dialect = self.dialect;
        // DuckDB has these two names before any statement of the warehouse's gives them their case.
        let is_upper = dialect == Dialect::Snowflake;
        let catalog = if is_upper { "upper(rtrim(database_name))" } else { "rtrim(database_name)" };
        let own_schema = if is_upper { "if(schema_name = 'main', 'MAIN', schema_name)" } else { "schema_name" };
        let text = |name, sql: &str| (name, sql.to_owned(), Type::Text);
        let number = |name, sql: &str| (name, format!("{sql}::bigint"), Type::BigInt);
        let mut columns =
            vec![text("table_catalog", catalog), text("table_schema", own_schema), text("table_name", "table_name")];
        let from = match view.to_lowercase().as_str() {
            "schemata" => {
                columns = vec![text("catalog_name", catalog), text("schema_name", own_schema)];
                "duckdb_schemas() where true".into()
            }
            "views" => format!("{RELATIONS} where is_view and not internal"),
            "tables" => {
                let table = if dialect == Dialect::Databricks { "MANAGED" } else { "BASE TABLE" };
                columns.extend([
                    text("table_type", &format!("if(is_view, 'VIEW', '{table}')")),
                    text("comment", "comment"),
                ]);
                columns.extend(is_upper.then(|| number("row_count", "estimated_size")));
                format!("{RELATIONS} where not internal")
            }
            "columns" => {
                let first = u8::from(dialect != Dialect::Databricks);
                columns.extend([
                    text("column_name", "column_name"),
                    number("ordinal_position", &format!("(column_index - 1 + {first})")),
                    text("is_nullable", "if(is_nullable, 'YES', 'NO')"),
                    text("data_type", &self.type_names(true)?),
                    text("comment", "comment"),
                    number("character_maximum_length", "null"),
                    number(
                        "numeric_precision",
                        if is_upper {
                            "if(numeric_precision_radix = 2 and numeric_scale = 0, 38, numeric_precision)"
                        } else {
                            "numeric_precision"
                        },
                    ),
                    number("numeric_scale", "numeric_scale"),
                ]);
                if is_upper {
                    columns.extend([
                        text("column_default", PLAIN_DEFAULT),
                        number("numeric_precision_radix", "if(numeric_scale is null, null, 10)"),
                    ]);
                }
                if dialect == Dialect::Databricks {
                    columns.push(text("full_data_type", &self.type_names(false)?));
                }
                "duckdb_columns() where not internal".into()
            }
            _ => {
                return Err(
                    self.unsupported(format!("information_schema.{view}. It has schemata, tables, views and columns"))
                );
            }
        };
        let filter = self.place_filter(place);
        let list = join(columns.iter().map(|(name, sql, _)| format!("{sql} as \"{}\"", dialect.fold(name))), ", ");
        let columns = columns.into_iter().map(|(name, _, own)| Column::new(dialect.fold(name), self.name(name, own)));
        Ok(Some(Rows { columns: outputs(columns.collect()), sql: format!("(select {list} from {from} and {filter})") }))
    }

    /// On BigQuery the name before `INFORMATION_SCHEMA` is a dataset or a region. Elsewhere it is a database.
    fn place_filter(&self, place: &[String]) -> String {
        let (database, schema) = match place.split_last() {
            Some((last, before)) if self.dialect == Dialect::BigQuery => {
                (before.last(), Some(last).filter(|name| !name.to_lowercase().starts_with("region-")))
            }
            _ => (place.last(), None),
        };
        let database =
            database.map_or("current_database()".into(), |name| literal(&self.dialect.database_in_duckdb(name)));
        let in_database = format!("lower(database_name) = lower({database})");
        match schema {
            // `project.INFORMATION_SCHEMA.SCHEMATA` names no dataset.
            Some(name) if place.len() == 1 => {
                format!("(lower(database_name) = lower({0}) or ({in_database} and schema_name = {0}))", literal(name))
            }
            Some(name) => format!("{in_database} and schema_name = {}", literal(name)),
            None => in_database,
        }
    }

    /// SQL for the warehouse's name of the type in a row of `duckdb_columns()`.
    fn type_names(&self, is_short: bool) -> Result<String> {
        let name = |stored: &str| {
            let own = Type::parse(stored);
            let full = self.rules.type_name(&own);
            let short = full.split(['(', '<']).next().unwrap_or_default();
            match self.dialect {
                Dialect::Snowflake if own == Type::Text => "TEXT".into(),
                Dialect::Postgres if matches!(own, Type::List(_)) => "ARRAY".into(),
                Dialect::Databricks if is_short => short.to_uppercase(),
                Dialect::Snowflake | Dialect::Postgres => short.into(),
                _ => full,
            }
        };
        let stored = self.ask("select distinct data_type from duckdb_columns() where not internal order by all")?;
        let cases = stored.iter().map(|own| format!(" when {} then {}", literal(own), literal(&name(own))));
        Ok(format!("case data_type when '' then ''{} end", cases.collect::<String>()))
    }
}
