//! The members of dbt's Python objects that Dabble lacks. Reading one is an error that names it.
//!
//! core/testkit/tests/members.rs reads every member that dbt has, and holds each to its value or to that error.

use dabble_jinja::{Value, py};
use dabble_sql::Dialect;

/// How a macro reaches the object, and the members that it lacks.
pub struct Unsupported(&'static str, &'static str);

impl Unsupported {
    pub fn member(&self, name: &str) -> Option<Value> {
        py::unsupported(self.0, self.1, name)
    }

    /// For one of dbt's dataclasses, which can all be converted and checked.
    pub fn dataclass_member(&self, name: &str) -> Option<Value> {
        let shared = "ADDITIONAL_PROPERTIES Config from_dict from_msgpack json_schema to_msgpack validate";
        self.member(name).or_else(|| py::unsupported(self.0, shared, name))
    }
}

pub const CONTEXT: Unsupported =
    Unsupported("context", "_sql_results context_macro_stack otel_span_id otel_trace_id submit_python_job");

pub const ADAPTER: Unsupported = Unsupported(
    "adapter",
    "build_catalog_relation convert_datetimes_to_strs existing_key_constraint_types external_csv_null_string \
     external_csv_read_defaults external_csv_read_names external_read_location external_write_options \
     foreign_key_dependents get_catalog_integration get_partitions_metadata get_seed_file_path get_temp_relation_path \
     location_exists parse_index render_raw_columns_constraints render_raw_model_constraints run_sql_for_tests \
     standardize_grants_dict store_relation",
);

/// The methods that only one of the four other adapters has.
pub fn of_other_adapter(dialect: Dialect) -> Unsupported {
    let methods = match dialect {
        Dialect::DuckDb | Dialect::Postgres => "",
        Dialect::Snowflake => "describe_dynamic_table describe_interactive_table normalize_show_objects_result",
        Dialect::BigQuery => {
            "add_time_ingestion_partition_column alter_table_add_columns alter_table_add_remove_columns copy_table \
             describe_relation get_bq_table get_common_options get_table_options get_view_options is_replaceable \
             load_dataframe nest_column_data_types parse_partition_by sync_struct_columns update_columns \
             update_table_description upload_file"
        }
        Dialect::Databricks => {
            "compute_external_path generate_unique_temporary_table_suffix get_column_tags_from_model \
             get_config_from_model get_persist_doc_columns get_relation_config is_uniform \
             parse_columns_and_constraints redact_credentials resolve_file_format \
             update_tblproperties_for_uniform_iceberg yaml_quote_backtick_values"
        }
    };
    Unsupported("adapter", methods)
}

pub const RUNTIME_CONFIG: Unsupported = Unsupported(
    "adapter.config",
    "all_source_paths clear_dependencies collect_parts dbt_version docs_paths from_args from_credentials from_parts \
     from_project_root from_raw_profile_info from_raw_profiles get_default_selector_name get_metadata get_profile \
     get_resource_config_paths get_selector load_projects manifest_selectors new_project osi_paths packages \
     pick_profile_name profile_env_vars project_env_vars query_comment render render_profile selectors serialize \
     to_profile_info to_project_config unrendered validate warn_for_unused_resource_config_paths",
);

pub const CREDENTIALS: Unsupported = Unsupported(
    "adapter.config.credentials",
    "capabilities configured_uses_remote_temp_schema connection_info flights hashed_unique_field is_ducklake \
     is_motherduck_catalog keep_open module_paths motherduck_attach motherduck_token path_derived_database_name \
     remote_temp_schema_databases replace retries secrets secrets_sql to_dict translate_aliases unique_field",
);

pub const VARS: Unsupported = Unsupported("adapter.config.vars", "vars_for");

pub const REF: Unsupported =
    Unsupported("ref", "create_relation manifest resolve resolve_event_time_filter validate validate_args");

pub const VAR: Unsupported = Unsupported("var", "get_missing_var get_rendered_var packages_for_node");

pub const CONFIG: Unsupported = Unsupported("config", "context_config");

pub const RELATION: Unsupported = Unsupported(
    "Relation",
    "create_ephemeral_from create_from create_from_source get_default_include_policy get_default_quote_policy \
     get_function_config get_function_macro_name get_relation_type renameable_relations replaceable_relations to_dict",
);

pub const NODE: Unsupported = Unsupported(
    "node",
    "all_constraints build_contract_checksum clear_event_status direct_parents from_args from_resource \
     get_target_write_path has_this infer_primary_key is_past_deprecation_date materialization_enforces_constraints \
     node_info previous_batch_results quoting_dict resource_class same_body same_config same_contents same_contract \
     same_contract_removed same_database_representation same_fqn same_persisted_description same_ref_representation \
     set_cte to_resource update_event_status write_node",
);

pub const NODE_CONFIG: Unsupported =
    Unsupported("node.config", "compare_key finalize_and_validate mergebehavior replace same_contents update_from");

pub const RESULT: Unsupported = Unsupported("result", "from_node to_msg_dict");

pub const TIMING: Unsupported = Unsupported("timing", "begin end to_msg_dict");
