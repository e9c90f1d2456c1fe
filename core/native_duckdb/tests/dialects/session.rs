//! A warehouse's script, translated and run on a database of its own.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex};

use dabble_native_duckdb::{Connection, Database};
use dabble_sql::{Dialect, RefusalKind, read_script, translate};

pub type Rows = Vec<Vec<Option<String>>>;

#[derive(Debug)]
pub enum Failure {
    /// Dabble does not understand the SQL.
    Refused(String),
    /// It gave an error, as a warehouse might.
    Failed(String),
}

pub struct Session {
    connection: Connection,
    catalog: String,
    dialect: Dialect,
    pub translations: Vec<String>,
}

impl dabble_sql::Database for Session {
    fn texts(&self, select: &str) -> Result<Vec<Option<String>>, String> {
        Ok(self.connection.run(select)?.into_text()?.rows.concat())
    }

    fn checks_types(&self) -> bool {
        true
    }
}

impl Session {
    /// Opening DuckDB takes longer than most cases do, so they share it, with a catalog each.
    pub fn open(dialect: Dialect) -> Self {
        static DATABASE: LazyLock<Mutex<Database>> = LazyLock::new(|| Database::open().expect("DuckDB opens").into());
        static OPENED: AtomicUsize = AtomicUsize::new(0);
        let connection = DATABASE.lock().expect("no test panics with the lock").connect().expect("DuckDB connects");
        let catalog = format!("case_{}", OPENED.fetch_add(1, Ordering::Relaxed));
        let settings = "set threads = 1; set autoinstall_known_extensions = false; set TimeZone = 'UTC'";
        connection
            .run(&format!("{settings}; attach ':memory:' as {catalog}; use {catalog}"))
            .expect("DuckDB is set up");
        Self { connection, catalog, dialect, translations: Vec::new() }
    }

    /// The rows of the last statement, which must be a query. They are stored first, as a model's are.
    pub fn run(&mut self, script: &str) -> Result<Rows, Failure> {
        let mut all = read_script(script, self.dialect).peekable();
        while let Some(statement) = all.next() {
            let text = statement.text;
            let translation = translate(statement, self).map_err(|refusal| {
                let place: String = text[refusal.offset..].chars().take(40).collect();
                let message = format!("{} At `{place}`", refusal.message);
                if refusal.kind == RefusalKind::Unsupported { Failure::Refused(message) } else { failure(message) }
            })?;
            let sql = translation.sql;
            self.translations.push(sql.clone());
            let sql = if all.peek().is_none() { format!("create temp table last_rows as {sql}") } else { sql };
            self.connection.run(&sql).map_err(failure)?;
        }
        let rows = self.connection.run("select columns(*)::varchar from last_rows").and_then(|rows| rows.into_text());
        Ok(rows.map_err(failure)?.rows)
    }
}

fn failure(message: String) -> Failure {
    let is_our_fault =
        ["Parser Error", "Catalog Error: Scalar", "No function matches"].iter().any(|text| message.contains(text));
    if is_our_fault { Failure::Refused(message) } else { Failure::Failed(message) }
}

impl Drop for Session {
    fn drop(&mut self) {
        // A failed script may have left a transaction open.
        let _ = self.connection.run("rollback");
        let _ = self.connection.run(&format!("use memory; detach {}", self.catalog));
    }
}
