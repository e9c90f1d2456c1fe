//! What differs between the warehouses whose SQL is translated. docs/translator.md describes their tables.

pub mod bigquery;
pub mod databricks;
pub mod postgres;
pub mod shared;
pub mod snowflake;
