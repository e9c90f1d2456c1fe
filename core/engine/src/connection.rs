//! The SQL that prepares a new connection as dbt would have it: in the profile's database, and with the step's clock
//! and random seed.

use dabble_base::time::python_text;

use crate::adapter::attach_sql;
use crate::session::Moment;
use crate::sql::quote;

/// The SQL type of `now()`. Without DuckDB's ICU extension, date arithmetic works only on a TIMESTAMP.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClockType {
    Timestamp,
    Timestamptz,
}

pub struct NewConnection<'a> {
    pub database: &'a str,
    pub moment: Moment,
    pub clock_type: ClockType,
    /// How many connections the step has opened before this one.
    pub earlier_in_step: u32,
    /// Whether it is the warehouse's first connection of all.
    pub is_first: bool,
}

/// These functions count every query, including previews, so a replay would get different numbers from them.
const COUNTERS: [&str; 4] = ["txid_current", "current_transaction_id", "current_query_id", "current_connection_id"];

impl NewConnection<'_> {
    pub fn set_up_sql(&self) -> String {
        let mut statements = vec![attach_sql(self.database), format!("use {}", quote(self.database))];
        // dbt-duckdb has no database named memory beside the profile's.
        if self.is_first && !self.database.eq_ignore_ascii_case("memory") {
            statements.push("detach database if exists memory".into());
        }
        if self.is_first && self.clock_type == ClockType::Timestamptz {
            statements.push("load icu; set global TimeZone = 'UTC'".into());
        }
        // Temporary macros hide DuckDB's own functions of these names, inside views too.
        let counters = COUNTERS.map(|name| (name, format!("{}::ubigint", self.seed())));
        let values = self.clock_values().into_iter().chain(counters);
        statements.extend(values.map(|(name, value)| format!("create temp macro {name}() as {value}")));
        // setseed takes a number from -1 to 1.
        statements.push(format!("select setseed({})", f64::from(self.seed()) / 2_f64.powi(32)));
        statements.join(";")
    }

    /// Each connection of a step gets different random numbers. Do not change this formula: stored scenarios depend on
    /// it.
    fn seed(&self) -> u32 {
        self.moment.seed.wrapping_add(self.earlier_in_step.wrapping_mul(0x9e37_79b1))
    }

    fn clock_values(&self) -> [(&'static str, String); 8] {
        let now = python_text(self.moment.now);
        let (date, time) = now.split_once(' ').unwrap_or_default();
        let instant = match self.clock_type {
            ClockType::Timestamp => format!("timestamp '{now}'"),
            ClockType::Timestamptz => format!("timestamptz '{now}+00'"),
        };
        [
            ("now", instant.clone()),
            ("get_current_timestamp", instant.clone()),
            ("transaction_timestamp", instant),
            ("current_localtimestamp", format!("timestamp '{now}'")),
            ("get_current_time", format!("timetz '{time}+00'")),
            ("current_localtime", format!("time '{time}'")),
            ("current_date", format!("date '{date}'")),
            ("today", format!("date '{date}'")),
        ]
    }
}
