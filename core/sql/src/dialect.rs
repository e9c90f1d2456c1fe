//! The warehouses whose SQL Dabble reads.

use crate::brackets::Piece;
use crate::dialects::{bigquery, databricks, postgres, snowflake};
use crate::duckdb;
use crate::grammar::Steps;

/// The warehouse that a text was written for. As a string, it is the `type` in a profile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Dialect {
    #[default]
    DuckDb,
    Snowflake,
    BigQuery,
    Postgres,
    Databricks,
}

impl Dialect {
    /// All but DuckDB.
    pub const TRANSLATED: [Self; 4] = [Self::Snowflake, Self::BigQuery, Self::Postgres, Self::Databricks];

    /// The `type` in a profile, such as `bigquery`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The name for people, such as `BigQuery`.
    pub fn title(self) -> &'static str {
        match self {
            Self::DuckDb => "DuckDB",
            Self::Snowflake => "Snowflake",
            Self::BigQuery => "BigQuery",
            Self::Postgres => "Postgres",
            Self::Databricks => "Databricks",
        }
    }

    /// The name that the warehouse stores for a name that is written without quotes.
    pub fn fold(self, name: &str) -> String {
        match self {
            Self::Snowflake => name.to_uppercase(),
            Self::Postgres => name.to_ascii_lowercase(),
            Self::DuckDb | Self::BigQuery | Self::Databricks => name.into(),
        }
    }

    /// The name under which DuckDB holds one of the warehouse's databases. DuckDB reserves three names, and `main` is
    /// the usual catalog of Databricks, so those get a space at their end.
    pub fn database_in_duckdb(self, name: &str) -> String {
        let is_reserved = ["main", "system", "temp"].iter().any(|word| name.eq_ignore_ascii_case(word));
        if is_reserved && self != Self::DuckDb { format!("{name} ") } else { name.into() }
    }

    /// A name in the warehouse's own quotes.
    pub fn quote(self, name: &str) -> String {
        match self {
            Self::BigQuery => format!("`{}`", name.replace('\\', "\\\\").replace('`', "\\`")),
            Self::Databricks => format!("`{}`", name.replace('`', "``")),
            Self::DuckDb | Self::Snowflake | Self::Postgres => format!("\"{}\"", name.replace('"', "\"\"")),
        }
    }

    /// A text as a string in the warehouse's SQL.
    pub fn literal(self, text: &str) -> String {
        match self {
            Self::DuckDb | Self::Postgres => format!("'{}'", text.replace('\'', "''")),
            Self::Snowflake | Self::BigQuery | Self::Databricks => {
                format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'").replace('\n', "\\n"))
            }
        }
    }

    /// `steps` is how many expressions a parser may begin before it gives up.
    pub(crate) fn grammar(self, steps: usize) -> Box<dyn sqlparser::dialect::Dialect> {
        let steps = Steps::new(steps);
        match self {
            Self::DuckDb => Box::new(duckdb::Grammar(steps)),
            Self::Snowflake => Box::new(snowflake::grammar::Grammar(steps)),
            Self::BigQuery => Box::new(bigquery::grammar::Grammar(steps)),
            Self::Postgres => Box::new(postgres::grammar::Grammar(steps)),
            Self::Databricks => Box::new(databricks::grammar::Grammar(steps)),
        }
    }

    /// Puts syntax that the parser lacks into a form that it has.
    pub(crate) fn adapt(self, pieces: Vec<Piece>) -> Vec<Piece> {
        match self {
            Self::DuckDb => duckdb::adapt(pieces),
            Self::Snowflake => snowflake::grammar::adapt(pieces),
            Self::BigQuery => bigquery::grammar::adapt(pieces),
            Self::Postgres => postgres::grammar::adapt(pieces),
            Self::Databricks => databricks::grammar::adapt(pieces),
        }
    }
}
