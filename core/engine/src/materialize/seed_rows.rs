//! How the adapters of the four warehouses load a seed's rows.

use dabble_base::diagnostic::{Diagnostic, Result};
use dabble_base::text::join;
use dabble_base::time::{parse_utc, python_text};
use dabble_sql::{Dialect, translate_type, type_name};

use super::Build;
use super::csv_types::{self, CsvShape, CsvType};
use crate::manifest::config::Key;
use crate::sql::quote;
use crate::translated::diagnose_refusal;

const CELLS: &str = "dbt_seed_cells";

impl Build<'_> {
    /// DuckDB reads the cells into a temporary table, and the warehouse's own INSERT and casts take them from there.
    pub(super) fn load_through_cells(&self, shape: &CsvShape, delimiter: u8) -> Result<String> {
        let is_declared = |name: &String| self.node.config[Key::ColumnTypes].get(name).is_some();
        let columns = shape.names.iter().zip(&shape.types);
        let types: Vec<_> = columns.map(|(name, kind)| if is_declared(name) { CsvType::Text } else { *kind }).collect();
        let cell_names: Vec<_> = (1..=types.len()).map(|number| format!("cell_{number}")).collect();
        let stored = self.adapter.columns(&self.this)?;
        let mut definitions = Vec::new();
        let mut values = Vec::new();
        for ((name, kind), cell) in shape.names.iter().zip(&types).zip(&cell_names) {
            // An existing column may be wider than the type that dbt would give it.
            let written = if *kind == CsvType::Integer { "bigint" } else { kind.sql(self.dialect) };
            let data_type = translate_type(written, self.dialect).map_err(diagnose_refusal)?;
            let column = stored.iter().find(|column| column.name.eq_ignore_ascii_case(name));
            // BigQuery's load job reads a time that has no seconds, and its cast does not.
            let time = column.filter(|own| self.dialect == Dialect::BigQuery && own.data_type.starts_with("TIMESTAMP"));
            definitions.push(format!("{} {}", quote(cell), time.map_or(&data_type, |own| &own.data_type)));
            let cell = self.dialect.quote(cell);
            values.push(match column {
                Some(column) if *kind == CsvType::Text && column.data_type != "VARCHAR" => {
                    format!("cast({cell} as {})", type_name(&column.data_type, self.dialect))
                }
                _ => cell,
            });
        }
        let read = format!(
            "create or replace temp table {CELLS} ({});\ncopy {CELLS} from '{CELLS}.csv' \
             (format csv, header false, auto_detect false, delimiter ',', quote '\"', escape '\"', new_line '\\n')",
            definitions.join(", ")
        );
        let file = self.clean_file(&types, delimiter)?;
        self.adapter.with_file(&format!("{CELLS}.csv"), &file, || self.adapter.execute_duckdb(&read))?;
        let names = join(shape.names.iter().map(|name| self.seed_column(name)), ", ");
        let insert = format!("insert into {} ({names})\nselect {} from {CELLS}", self.this, values.join(", "));
        self.adapter.execute(&insert)?;
        self.adapter.execute_duckdb(&format!("drop table {CELLS}"))?;
        Ok(insert)
    }

    /// The rows as dbt understood them, so that `$1,200` is a number. Only BigQuery is sent the file as it is.
    fn clean_file(&self, types: &[CsvType], delimiter: u8) -> Result<Vec<u8>> {
        let mut writer = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer(Vec::new());
        for record in csv_types::data_rows(&self.node.file, delimiter)? {
            if record.is_empty() && self.dialect == Dialect::BigQuery {
                continue;
            }
            let cells = types.iter().enumerate().map(|(index, kind)| match record.get(index).unwrap_or_default() {
                cell if self.dialect == Dialect::BigQuery => cell.into(),
                // Snowflake drops an offset from UTC, as DuckDB does, and the others apply it.
                cell if *kind == CsvType::Timestamp
                    && self.dialect != Dialect::Snowflake
                    && let Some(time) = parse_utc(cell.trim()) =>
                {
                    python_text(time)
                }
                cell => kind.value_of(cell).unwrap_or_default(),
            });
            writer.write_record(cells.collect::<Vec<String>>()).map_err(csv_types::unreadable)?;
        }
        writer.into_inner().map_err(|error| -> Diagnostic { csv_types::unreadable(error.into_error().into()) })
    }
}
