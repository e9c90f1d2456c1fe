//! `alter` for tables and views.

use super::failing_if_any;
use super::reader::Reader;
use crate::translate::Result;
use crate::translate::from::table_sql;
use crate::translate::text::{join, quote};

/// Changes to a table that leave its columns and rows as they are.
const WITHOUT_EFFECT: [&str; 20] = [
    "set",
    "unset",
    "reset",
    "owner to",
    "cluster by",
    "cluster on",
    "drop clustering key",
    "suspend",
    "resume",
    "refresh",
    "recluster",
    "enable",
    "disable",
    "replica identity",
    "add row access policy",
    "drop row access policy",
    "drop all row access policies",
    "add search optimization",
    "drop constraint",
    "drop primary key",
];

impl Reader<'_, '_, '_> {
    pub(super) fn alter(&mut self) -> Result<String> {
        if self.takes("session") {
            return self.alter_session();
        }
        let Some(kind) = self.relation_kind() else {
            let is_namespace = self.takes_any(&["schema", "database"]).is_some() && {
                self.skip_until(&["set", "unset", "owner"]);
                !self.is_at_end()
            };
            return if is_namespace { self.without_effect("alter schema") } else { self.other_object("alter") };
        };
        let may_be_missing = !self.if_exists().is_empty();
        self.takes("only");
        let path = self.path()?;
        let table = match self.translator.named_table(path.clone(), None) {
            Err(_) if may_be_missing => {
                self.skip_until(&[]);
                return Ok(String::new());
            }
            table => table?,
        };
        let from = table.sql.clone();
        self.translator.add_to_scope(table);
        let name = table_sql(&path);
        if self.takes("rename to") {
            let new = self.sibling(&path)?;
            // Postgres says `alter table` for a view too.
            let is_view =
                self.translator.ask(&format!("select null::text from {name} where rowid is null limit 0")).is_err();
            return Ok(format!(
                "alter {} {name} rename to {}",
                if is_view { "view" } else { "table" },
                quote(&new[new.len() - 1])
            ));
        }
        if self.takes("swap with") {
            let other = self.sibling(&path)?;
            let spare = [&path[..path.len() - 1], &["_swapped".into()]].concat();
            let steps = [(&path, &spare), (&other, &path), (&spare, &other)];
            let rename = |(from, to): (&Vec<String>, &Vec<String>)| {
                format!("alter table {} rename to {}", table_sql(from), quote(&to[to.len() - 1]))
            };
            return Ok(join(steps.map(rename), ";\n"));
        }
        if let Some(words) = self.takes_any(&WITHOUT_EFFECT) {
            return self.without_effect(&format!("alter {kind} … {words}"));
        }
        let mut verb = "";
        let changes = self.list(|reader| {
            // Snowflake writes the verb once for several columns.
            verb = reader.takes_any(&["add", "drop", "rename", "alter", "modify", "change"]).unwrap_or(verb);
            reader.change(verb, &name, &from)
        })?;
        Ok(changes.concat())
    }

    /// The path of another relation in the same schema.
    fn sibling(&mut self, path: &[String]) -> Result<Vec<String>> {
        let mut new = self.path()?;
        let name = new.pop().unwrap_or_default();
        let schema = &path[..path.len() - 1];
        if new.iter().rev().zip(schema.iter().rev()).any(|(a, b)| !a.eq_ignore_ascii_case(b)) {
            return Err(self.translator.unsupported("moving a table to another schema"));
        }
        Ok([schema, &[name]].concat())
    }

    /// Statements that each end with a semicolon.
    fn change(&mut self, verb: &str, table: &str, from: &str) -> Result<String> {
        if verb == "add" && self.sees_any(&["constraint", "primary key", "foreign key", "unique", "check"]) {
            let check = self.constraint()?.and_then(|constraint| Some(constraint.strip_prefix("check ")?.to_owned()));
            self.skip_until(&[","]);
            self.translator.note =
                Some("A constraint that is added to a table does not check later rows in Dabble.".into());
            let broken = |test| {
                failing_if_any(
                    &format!("select 1 from {from} where not {test}"),
                    "A row violates the new check constraint",
                )
            };
            return Ok(check.map(broken).unwrap_or_default());
        }
        self.takes_any(&["columns", "column"]);
        let condition = self.takes_any(&["if not exists", "if exists"]).unwrap_or_default();
        let one = |reader: &mut Self| {
            reader.takes("column");
            let change = reader.column_change(verb, condition)?;
            Ok(change.map_or(String::new(), |change| format!("alter table {table} {change};\n")))
        };
        if self.sees("(") { Ok(self.bracketed_list(one)?.concat()) } else { one(self) }
    }

    fn column_change(&mut self, verb: &str, condition: &str) -> Result<Option<String>> {
        if verb == "add" {
            let definition = self.definition()?;
            let own = definition
                .own
                .filter(|_| !definition.counts_up)
                .ok_or_else(|| self.translator.unsupported("this new column"))?;
            return Ok(Some(format!("add column {condition} {} {own}{}", quote(&definition.name), definition.rest)));
        }
        let name = self.name()?;
        let column = quote(&name);
        let change = match verb {
            "drop" => {
                self.takes_any(&["cascade", "restrict"]);
                format!("drop column {condition} {column}")
            }
            "rename" => {
                self.expect("to")?;
                format!("rename column {column} to {}", quote(&self.name()?))
            }
            "" => return Err(self.unexpected()),
            _ if let Some(words) = self.takes_any(&["set not null", "drop not null", "drop default"]) => {
                format!("alter column {column} {words}")
            }
            _ if self.takes("set default") => format!("alter column {column} set default {}", self.value()?),
            _ if self.takes_any(&["set data type", "type"]).is_none()
                && self.sees_any(&["set", "unset", "comment"]) =>
            {
                let words = self.next_words(1);
                self.skip_until(&[",", ")"]);
                self.note_no_effect(&format!("alter column … {words}"));
                return Ok(None);
            }
            _ => {
                let own = self.data_type()?;
                let columns = self.translator.scope().columns.clone();
                let old = self
                    .translator
                    .only_column(&columns, &name)?
                    .ok_or_else(|| self.translator.missing_column(&name, &name, &[]))?;
                // DuckDB knows the column here only by its bare name.
                let old = self.translator.name_like(&column, &old);
                self.translator.scope().columns = vec![crate::translate::scope::Column::new(name, old.clone())];
                let value = if self.takes("using") { self.value()? } else { old };
                self.translator.scope().columns = columns;
                format!("alter column {column} type {own} using {}", self.translator.cast(&value, &own)?)
            }
        };
        Ok(Some(change))
    }
}
