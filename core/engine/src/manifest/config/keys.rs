//! The one declaration of each config. Checking, defaults, merging, typed reads and the editor's help come from it.
//!
//! An entry is a line of help, then `Key name: RustType = Schema;`. With a Rust type, `Config` gets a method of that
//! name. Entries stand in the order of dbt's own dictionaries, so add a new one with a default after the others.

use dabble_base::time::Grain;
use strum::VariantNames;

use super::Config;
use super::ResourceType::*;
use super::choices::*;
use super::merging::Merging::*;
use super::schema::Offer::{Columns, Words};
use super::schema::{FromConfig, Kinds, Schema, configs};
use super::types::Type::*;

// Kinds of node for which the editor offers a config.
const MOST: Kinds = &[Model, Seed, Snapshot, Source, Test, UnitTest, Analysis, Exposure];
const BUILT: Kinds = &[Model, Seed, Snapshot];
const PLACED: Kinds = &[Model, Seed, Snapshot, Test];

// Kinds of node that share defaults in dbt.
const BUILDABLE: Kinds = &[Model, Seed, Snapshot, Analysis, Operation, SqlOperation];
const EXECUTABLE: Kinds = &[Model, Seed, Snapshot, Analysis, Operation, SqlOperation, Test];
const CONFIGURED: Kinds = &[
    Model,
    Seed,
    Snapshot,
    Analysis,
    Operation,
    SqlOperation,
    Test,
    Source,
    UnitTest,
    Exposure,
    Metric,
    SemanticModel,
    SavedQuery,
];

const NO_FRESHNESS: &str = r#"{
    "warn_after": {"count": null, "period": null}, "error_after": {"count": null, "period": null}, "filter": null
}"#;
const NO_RENAMED_COLUMNS: &str = r#"{
    "dbt_valid_to": null, "dbt_valid_from": null, "dbt_scd_id": null, "dbt_updated_at": null, "dbt_is_deleted": null
}"#;

configs! {
    // Shared by most kinds of node.
    /// Whether it is part of the project
    Enabled enabled = Schema::new(Flag).on(MOST).defaults(&[(CONFIGURED, "true")]);
    /// The relation's name, in place of the node's
    Alias alias = Schema::new(Name).on(PLACED).defaults(&[(EXECUTABLE, "null")]);
    /// What generate_schema_name adds to the target's schema
    Schema schema = Schema::new(Name).on(PLACED)
        .defaults(&[(&[Test], r#""dbt_test__audit""#), (EXECUTABLE, "null"), (&[SavedQuery], "null")]);
    /// The database to build in
    Database database = Schema::new(Name).on(PLACED).defaults(&[(EXECUTABLE, "null")]);
    /// Labels to select it by, as in --select tag:nightly
    Tags tags: Vec<String> = Schema::new(Tags).on(MOST)
        .merges(Append)
        .defaults(&[(EXECUTABLE, "[]"), (&[Source, UnitTest, Exposure], "[]")]);
    /// Keys and values of your own
    Meta meta = Schema::new(Dictionary).on(MOST).merges(ByKey).defaults(&[(CONFIGURED, "{}")]);
    /// The group that it belongs to
    Group group: Option<&str> = Schema::new(Name).on(PLACED)
        .defaults(&[(EXECUTABLE, "null"), (&[Metric, SemanticModel, SavedQuery], "null")]);
    /// How dbt 2 analyses its SQL
    StaticAnalysis static_analysis = Schema::new(Any).defaults(&[(EXECUTABLE, "null"), (&[Source, UnitTest], "null")]);

    // Models, and the nodes that are built like them.
    /// How the model is built
    Materialized materialized: Materialization<'_> = Schema::new(MaterializationName).on(&[Model])
        .offers(Words(Materialization::USUAL))
        .defaults(&[
            (&[Seed], r#""seed""#),
            (&[Snapshot], r#""snapshot""#),
            (&[Test], r#""test""#),
            (BUILDABLE, r#""view""#),
        ]);
    /// How new rows are added to the existing table
    IncrementalStrategy incremental_strategy: Option<IncrementalStrategy<'_>> = Schema::new(Name).on(&[Model])
        .offers(Words(&["append", "delete+insert", "merge", "microbatch"]))
        .defaults(&[(BUILDABLE, "null")]);
    /// The length of one microbatch
    BatchSize batch_size: Option<Grain> = Schema::new(Any).on(&[Model])
        .offers(Words(Grain::VARIANTS))
        .defaults(&[(BUILDABLE, "null")]);
    /// How many earlier microbatches each run rebuilds
    Lookback lookback: Option<i64> = Schema::new(Any).on(&[Model]).defaults(&[(BUILDABLE, "1")]);
    /// The date of the first microbatch
    Begin begin: Option<&str> = Schema::new(Any).on(&[Model]).defaults(&[(BUILDABLE, "null")]);
    /// Whether descriptions become comments on the relation and its columns
    PersistDocs persist_docs = Schema::new(Dictionary).on(BUILT).defaults(&[(BUILDABLE, "{}")]);
    /// SQL to run after it is built
    PostHook post_hook = Schema::new(Hooks).on(BUILT).merges(Append).defaults(&[(BUILDABLE, "[]")]);
    /// SQL to run before it is built
    PreHook pre_hook = Schema::new(Hooks).on(BUILT).merges(Append).defaults(&[(BUILDABLE, "[]")]);
    /// Which parts of the relation's name are quoted
    Quoting quoting = Schema::new(Dictionary).merges(ByKey).defaults(&[(BUILDABLE, "{}")]);
    /// A type for each column that should not be inferred
    ColumnTypes column_types = Schema::new(Dictionary).on(&[Seed]).merges(ByKey).defaults(&[(BUILDABLE, "{}")]);
    /// Always or never rebuild, whatever --full-refresh says
    FullRefresh full_refresh: Option<bool> = Schema::new(OptionalFlag).on(&[Model, Seed])
        .defaults(&[(BUILDABLE, "null")]);
    /// The columns that identify a row
    UniqueKey unique_key: Vec<String> = Schema::new(Name).on(&[Model, Snapshot])
        .offers(Columns)
        .defaults(&[(BUILDABLE, "null")]);
    /// What an incremental run does when the columns change
    OnSchemaChange on_schema_change: Option<OnSchemaChange> = Schema::new(Any).on(&[Model])
        .offers(Words(OnSchemaChange::VARIANTS))
        .defaults(&[(BUILDABLE, r#""ignore""#)]);
    /// What a materialized view does when its configs change
    OnConfigurationChange on_configuration_change = Schema::new(OneOf(&["apply", "continue", "fail"]))
        .defaults(&[(BUILDABLE, r#""apply""#)]);
    /// Privileges on the relation
    Grants grants = Schema::new(Dictionary).on(BUILT).merges(ByPrivilege).defaults(&[(BUILDABLE, "{}")]);
    /// The packages that a Python model needs
    Packages packages = Schema::new(Any).merges(Append).defaults(&[(BUILDABLE, "[]")]);
    /// How dbt's documentation site shows it
    Docs docs = Schema::new(Record).on(BUILT)
        .merges(ByKey)
        .defaults(&[(BUILDABLE, r#"{"show": true, "node_color": null}"#)]);
    /// With enforced: true, the columns must be those in its YAML
    Contract contract = Schema::new(Contract).on(&[Model])
        .merges(ByKey)
        .defaults(&[(BUILDABLE, r#"{"enforced": false, "alias_types": true}"#)]);
    /// The time column that --sample and microbatch filter on when other models read it
    EventTime event_time: Option<String> = Schema::new(Any).on(&[Model, Seed, Snapshot, Source])
        .offers(Columns)
        .defaults(&[(BUILDABLE, "null"), (&[Source], "null")]);
    /// Whether microbatches may run at the same time
    ConcurrentBatches concurrent_batches = Schema::new(Any).defaults(&[(BUILDABLE, "null")]);
    /// Who may ref it
    Access access: Option<ModelAccess> = Schema::new(OneOf(ModelAccess::VARIANTS)).on(&[Model])
        .defaults(&[(&[Model], r#""protected""#)]);
    /// How old it may get: warn_after and error_after
    Freshness freshness = Schema::new(Freshness).on(&[Source])
        .defaults(&[(&[Model], "null"), (&[Source], NO_FRESHNESS)]);
    /// Whether its children run when it fails
    OnError on_error: Option<OnError> = Schema::new(OptionalOneOf(OnError::VARIANTS)).on(&[Model])
        .defaults(&[(&[Model], "null")]);
    /// A view that points at the model's latest version
    LatestVersionPointer latest_version_pointer = Schema::new(Any)
        .defaults(&[(&[Model], r#"{"enabled": null, "alias": null}"#)]);
    /// Conditions that limit which old rows are matched
    IncrementalPredicates incremental_predicates = Schema::new(Any).on(&[Model]);
    /// Another name for incremental_predicates
    Predicates predicates = Schema::new(Any);
    /// The only columns that a merge updates
    MergeUpdateColumns merge_update_columns = Schema::new(Texts).on(&[Model]).offers(Columns);
    /// The columns that a merge leaves as they are
    MergeExcludeColumns merge_exclude_columns = Schema::new(Texts).on(&[Model]).offers(Columns);
    /// The configs that a Python model asks for, which parsing finds
    ConfigKeysUsed config_keys_used: Vec<String> = Schema::new(Any);
    /// The keys of meta that a Python model asks for, which parsing finds
    MetaKeysUsed meta_keys_used: Vec<String> = Schema::new(Any);

    // Seeds.
    /// What separates the fields
    Delimiter delimiter: String = Schema::new(Any).on(&[Seed]).defaults(&[(&[Seed], r#"",""#)]);
    /// Whether column names are quoted
    QuoteColumns quote_columns: Option<bool> = Schema::new(OptionalFlag).on(&[Seed]).defaults(&[(&[Seed], "null")]);

    // Snapshots.
    /// How a changed row is noticed
    Strategy strategy: Option<SnapshotStrategy<'_>> = Schema::new(Any).on(&[Snapshot])
        .offers(Words(&["timestamp", "check"]))
        .defaults(&[(&[Snapshot], "null")]);
    /// One schema for every target
    TargetSchema target_schema = Schema::new(Name).on(&[Snapshot]).defaults(&[(&[Snapshot], "null")]);
    /// One database for every target
    TargetDatabase target_database = Schema::new(Any).on(&[Snapshot]).defaults(&[(&[Snapshot], "null")]);
    /// The column that says when a row last changed
    UpdatedAt updated_at: Option<String> = Schema::new(Any).on(&[Snapshot])
        .offers(Columns)
        .defaults(&[(&[Snapshot], "null")]);
    /// The columns that the check strategy compares, or 'all'
    CheckCols check_cols: Vec<String> = Schema::new(Any).on(&[Snapshot])
        .offers(Columns)
        .defaults(&[(&[Snapshot], "null")]);
    /// Other names for dbt_valid_from and the other columns that a snapshot adds
    SnapshotMetaColumnNames snapshot_meta_column_names = Schema::new(Record).on(&[Snapshot])
        .merges(ByKeyWithinLayer)
        .defaults(&[(&[Snapshot], NO_RENAMED_COLUMNS)]);
    /// SQL for a current row's dbt_valid_to, in place of NULL
    DbtValidToCurrent dbt_valid_to_current: Option<String> = Schema::new(Any).on(&[Snapshot])
        .defaults(&[(&[Snapshot], "null")]);
    /// What happens to a row that is deleted from the source
    HardDeletes hard_deletes: Option<HardDeletes> = Schema::new(Any).on(&[Snapshot])
        .offers(Words(HardDeletes::VARIANTS));
    /// An older form of hard_deletes: invalidate
    InvalidateHardDeletes invalidate_hard_deletes = Schema::new(OptionalFlag).on(&[Snapshot]);

    // Data tests.
    /// Whether failing rows fail the run
    Severity severity: Option<TestSeverity> = Schema::new(OneOfInAnyCase(TestSeverity::VARIANTS)).on(&[Test])
        .defaults(&[(&[Test], r#""ERROR""#)]);
    /// Keep the failing rows in the warehouse
    StoreFailures store_failures: Option<bool> = Schema::new(OptionalFlag).on(&[Test]).defaults(&[(&[Test], "null")]);
    /// The form in which failing rows are kept
    StoreFailuresAs store_failures_as: Option<StoreFailuresAs> = Schema::new(Any).on(&[Test])
        .offers(Words(StoreFailuresAs::VARIANTS))
        .defaults(&[(&[Test], "null")]);
    /// SQL to run just before it is created
    SqlHeader sql_header: Option<String> = Schema::new(Any).on(&[Model, Snapshot]).defaults(&[(&[Test], "null")]);
    /// A condition on the rows to test
    Where where = Schema::new(Name).on(&[Test]).defaults(&[(&[Test], "null")]);
    /// The most failing rows to return
    Limit limit: Option<i64> = Schema::new(OptionalWholeNumber).on(&[Test]).defaults(&[(&[Test], "null")]);
    /// The SQL that counts failures
    FailCalc fail_calc: String = Schema::new(Sql).on(&[Test]).defaults(&[(&[Test], r#""count(*)""#)]);
    /// How many failures make a warning
    WarnIf warn_if: String = Schema::new(Sql).on(&[Test]).defaults(&[(&[Test], r#""!= 0""#)]);
    /// How many failures make an error, as in ">10"
    ErrorIf error_if: String = Schema::new(Sql).on(&[Test]).defaults(&[(&[Test], r#""!= 0""#)]);

    // Sources and saved queries.
    /// The column that freshness is measured on
    LoadedAtField loaded_at_field: Option<&str> = Schema::new(Any).on(&[Source])
        .offers(Columns)
        .defaults(&[(&[Source], "null")]);
    /// A query for when it was last loaded
    LoadedAtQuery loaded_at_query: Option<&str> = Schema::new(Any).on(&[Source]).defaults(&[(&[Source], "null")]);
    /// Whether a saved query is exported as a table or a view
    ExportAs export_as = Schema::new(Any).defaults(&[(&[SavedQuery], "null")]);
    /// Whether a saved query's results are cached
    Cache cache = Schema::new(Dictionary).defaults(&[(&[SavedQuery], r#"{"enabled": false}"#)]);

    // dbt-duckdb's own.
    /// Indexes to create on the table
    Indexes indexes = Schema::new(Any).on(&[Model]);
    /// SQL to put after the table's name as it is created
    TableProperties table_properties: Option<String> = Schema::new(Any);
    /// The columns by which DuckLake partitions the table
    PartitionedBy partitioned_by = Schema::new(Any);
    /// Another name for partitioned_by
    PartitionBy partition_by = Schema::new(Any);
    /// The columns by which DuckLake sorts the table
    SortedBy sorted_by = Schema::new(Any);
    /// Another name for sorted_by
    SortBy sort_by = Schema::new(Any);
    /// The parameters of a table function
    Parameters parameters: Vec<String> = Schema::new(Any);
    /// Whether a seed is loaded with COPY
    Fast fast = Schema::new(Any);
    /// The file or the query that stands for a source's table
    ExternalLocation external_location = Schema::new(Any);
    /// Which matched rows a merge updates
    MergeUpdateCondition merge_update_condition = Schema::new(Text);
    /// Which new rows a merge inserts
    MergeInsertCondition merge_insert_condition = Schema::new(Text);
    /// SQL for each column that a merge does not simply copy
    MergeUpdateSetExpressions merge_update_set_expressions = Schema::new(Dictionary);
    /// The columns on which a merge matches rows, in place of unique_key
    MergeOnUsingColumns merge_on_using_columns: Vec<String> = Schema::new(Texts);
    /// The columns that a merge returns
    MergeReturningColumns merge_returning_columns: Vec<String> = Schema::new(Texts);
    /// Each clause of a merge, in place of the simpler configs
    MergeClauses merge_clauses = Schema::new(Dictionary);

    // dbt-snowflake's own.
    /// The columns that insert_overwrite fills
    OverwriteColumns overwrite_columns: Vec<String> = Schema::new(Any);
    /// The virtual warehouse that builds it
    SnowflakeWarehouse snowflake_warehouse = Schema::new(Any);
    /// How far a dynamic table may fall behind
    TargetLag target_lag: Option<&str> = Schema::new(Any);

    // dbt-bigquery's own.
    /// SQL for each partition that insert_overwrite replaces
    Partitions partitions: Vec<String> = Schema::new(Any);

    // dbt-databricks's own.
    /// How the table's files are stored
    FileFormat file_format: Option<&str> = Schema::new(Any);
    /// The columns by which the table is clustered
    LiquidClusteredBy liquid_clustered_by = Schema::new(Any);
    /// The name of the new rows in a merge's conditions
    SourceAlias source_alias: Option<&str> = Schema::new(Any);
    /// The name of the table in a merge's conditions
    TargetAlias target_alias: Option<&str> = Schema::new(Any);
    /// Which matched rows a merge updates
    MatchedCondition matched_condition = Schema::new(Any);
    /// Which new rows a merge inserts
    NotMatchedCondition not_matched_condition = Schema::new(Any);
    /// What a merge does to an old row that no new row matches
    NotMatchedBySourceAction not_matched_by_source_action: Option<&str> = Schema::new(Any);
    /// Which old rows get that action
    NotMatchedBySourceCondition not_matched_by_source_condition = Schema::new(Any);
    /// Whether a merge updates no row
    SkipMatchedStep skip_matched_step = Schema::new(Any);
    /// Whether a merge inserts no row
    SkipNotMatchedStep skip_not_matched_step = Schema::new(Any);
    /// Whether a merge adds the new rows' columns to the table
    MergeWithSchemaEvolution merge_with_schema_evolution = Schema::new(Any);
}
