//! BigQuery's partitions, and the incremental strategies that replace them.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::{Json, JsonExt};
use dabble_jinja::{Value, py};

use super::standard_strategies::{DESTINATION, SOURCE, as_merge};
use super::strategies::{ARGUMENTS, entries, insert};
use crate::context::Scope;
use crate::context::function::{Args, Function};
use crate::manifest::config::{Config, IncrementalStrategy, Key};
use crate::relation::Relation;

pub static MACROS: &[Function] = &[
    Function("bigquery__get_incremental_default_sql(arg_dict)", as_merge),
    Function("bigquery__get_incremental_insert_overwrite_sql(arg_dict)", overwrite_partitions),
    Function("bigquery__get_incremental_microbatch_sql(arg_dict)", overwrite_partitions),
];

/// The config `partition_by`.
pub(super) struct Partitioning {
    field: String,
    data_type: String,
    granularity: String,
    range: Json,
    is_copied: bool,
}

fn invalid(message: impl Into<String>, key: Key) -> Diagnostic {
    Diagnostic::error(Code::BadConfig, message).in_config(key.name())
}

impl Partitioning {
    pub fn of(config: &Config) -> Result<Option<Self>> {
        let given = &config[Key::PartitionBy];
        if given.is_null() {
            return Ok(None);
        }
        let Some(field) = given["field"].text_if_set() else {
            return Err(invalid("On BigQuery, partition_by is a dictionary with a `field`", Key::PartitionBy)
                .hint("For example: {'field': 'created_at', 'data_type': 'timestamp', 'granularity': 'day'}."));
        };
        if given["time_ingestion_partitioning"].truthy() {
            return Err(Diagnostic::unsupported("time_ingestion_partitioning").in_config(Key::PartitionBy.name()));
        }
        let word = |key: &str, default: &str| given[key].as_str().unwrap_or(default).to_lowercase();
        Ok(Some(Self {
            field,
            data_type: word("data_type", "date"),
            granularity: word("granularity", "day"),
            range: given["range"].clone(),
            is_copied: given["copy_partitions"].truthy(),
        }))
    }

    /// The partition that a row of the table with this alias is in.
    fn of_row(&self, alias: &str) -> String {
        let Self { field, data_type, granularity, range, .. } = self;
        let column = format!("{alias}.{field}");
        match (data_type.as_str(), granularity.as_str()) {
            ("int64", _) if range.is_null() => column,
            ("int64", _) => {
                format!("({column} - mod({column} - {}, {}))", range["start"].text(), range["interval"].text())
            }
            ("date", "day") => format!("date({column})"),
            _ => format!("{data_type}_trunc({column}, {granularity})"),
        }
    }
}

/// What dbt-bigquery checks before any run of an incremental model.
pub(super) fn check_strategy(config: &Config) -> Result<()> {
    let strategy = config.incremental_strategy().unwrap_or(IncrementalStrategy::Merge);
    let is_copied = Partitioning::of(config)?.is_some_and(|partitioning| partitioning.is_copied);
    if is_copied && strategy == IncrementalStrategy::Merge {
        return Err(invalid("copy_partitions needs the strategy insert_overwrite or microbatch", Key::PartitionBy));
    }
    // Here dbt takes no default for the granularity.
    if strategy == IncrementalStrategy::Microbatch && config[Key::PartitionBy]["granularity"] != config[Key::BatchSize]
    {
        let message = "On BigQuery, the microbatch strategy needs a partition_by whose granularity is the batch_size";
        return Err(invalid(message, Key::BatchSize));
    }
    Ok(())
}

/// The statement that declares `_dbt_max_partition`, if the model's SQL uses that variable.
pub(super) fn declare_max_partition(config: &Config, table: &Relation, sql: &str) -> Result<String> {
    let partitioning = Partitioning::of(config)?.filter(|_| sql.contains("_dbt_max_partition"));
    Ok(partitioning.map_or(String::new(), |Partitioning { field, data_type, .. }| {
        format!("declare _dbt_max_partition {data_type} default (select max({field}) from {table});\n")
    }))
}

/// Replaces the partitions that `partitions` lists, or else those that have new rows. Nulls are never replaced.
fn overwrite_partitions(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let partitioning = Partitioning::of(scope.config())?.ok_or_else(|| {
        invalid("On BigQuery, the insert_overwrite strategy needs partition_by", Key::IncrementalStrategy)
    })?;
    let [target, source, _, columns, _] = entries(args, ARGUMENTS);
    let source = format!("{source} as {SOURCE}");
    let listed = scope.config().partitions().join(", ");
    let new = partitioning.of_row(SOURCE);
    let replaced = if listed.is_empty() { format!("select {new} from {source}") } else { listed };
    // A copy takes only those partitions, while dbt's merge inserts every new row.
    let filter = if partitioning.is_copied { format!("\n  where {new} in ({replaced})") } else { String::new() };
    let insert = insert(scope, &py::str(&target), &source, &columns, &filter)?;
    let old = partitioning.of_row(DESTINATION);
    Ok(format!("delete from {target} as {DESTINATION}\nwhere {old} in ({replaced});\n\n{insert}").into())
}
