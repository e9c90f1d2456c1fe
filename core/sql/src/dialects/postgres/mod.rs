//! Postgres's SQL.

pub mod grammar;
