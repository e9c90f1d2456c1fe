//! What differs between dbt's adapters, as one table. Their macros are in `core/macros`.

use dabble_sql::Dialect;

pub struct AdapterType {
    /// The names that dispatch tries, in order: the adapter's own, those that it builds on, and `default`.
    pub dispatch_order: &'static [&'static str],
    /// Whether it quotes the parts of a relation's name, unless the project says otherwise.
    pub quotes_names: bool,
}

const DUCKDB: AdapterType = AdapterType { dispatch_order: &["duckdb", "default"], quotes_names: true };

const SNOWFLAKE: AdapterType = AdapterType { dispatch_order: &["snowflake", "default"], quotes_names: false };

const BIGQUERY: AdapterType = AdapterType { dispatch_order: &["bigquery", "default"], quotes_names: true };

const POSTGRES: AdapterType = AdapterType { dispatch_order: &["postgres", "default"], quotes_names: true };

const DATABRICKS: AdapterType = AdapterType { dispatch_order: &["databricks", "spark", "default"], quotes_names: true };

impl AdapterType {
    pub fn of(dialect: Dialect) -> &'static Self {
        match dialect {
            Dialect::DuckDb => &DUCKDB,
            Dialect::Snowflake => &SNOWFLAKE,
            Dialect::BigQuery => &BIGQUERY,
            Dialect::Postgres => &POSTGRES,
            Dialect::Databricks => &DATABRICKS,
        }
    }

    /// The macros that may implement `name`, in the order in which dispatch tries them.
    pub fn implementations(&self, name: &str) -> impl Iterator<Item = String> {
        self.dispatch_order.iter().map(move |adapter| [adapter, "__", name].concat())
    }
}
