//! Databricks's SQL.

pub mod grammar;
