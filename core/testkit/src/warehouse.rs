//! Native DuckDB as the engine's warehouse.

use std::collections::HashMap;
use std::fs;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use dabble_base::lock::Locked;
use dabble_engine::connection::{ClockType, NewConnection};
use dabble_engine::session::Moment;
use dabble_engine::sql::literal;
use dabble_engine::warehouse::{PythonRun, QueryColumn, QueryResult, Warehouse};
use dabble_native_duckdb::{Connection, Database};
use dabble_sql::{Dialect, statements};
use tempfile::TempDir;

/// As in a browser: one thread, so that rows come in one order, and no downloads.
const SETTINGS: &str = "set threads = 1; set autoinstall_known_extensions = false";

/// A clone is another handle on the same database and connection.
#[derive(Clone)]
pub struct NativeWarehouse(Arc<Mutex<State>>);

struct State {
    connection: Option<Connection>,
    database: Database,
    /// Where SQL finds a file by its path.
    folder: TempDir,
    /// The earlier content of each file that the engine has registered.
    replaced: HashMap<String, Vec<u8>>,
    moment: Moment,
    connections_in_step: u32,
    has_connected: bool,
    opened_at: Instant,
}

impl NativeWarehouse {
    pub fn open(moment: Moment) -> Result<Self, String> {
        let database = Database::open()?;
        database.connect()?.run(SETTINGS)?;
        let state = State {
            connection: None,
            database,
            folder: TempDir::new().map_err(|error| error.to_string())?,
            replaced: HashMap::new(),
            moment,
            connections_in_step: 0,
            has_connected: false,
            opened_at: Instant::now(),
        };
        Ok(Self(Arc::new(state.into())))
    }

    /// Drops the last step's connection, with its temporary tables, its settings and any open transaction.
    pub fn begin_step(&self, moment: Moment) {
        let mut state = self.0.locked();
        state.connection = None;
        state.moment = moment;
        state.connections_in_step = 0;
    }

    /// Lets SQL read a file of the project by its path. `None` deletes.
    pub fn write_file(&self, path: &str, bytes: Option<&[u8]>) -> Result<(), String> {
        let path = self.0.locked().folder.path().join(path);
        let done = match bytes {
            Some(bytes) => path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes)),
            None if path.exists() => fs::remove_file(&path),
            None => Ok(()),
        };
        done.map_err(|error| format!("{}: {error}", path.display()))
    }

    fn on_connection<T>(&self, work: impl FnOnce(&Connection) -> Result<T, String>) -> Result<T, String> {
        work(self.0.locked().connection.as_ref().ok_or("The warehouse was used before connect()")?)
    }

    fn fetch(&self, sql: &str) -> Result<QueryResult, String> {
        let found = self.on_connection(|connection| connection.run(sql)?.into_text())?;
        let column = |(name, data_type): (String, &str)| QueryColumn { name, data_type: data_type.into() };
        Ok(QueryResult { columns: found.columns.into_iter().map(column).collect(), rows: found.rows })
    }

    /// `None` if DuckDB refuses the statement as a query. It has then run nothing, and a transaction is still usable.
    fn columns_of(&self, statement: &str) -> Option<Vec<QueryColumn>> {
        let as_subquery = self.fetch(&format!("describe from ({statement}\n)")).ok()?;
        // A subquery renames columns that share a name, but SHOW and SUMMARIZE can be described in no other way.
        let described = self.fetch(&format!("describe {statement}")).unwrap_or(as_subquery);
        let column = |row: Vec<Option<String>>| {
            let mut cells = row.into_iter().flatten();
            Some(QueryColumn { name: cells.next()?, data_type: cells.next()? })
        };
        described.rows.into_iter().map(column).collect()
    }
}

impl Warehouse for NativeWarehouse {
    fn connect(&self, database: &str) -> Result<(), String> {
        let mut state = self.0.locked();
        state.connection = None;
        let wanted = NewConnection {
            database,
            moment: state.moment,
            clock_type: ClockType::Timestamptz,
            earlier_in_step: state.connections_in_step,
            is_first: !state.has_connected,
        };
        let connection = state.database.connect()?;
        let folder = literal(&state.folder.path().to_string_lossy());
        connection.run(&format!("{}; set file_search_path = {folder}", wanted.set_up_sql()))?;
        state.connection = Some(connection);
        state.connections_in_step += 1;
        state.has_connected = true;
        Ok(())
    }

    fn execute(&self, sql: &str) -> Result<(), String> {
        self.on_connection(|connection| connection.run(sql).map(|_| ()))
    }

    fn query(&self, sql: &str) -> Result<QueryResult, String> {
        let Some(last) = statements(sql, Dialect::DuckDb).pop() else { return self.fetch(sql) };
        self.execute(&sql[..last.range.start])?;
        let statement = &sql[last.range];
        let Some(columns) = self.columns_of(statement) else { return self.fetch(statement) };
        let rows = self.fetch(&format!("select columns(*)::varchar from ({statement}\n)"))?.rows;
        Ok(QueryResult { columns, rows })
    }

    fn scalars(&self, sql: &str) -> Result<Vec<Option<String>>, String> {
        Ok(self.fetch(sql)?.rows.concat())
    }

    fn register_file(&self, name: &str, bytes: &[u8]) -> Result<(), String> {
        let path = self.0.locked().folder.path().join(name);
        if let Ok(earlier) = fs::read(path) {
            self.0.locked().replaced.insert(name.into(), earlier);
        }
        self.write_file(name, Some(bytes))
    }

    fn drop_file(&self, name: &str) -> Result<(), String> {
        let earlier = self.0.locked().replaced.remove(name);
        self.write_file(name, earlier.as_deref())
    }

    fn elapsed(&self) -> f64 {
        self.0.locked().opened_at.elapsed().as_secs_f64() * 1000.0
    }

    fn awaits_python(&self) -> bool {
        false
    }

    fn run_python(&self, _code: &str, _path: &str) -> Result<PythonRun, String> {
        Err("The native test kit has no Python. Test Python models through the npm package.".into())
    }
}
