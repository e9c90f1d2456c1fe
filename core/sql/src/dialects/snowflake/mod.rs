//! Snowflake's SQL.

pub mod grammar;
