//! Transactions, settings and variables.

use super::reader::Reader;
use crate::Dialect;
use crate::translate::from::path_sql;
use crate::translate::text::{join, literal, quote};
use crate::translate::{Result, Translator, Type, Value};

/// A setting whose name has one of these may change what a query gives, so it is never ignored.
const CHANGES_RESULTS: [&str; 19] = [
    "week",
    "format",
    "style",
    "timestamp",
    "ansi",
    "legacy",
    "case",
    "null_order",
    "century",
    "error_on",
    "nondeterministic",
    "float_digits",
    "conforming",
    "bytea",
    "rounding",
    "collation",
    "strict",
    "rows_per_resultset",
    "overwritemode",
];

impl Translator<'_> {
    /// A session variable, if it has been declared or set.
    pub fn variable(&mut self, name: &str) -> Result<Option<Value>> {
        let sql = format!("getvariable({})", literal(&name.to_lowercase()));
        let own = Type::parse(&self.ask(&format!("select typeof({sql})"))?.concat());
        Ok((own != Type::Null).then(|| self.name(sql, own)))
    }
}

fn set_variable(name: &str, value: impl std::fmt::Display) -> String {
    format!("set variable {} = {value}", quote(&name.to_lowercase()))
}

impl Reader<'_, '_, '_> {
    /// The warehouses let a transaction be begun twice or ended when there is none, and DuckDB does not.
    pub(super) fn transaction(&mut self, verb: &str) -> Result<String> {
        self.takes_any(&["transaction", "work"]);
        if !self.is_at_end() && !self.sees_any(&["isolation", "name", "read"]) {
            return Err(self
                .translator
                .unsupported(format!("`{verb} {}`, or any script with blocks", self.next_words(1))));
        }
        self.skip_until(&[]);
        let number = || self.translator.ask("select system.main.txid_current()::text");
        let is_open = number()? == number()?;
        Ok(match (verb, is_open) {
            ("begin" | "start", false) => "begin",
            ("commit" | "end", true) => "commit",
            ("rollback" | "abort", true) => "rollback",
            _ => "",
        }
        .into())
    }

    pub(super) fn use_namespace(&mut self) -> Result<String> {
        if let Some(words) = self.takes_any(&["warehouse", "role", "secondary roles"]) {
            return self.without_effect(&format!("use {words}"));
        }
        let is_catalog = self.takes_any(&["database", "catalog", "schema"]) == Some("catalog");
        Ok(format!("use {}", path_sql(&self.path()?, if is_catalog { 1 } else { 2 })))
    }

    pub(super) fn alter_session(&mut self) -> Result<String> {
        if !self.takes("set") {
            return self.without_effect("alter session unset");
        }
        let mut sql = Vec::new();
        while !self.is_at_end() {
            let name = self.ident()?.value;
            self.expect("=")?;
            let start = self.offset();
            self.skip();
            let written = self.translator.source[start..self.offset()].trim();
            sql.extend(self.setting(&name, written)?);
            self.takes(",");
        }
        Ok(sql.join(";\n"))
    }

    /// DuckDB's statement for a setting, if it has an effect.
    fn setting(&mut self, name: &str, written: &str) -> Result<Option<String>> {
        let name = name.to_lowercase();
        let value = written.trim_matches(['\'', '"']);
        if name.replace(['_', ' '], "").ends_with("timezone") {
            let is_utc = ["utc", "etc/utc", "local"].contains(&value.to_lowercase().as_str());
            if self.translator.dialect == Dialect::Databricks && !is_utc {
                return Err(self.translator.unsupported("a session time zone other than UTC on Databricks"));
            }
            let value = if is_utc { "UTC" } else { value };
            return Ok(Some(format!("set session TimeZone = {}", literal(value))));
        }
        if name == "search_path" {
            let schemas = written.split(',').map(|schema| quote(schema.trim().trim_matches(['\'', '"'])));
            return Ok(Some(format!("set search_path = {}", literal(&join(schemas, ",")))));
        }
        let is_default = (name.ends_with("ansi.enabled") || name == "ansi_mode") && value.eq_ignore_ascii_case("true");
        if !is_default && CHANGES_RESULTS.iter().any(|part| name.contains(part)) {
            return Err(self
                .translator
                .unsupported(format!("the setting {name}, which changes the results of queries")));
        }
        self.note_no_effect(&format!("set {name}"));
        Ok(None)
    }

    pub(super) fn set(&mut self) -> Result<String> {
        let is_variable = match self.translator.dialect {
            Dialect::Snowflake => true,
            Dialect::BigQuery => !self.translator.source[self.offset()..].starts_with('@'),
            _ => self.takes_any(&["variable", "var"]).is_some(),
        };
        if is_variable {
            return self.set_variables();
        }
        self.takes_any(&["session", "local"]);
        let name = if self.takes("time zone") { "timezone".into() } else { self.skip_until(&["=", "to"]) };
        self.takes_any(&["=", "to"]);
        let written = self.skip_until(&[]);
        Ok(self.setting(&name, &written)?.unwrap_or_default())
    }

    fn set_variables(&mut self) -> Result<String> {
        let is_row = self.sees("(");
        let names = if is_row { self.bracketed_list(Self::name)? } else { vec![self.name()?] };
        self.expect("=")?;
        let values = match (is_row, self.sees_query()) {
            (false, _) => vec![self.value()?],
            (true, false) => self.bracketed_list(Self::value)?,
            (true, true) => {
                let rows = self.query()?;
                let (from, columns) = self.translator.read(&rows, "row");
                let mut values = Vec::new();
                for column in columns {
                    let own = self.translator.type_of(&column.value);
                    values.push(self.translator.subquery(format!("(select {} from {from})", column.value), own));
                }
                values
            }
        };
        if values.len() != names.len() {
            return Err(self.translator.invalid(format!(
                "{} values are given for {} variables.",
                values.len(),
                names.len()
            )));
        }
        let mut sql = Vec::new();
        for (name, mut value) in names.iter().zip(values) {
            // A declared variable keeps its type.
            if self.translator.dialect != Dialect::Snowflake {
                let old = self.translator.variable(name)?;
                let old =
                    old.ok_or_else(|| self.translator.invalid(format!("The variable {name} has not been declared.")))?;
                let own = self.translator.type_of(&old);
                value = self.translator.cast(&value, &own)?;
            }
            sql.push(set_variable(name, value));
        }
        Ok(sql.join(";\n"))
    }

    pub(super) fn unset(&mut self, verb: &str) -> Result<String> {
        if verb == "unset" {
            let names = if self.sees("(") { self.bracketed_list(Self::name)? } else { vec![self.name()?] };
            return Ok(join(names.iter().map(|name| set_variable(name, "null")), ";\n"));
        }
        let name = self.skip_until(&[]).to_lowercase().replace(' ', "");
        match name.as_str() {
            "timezone" | "search_path" => Ok(format!("reset session {name}")),
            _ => self.without_effect("reset"),
        }
    }

    pub(super) fn declare(&mut self) -> Result<String> {
        if !matches!(self.translator.dialect, Dialect::BigQuery | Dialect::Databricks) {
            return Err(self.translator.unsupported("the statement `declare`"));
        }
        self.takes("or replace");
        self.takes_any(&["variable", "var"]);
        let names = self.list(Self::name)?;
        let own = if self.sees_any(&["default", "="]) { Type::Null } else { self.data_type()? };
        let value =
            if self.takes_any(&["default", "="]).is_some() { self.value()? } else { self.translator.null(Type::Null) };
        let value = self.translator.cast(&value, &own)?;
        Ok(join(names.iter().map(|name| set_variable(name, &value)), ";\n"))
    }
}
