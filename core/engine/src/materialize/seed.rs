//! Seeds: dbt chooses the column types, and DuckDB's COPY reads the file.

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::JsonExt;
use dabble_base::text::join;

use super::Build;
use super::csv_types::{self, CsvShape, CsvType};
use super::ddl::table_options;
use super::table::PARTITIONS;
use crate::adapter_type::AdapterType;
use crate::context::{ColumnObject, wrong_type};
use crate::manifest::config::Key;
use crate::relation::RelationKind;
use crate::results::Affected;
use crate::sql::{Dialect, literal};

/// dbt hands these the seed as an agate table, which Dabble never makes.
const SEED_MACROS: &[&str] = &[
    "create_csv_table",
    "duckdb__seed_column_type",
    "get_csv_sql",
    "load_csv_rows",
    "noop_statement",
    "reset_csv_table",
];

impl Build<'_> {
    pub(super) fn seed(&self) -> Result<Option<RelationKind>> {
        self.scope.refuse_overrides(SEED_MACROS)?;
        let delimiter = self.node.config.delimiter();
        let &[delimiter] = delimiter.as_bytes() else {
            return Err(Diagnostic::error(
                Code::BadConfig,
                format!("A seed's delimiter must be one ASCII character, not '{delimiter}'"),
            )
            .in_config(Key::Delimiter.name()));
        };
        let shape = csv_types::inspect(&self.node.file, delimiter)?;
        let mut unknown_columns = self.node.config[Key::ColumnTypes]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(name, _)| name)
            .filter(|name| !shape.names.contains(name))
            .peekable();
        if unknown_columns.peek().is_some() {
            let message = format!(
                "column_types names columns that the seed {} lacks, and they are ignored: {}",
                self.node.name,
                join(unknown_columns, ", ")
            );
            self.scope.warn(Diagnostic::warning(Code::JinjaLogWarning, message).hint("Letter case matters here."))?;
        }
        let full_refresh = self.full_refresh()?;
        self.pre_hooks()?;
        // Snowflake replaces the rows in one statement, so a failure leaves the old ones.
        let keeps_table = self.existing.is_some() && !full_refresh && !self.differences.recreates_seeds;
        if keeps_table && self.dialect == Dialect::Snowflake {
            self.adapter.open_transaction()?;
        }
        let prepare = match &self.existing {
            Some(view) if !view.is(RelationKind::Table) => return Err(wrong_type(view, "table")),
            Some(table) if keeps_table => {
                self.scope.truncate_relation(table).map(|()| format!("truncate table {}", table.render()))?
            }
            Some(table) => self.scope.drop_relation(table).and_then(|()| self.create_seed_table(&shape))?,
            None => self.create_seed_table(&shape)?,
        };
        self.adapter.begin()?;
        let rows = if self.scope.session.invocation.empty { 0 } else { shape.rows };
        let load = match self.node.config.loads_fast() {
            _ if rows == 0 => String::new(),
            _ if self.dialect != Dialect::DuckDb => self.load_through_cells(&shape, delimiter)?,
            true => self.copy(delimiter, self.is_predictable(&shape, full_refresh))?,
            false => self.insert_rows(&shape, delimiter)?,
        };
        let code = if full_refresh { "CREATE" } else { "INSERT" };
        let affected = Affected { code: code.into(), rows: Some(rows as i64) };
        self.record_main(&format!("{prepare};\n{load}"), &format!("{code} {rows}"), Some(affected))?;
        self.finish(RelationKind::Table, full_refresh || self.existing.is_none(), || Ok(()))
    }

    pub(super) fn seed_column(&self, name: &str) -> String {
        let is_quoted = self.node.config.quote_columns().unwrap_or(AdapterType::of(self.dialect).quotes_seed_columns);
        if is_quoted { self.dialect.quote(name) } else { name.into() }
    }

    fn create_seed_table(&self, shape: &CsvShape) -> Result<String> {
        self.check_layout(&[PARTITIONS])?;
        let column = |(name, inferred): (&String, &CsvType)| {
            let declared = self.node.config[Key::ColumnTypes].get(name).map(JsonExt::text);
            // BigQuery's load job takes the older names of types too, such as `float`.
            let declared = declared.map(|own| match self.dialect {
                Dialect::BigQuery => ColumnObject::translate_type(&own, self.dialect),
                _ => own,
            });
            let is_widened = declared.as_ref().is_some_and(|name| name.trim().eq_ignore_ascii_case("float"))
                && self.dialect == Dialect::DuckDb
                && self.scope.project.flag("duckdb_float_as_double") == Some(true);
            format!(
                "{} {}",
                self.seed_column(name),
                if is_widened { "double" } else { declared.as_deref().unwrap_or(inferred.sql(self.dialect)) }
            )
        };
        let columns = join(shape.names.iter().zip(&shape.types).map(column), ", ");
        let sql =
            format!("create table {} ({columns}){}", self.this.render(), table_options(self.scope, &self.this, false)?);
        self.adapter.begin()?;
        self.adapter.execute(&sql).map(|()| sql)
    }

    /// Whether DuckDB's sniffer, which takes ten times as long as loading a small file, has nothing to find.
    /// In a column whose type was not judged from this file, it may find a date's format.
    fn is_predictable(&self, shape: &CsvShape, full_refresh: bool) -> bool {
        shape.is_plain && !self.node.config.has(Key::ColumnTypes) && (self.existing.is_none() || full_refresh)
    }

    fn copy(&self, delimiter: u8, is_predictable: bool) -> Result<String> {
        // DuckDB would take these for a pattern.
        let name = self.node.file.path.replace(['*', '?', '[', ']'], "_");
        let options = format!(
            "format csv, header true, delimiter {}, nullstr ['', 'null', 'NULL', 'Null']{}",
            literal(&char::from(delimiter).to_string()),
            if is_predictable { ", auto_detect false" } else { "" }
        );
        let sql = format!("copy {} from {} ({options})", self.this.render(), literal(&name));
        let hint = "Whole numbers load as 32-bit INTEGER, and an existing table keeps its columns: set column_types, \
            or run with --full-refresh.";
        let copied = self.adapter.with_file(&name, self.node.file.bytes(), || self.adapter.execute(&sql));
        copied.map_err(|error| error.hint(hint))?;
        Ok(sql)
    }

    /// `fast: false` inserts the values as dbt understood them, so `$1,200` loads as a number.
    fn insert_rows(&self, shape: &CsvShape, delimiter: u8) -> Result<String> {
        self.scope.refuse_overrides(&["get_binding_char", "get_seed_column_quoted_csv"])?;
        let batch_rows = self.scope.call("get_batch_size", &[])?.as_usize().unwrap_or(1).max(1);
        let opening = format!(
            "insert into {} ({}) values",
            self.this.render(),
            join(shape.names.iter().map(|name| self.seed_column(name)), ", ")
        );
        let value = |index: usize, cell: Option<&str>| {
            let is_declared = self.node.config[Key::ColumnTypes].get(&shape.names[index]).is_some();
            let kind = if is_declared { CsvType::Text } else { shape.types[index] };
            cell.and_then(|cell| kind.value_of(cell)).map_or("null".into(), |value| literal(&value))
        };
        let row = |record: csv::StringRecord| {
            format!("({})", join((0..shape.names.len()).map(|index| value(index, record.get(index))), ", "))
        };
        let rows: Vec<_> = csv_types::data_rows(&self.node.file, delimiter)?.into_iter().map(row).collect();
        let statements: Vec<_> =
            rows.chunks(batch_rows).map(|batch| format!("{opening} {}", batch.join(", "))).collect();
        for statement in &statements {
            self.adapter.execute(statement)?;
        }
        Ok(statements.join(";\n"))
    }
}
