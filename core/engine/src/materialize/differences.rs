//! How dbt's adapters differ in building a node, as one table.

use dabble_sql::Dialect;

pub struct Differences {
    /// Whether a relation is built under another name and swapped in. If not, it is made by CREATE OR REPLACE.
    pub swaps: bool,
    /// Whether `dbt clone` copies a table. If not, it makes a view of it.
    pub clones_tables: bool,
    pub strategies: &'static [&'static str],
    /// The adapter's own macros behind its strategies, whose work Dabble does in Rust.
    pub strategy_macros: &'static [&'static str],
    pub longest_name: Option<usize>,
    /// The type that a value is cast to, to hash it.
    pub text_type: &'static str,
    /// Whether each `dbt seed` makes the table anew. If not, only `--full-refresh` does.
    pub recreates_seeds: bool,
    /// The kinds of constraint that reject rows.
    pub enforced: &'static [&'static str],
    /// The kinds of constraint that the warehouse stores, and does not check.
    pub unenforced: &'static [&'static str],
    /// The adapter's configs that change no row, and so do nothing in Dabble. Spaces separate them.
    pub idle_configs: &'static str,
    /// The same, for those that matter only to a strategy that replaces partitions.
    pub partition_configs: &'static str,
    /// The adapter's materializations that Dabble lacks.
    pub lacking: &'static [&'static str],
    /// What runs its Python models, where that is not DuckDB.
    pub python_runtime: Option<&'static str>,
}

const DUCKDB: Differences = Differences {
    swaps: true,
    clones_tables: false,
    strategies: &["append", "delete+insert", "merge", "microbatch"],
    strategy_macros: &["duckdb__dispatch_temporary_relation"],
    longest_name: None,
    text_type: "varchar",
    recreates_seeds: false,
    enforced: &["not_null", "check", "unique", "primary_key", "foreign_key"],
    unenforced: &[],
    idle_configs: "",
    partition_configs: "",
    lacking: &["external", "materialized_view"],
    python_runtime: None,
};

const POSTGRES: Differences = Differences { longest_name: Some(63), idle_configs: "unlogged", lacking: &[], ..DUCKDB };

const SNOWFLAKE: Differences = Differences {
    swaps: false,
    clones_tables: true,
    strategies: &["merge", "append", "delete+insert", "insert_overwrite", "microbatch"],
    strategy_macros: &["insert_overwrite_get_sql"],
    enforced: &["not_null"],
    unenforced: &["unique", "primary_key", "foreign_key"],
    idle_configs: "automatic_clustering change_tracking cluster_by copy_grants external_volume query_tag refresh_mode \
        row_access_policy secure snowflake_warehouse table_format table_tag target_lag tmp_relation_type transient",
    lacking: &["interactive_table"],
    python_runtime: Some("Snowpark"),
    ..DUCKDB
};

const BIGQUERY: Differences = Differences {
    swaps: false,
    clones_tables: true,
    strategies: &["merge", "insert_overwrite", "microbatch"],
    strategy_macros: &[
        "bq_create_table_as",
        "bq_dynamic_insert_overwrite_sql",
        "bq_generate_incremental_build_sql",
        "bq_generate_incremental_insert_overwrite_build_sql",
        "bq_generate_incremental_merge_build_sql",
        "bq_generate_microbatch_build_sql",
        "bq_insert_overwrite_sql",
        "bq_static_insert_overwrite_sql",
        "dbt_bigquery_validate_get_incremental_strategy",
        "declare_dbt_max_partition",
    ],
    text_type: "string",
    recreates_seeds: true,
    enforced: &["not_null"],
    unenforced: &["primary_key", "foreign_key"],
    idle_configs: "cluster_by enable_refresh grant_access_to hours_to_expiration kms_key_name labels max_staleness \
        partition_expiration_days refresh_interval_minutes require_partition_filter table_format",
    partition_configs: "partition_by",
    lacking: &["copy"],
    python_runtime: Some("PySpark or BigFrames"),
    ..DUCKDB
};

const DATABRICKS: Differences = Differences {
    swaps: false,
    clones_tables: true,
    strategies: &["merge", "append", "delete+insert", "insert_overwrite", "replace_where", "microbatch"],
    strategy_macros: &[
        "get_delete_insert_sql",
        "get_insert_into_sql",
        "get_insert_overwrite_sql",
        "get_merge_insert",
        "get_merge_update_set",
        "get_replace_where_sql",
    ],
    text_type: "string",
    recreates_seeds: true,
    enforced: &["not_null", "check"],
    unenforced: &["primary_key", "foreign_key"],
    idle_configs: "auto_liquid_cluster buckets clustered_by databricks_compute databricks_tags file_format \
        location_root row_filter schedule table_format tblproperties zorder",
    partition_configs: "partition_by liquid_clustered_by",
    lacking: &["streaming_table", "metric_view"],
    python_runtime: Some("PySpark"),
    ..DUCKDB
};

impl Differences {
    pub fn of(dialect: Dialect) -> &'static Self {
        match dialect {
            Dialect::DuckDb => &DUCKDB,
            Dialect::Snowflake => &SNOWFLAKE,
            Dialect::BigQuery => &BIGQUERY,
            Dialect::Postgres => &POSTGRES,
            Dialect::Databricks => &DATABRICKS,
        }
    }
}
