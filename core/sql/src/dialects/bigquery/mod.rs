//! BigQuery's SQL.

pub mod grammar;
