//! Statements: which ones run, which have no meaning in Dabble, and which are refused.

mod alter;
mod changes;
mod create;
mod functions;
mod materialized;
mod merge;
mod reader;
mod session;

use self::reader::Reader;
use super::from::{path_sql, table_sql};
use super::script::Lexemes;
use super::text::{join, literal};
use super::{Result, Translator};

/// These manage access, storage or caches, none of which Dabble has.
const WITHOUT_EFFECT: [&str; 14] = [
    "grant",
    "revoke",
    "deny",
    "analyze",
    "vacuum",
    "optimize",
    "cluster",
    "reindex",
    "msck",
    "cache",
    "uncache",
    "lock",
    "notify",
    "refresh table",
];

/// What can be made, changed and dropped without changing the rows of any query that Dabble runs.
const OBJECTS_WITHOUT_EFFECT: [&str; 25] = [
    "index",
    "search index",
    "vector index",
    "bloomfilter index",
    "statistics",
    "extension",
    "procedure",
    "role",
    "user",
    "group",
    "warehouse",
    "stage",
    "file format",
    "tag",
    "share",
    "pipe",
    "task",
    "masking policy",
    "row access policy",
    "policy",
    "resource monitor",
    "network policy",
    "default privileges",
    "volume",
    "publication",
];

impl Translator<'_> {
    pub(super) fn statement(&mut self, lexemes: Lexemes) -> Result<String> {
        self.parsing_lexemes(lexemes, |translator, parser| Reader { translator, parser }.statement())
    }
}

impl Reader<'_, '_, '_> {
    fn statement(&mut self) -> Result<String> {
        if self.sees_query() {
            return Ok(self.query()?.sql);
        }
        if let Some(verb) = self.takes_any(&WITHOUT_EFFECT) {
            return self.without_effect(verb);
        }
        self.translator.offset = self.offset();
        let start = self.next_words(2);
        let verb = self.next_words(1);
        self.skip();
        match verb.as_str() {
            "create" => self.create(),
            "drop" => self.drop(),
            "alter" => self.alter(),
            "comment" => self.comment(),
            "insert" => self.insert(),
            "update" => self.update(),
            "delete" => self.delete(),
            "truncate" => self.truncate(),
            "merge" => self.merge(),
            "refresh" => self.refresh(),
            "begin" | "start" | "commit" | "end" | "rollback" | "abort" => self.transaction(&verb),
            "use" => self.use_namespace(),
            "set" => self.set(),
            "unset" | "reset" => self.unset(&verb),
            "declare" => self.declare(),
            "describe" | "desc" if self.translator.dialect == crate::Dialect::Databricks => self.describe(),
            "" => Err(self.translator.invalid("A statement must start with a word such as `select`.")),
            _ => Err(self.translator.unsupported(format!("the statement `{start}`"))),
        }
    }

    /// The columns of a table. The rows that EXTENDED adds about its storage are left out.
    fn describe(&mut self) -> Result<String> {
        self.takes("table");
        if self.takes_any(&["extended", "formatted"]).is_some() {
            self.note_no_effect("extended");
        }
        let mut path = self.path()?;
        let columns = self.translator.stored_columns(&path)?;
        let mut types = Vec::new();
        for column in &columns {
            let own = self.translator.type_of(&column.value);
            types.push(literal(&self.translator.rules.type_name(&own)));
        }
        let mut part = |usual: &str| format!("lower({})", path.pop().map_or(usual.into(), |name| literal(&name)));
        let place = [part(""), part("current_schema()"), part("current_database()")].join(", ");
        Ok(format!(
            "select column_name as col_name, [{}][column_index] as data_type, comment from duckdb_columns() \
             where (lower(table_name), lower(schema_name), lower(database_name)) = ({place}) order by column_index",
            types.join(", ")
        ))
    }

    /// The rest of `create`, `alter` or `drop`, for what is not a table, a view, a schema or a function.
    fn other_object(&mut self, verb: &str) -> Result<String> {
        match self.takes_any(&OBJECTS_WITHOUT_EFFECT) {
            Some(object) => self.without_effect(&format!("{verb} {object}")),
            None => Err(self.translator.unsupported(format!("the statement `{verb} {}`", self.next_words(1)))),
        }
    }

    /// The words for a table or a view, and which of the two DuckDB has for it.
    fn relation_kind(&mut self) -> Option<&'static str> {
        let words = self.takes_any(&["table", "view", "materialized view", "dynamic table"])?;
        Some(match words {
            "table" | "view" => words,
            _ if crate::StoredQuery::is_view(self.translator.dialect) => "view",
            _ => "table",
        })
    }

    fn if_exists(&mut self) -> &'static str {
        if self.takes("if exists") { " if exists" } else { "" }
    }

    fn drop(&mut self) -> Result<String> {
        self.takes_any(&["temporary", "temp"]);
        if self.takes("function") {
            return self.drop_function();
        }
        let is_schema =
            self.takes("schema") || (self.translator.dialect == crate::Dialect::Databricks && self.takes("database"));
        let Some(kind) =
            (if is_schema { Some("schema") } else { self.relation_kind().or(self.takes_any(&["sequence"])) })
        else {
            return self.other_object("drop");
        };
        let if_exists = self.if_exists();
        let paths = self.list(Self::path)?;
        let written = self.takes_any(&["cascade", "restrict", "purge"]);
        let cascades =
            written == Some("cascade") || (written.is_none() && self.translator.dialect == crate::Dialect::Snowflake);
        let cascade = if cascades { " cascade" } else { "" };
        let name = |path| path_sql(path, if is_schema { 2 } else { 3 });
        Ok(join(paths.iter().map(|path| format!("drop {kind}{if_exists} {}{cascade}", name(path))), ";\n"))
    }

    fn comment(&mut self) -> Result<String> {
        self.if_exists();
        self.expect("on")?;
        // A materialized view's comment holds its query.
        let kind = if self.sees_any(&materialized::KINDS) { None } else { self.relation_kind() };
        let Some(kind) = kind.or(self.takes_any(&["column"])) else {
            return self.without_effect("comment on");
        };
        let name = table_sql(&self.path()?);
        self.expect("is")?;
        let text = self.value()?.text().map_or("null".into(), literal);
        Ok(format!("comment on {kind} {name} is {text}"))
    }
}

/// A statement that fails with `message` if `rows` gives any. It is no SELECT, whose result would hide that of the next.
fn failing_if_any(rows: &str, message: &str) -> String {
    format!("set variable _check = (select error({})::text from ({rows}) limit 1);\n", literal(message))
}
