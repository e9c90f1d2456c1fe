//! The database, as the host provides it. Every call is synchronous, since Jinja queries in mid-render.

/// Errors are DuckDB's own messages.
pub trait Warehouse: Send + Sync {
    /// Replaces the connection with a new one whose default catalog is `database`.
    fn connect(&self, database: &str) -> Result<(), String>;
    fn execute(&self, sql: &str) -> Result<(), String>;
    /// The result of the last statement.
    fn query(&self, sql: &str) -> Result<QueryResult, String>;
    /// The rows of a single SELECT of one text column, at the cost of one round trip.
    fn scalars(&self, sql: &str) -> Result<Vec<Option<String>>, String>;
    fn register_file(&self, name: &str, bytes: &[u8]) -> Result<(), String>;
    fn drop_file(&self, name: &str) -> Result<(), String>;
    /// Milliseconds on a steady clock, for timings that change no result.
    fn elapsed(&self) -> f64;
    /// Whether the host must still load Python, or decide not to load it.
    fn awaits_python(&self) -> bool;
    /// Runs a compiled Python model, whose session is the open connection. An error says why there is no Python.
    fn run_python(&self, code: &str, path: &str) -> Result<PythonRun, String>;
}

pub struct PythonRun {
    /// What the model printed.
    pub output: String,
    pub ending: PythonEnding,
}

pub enum PythonEnding {
    Returned { query: String },
    Raised { message: String, hint: Option<String>, line: Option<usize> },
}

/// Values are DuckDB's casts to VARCHAR; types are as DESCRIBE gives them.
#[derive(Clone, Debug, Default)]
pub struct QueryResult {
    pub columns: Vec<QueryColumn>,
    pub rows: Vec<Vec<Option<String>>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct QueryColumn {
    pub name: String,
    pub data_type: String,
}
