about: >-
  Every member of every object that Jinja can reach, as Python's dir() lists them. core/testkit/tests/members.rs reads
  each alone, and holds it to the recorded value or to an error that names it.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    version: 1.2.0
    vars: {region: north}
    on-run-end: "{{ show_results() }}"
  models/first.sql: "{{ config(materialized='table') }} select 1 as id"
  models/second.sql: "{{ show_members() }} from {{ ref('first') }}"
  macros/show.sql: |
    {% macro show(expression, value) %}
      {% set is_object = modules.re.match('<|[A-Z]\\w*\\(', value | string) %}
      {% do print(expression ~ ' = ' ~ ('undefined' if value is undefined else 'object' if is_object or value is callable else value)) %}
    {% endmacro %}
  macros/members.sql: |
    {% macro show_members() %}{% if execute %}
      {% set table = run_query('select 1 as id') %}
      {% do show("context['context'] is defined", context['context'] is defined) %}
      {% do show("context['builtins'] is defined", context['builtins'] is defined) %}
      {% do show("context['dbt_version']", context['dbt_version']) %}
      {% do show("context['var']", context['var']) %}
      {% do show("context['env_var']", context['env_var']) %}
      {% do show("context['return']", context['return']) %}
      {% do show("context['fromjson']", context['fromjson']) %}
      {% do show("context['tojson']", context['tojson']) %}
      {% do show("context['fromyaml']", context['fromyaml']) %}
      {% do show("context['toyaml']", context['toyaml']) %}
      {% do show("context['set']", context['set']) %}
      {% do show("context['set_strict']", context['set_strict']) %}
      {% do show("context['zip']", context['zip']) %}
      {% do show("context['zip_strict']", context['zip_strict']) %}
      {% do show("context['log']", context['log']) %}
      {% do show("context['run_started_at']", context['run_started_at']) %}
      {% do show("context['invocation_id']", context['invocation_id']) %}
      {% do show("context['thread_id']", context['thread_id']) %}
      {% do show("context['otel_trace_id']", context['otel_trace_id']) %}
      {% do show("context['otel_span_id']", context['otel_span_id']) %}
      {% do show("context['modules'] is defined", context['modules'] is defined) %}
      {% do show("context['flags'] is defined", context['flags'] is defined) %}
      {% do show("context['print']", context['print']) %}
      {% do show("context['diff_of_two_dicts']", context['diff_of_two_dicts']) %}
      {% do show("context['local_md5']", context['local_md5']) %}
      {% do show("context['target'] is defined", context['target'] is defined) %}
      {% do show("context['project_name']", context['project_name']) %}
      {% do show("context['context_macro_stack']", context['context_macro_stack']) %}
      {% do show("context['dbt_metadata_envs']", context['dbt_metadata_envs']) %}
      {% do show("context['invocation_args_dict'] is defined", context['invocation_args_dict'] is defined) %}
      {% do show("context['_sql_results']", context['_sql_results']) %}
      {% do show("context['load_result']", context['load_result']) %}
      {% do show("context['store_result']", context['store_result']) %}
      {% do show("context['store_raw_result']", context['store_raw_result']) %}
      {% do show("context['validation'] is defined", context['validation'] is defined) %}
      {% do show("context['write']", context['write']) %}
      {% do show("context['render']", context['render']) %}
      {% do show("context['try_or_compiler_error']", context['try_or_compiler_error']) %}
      {% do show("context['load_agate_table']", context['load_agate_table']) %}
      {% do show("context['ref']", context['ref']) %}
      {% do show("context['source']", context['source']) %}
      {% do show("context['metric']", context['metric']) %}
      {% do show("context['function']", context['function']) %}
      {% do show("context['config'] is defined", context['config'] is defined) %}
      {% do show("context['execute']", context['execute']) %}
      {% do show("context['exceptions'] is defined", context['exceptions'] is defined) %}
      {% do show("context['database']", context['database']) %}
      {% do show("context['schema']", context['schema']) %}
      {% do show("context['adapter'] is defined", context['adapter'] is defined) %}
      {% do show("context['api'] is defined", context['api'] is defined) %}
      {% do show("context['column'] is defined", context['column'] is defined) %}
      {% do show("context['env'] is defined", context['env'] is defined) %}
      {% do show("context['graph'] is defined", context['graph'] is defined) %}
      {% do show("context['model'] is defined", context['model'] is defined) %}
      {% do show("context['pre_hooks']", context['pre_hooks']) %}
      {% do show("context['post_hooks']", context['post_hooks']) %}
      {% do show("context['sql']", context['sql']) %}
      {% do show("context['sql_now']", context['sql_now']) %}
      {% do show("context['adapter_macro']", context['adapter_macro']) %}
      {% do show("context['selected_resources']", context['selected_resources']) %}
      {% do show("context['submit_python_job']", context['submit_python_job']) %}
      {% do show("context['compiled_code']", context['compiled_code']) %}
      {% do show("context['this']", context['this']) %}
      {% do show("context['defer_relation']", context['defer_relation']) %}
      {% do show("context['dbt'] is defined", context['dbt'] is defined) %}
      {% do show("adapter.Relation is defined", adapter.Relation is defined) %}
      {% do show("adapter.add_query is defined", adapter.add_query is defined) %}
      {% do show("adapter.already_exists is defined", adapter.already_exists is defined) %}
      {% do show("adapter.assert_valid_snapshot_target_given_strategy is defined", adapter.assert_valid_snapshot_target_given_strategy is defined) %}
      {% do show("adapter.batch_id_for_model is defined", adapter.batch_id_for_model is defined) %}
      {% do show("adapter.behavior is defined", adapter.behavior is defined) %}
      {% do show("adapter.build_catalog_relation is defined", adapter.build_catalog_relation is defined) %}
      {% do show("adapter.cache_added is defined", adapter.cache_added is defined) %}
      {% do show("adapter.cache_dropped is defined", adapter.cache_dropped is defined) %}
      {% do show("adapter.cache_renamed is defined", adapter.cache_renamed is defined) %}
      {% do show("adapter.catalog_rebuilds_indexes_on_alter is defined", adapter.catalog_rebuilds_indexes_on_alter is defined) %}
      {% do show("adapter.catalog_supports_drop_cascade is defined", adapter.catalog_supports_drop_cascade is defined) %}
      {% do show("adapter.catalog_supports_foreign_keys is defined", adapter.catalog_supports_foreign_keys is defined) %}
      {% do show("adapter.catalog_supports_native_partitioned_by is defined", adapter.catalog_supports_native_partitioned_by is defined) %}
      {% do show("adapter.catalog_supports_rename is defined", adapter.catalog_supports_rename is defined) %}
      {% do show("adapter.catalog_supports_transactions is defined", adapter.catalog_supports_transactions is defined) %}
      {% do show("adapter.check_schema_exists is defined", adapter.check_schema_exists is defined) %}
      {% do show("adapter.commit is defined", adapter.commit is defined) %}
      {% do show("adapter.config is defined", adapter.config is defined) %}
      {% do show("adapter.convert_datetimes_to_strs is defined", adapter.convert_datetimes_to_strs is defined) %}
      {% do show("adapter.convert_type is defined", adapter.convert_type is defined) %}
      {% do show("adapter.create_schema is defined", adapter.create_schema is defined) %}
      {% do show("adapter.disable_transactions is defined", adapter.disable_transactions is defined) %}
      {% do show("adapter.dispatch is defined", adapter.dispatch is defined) %}
      {% do show("adapter.drop_relation is defined", adapter.drop_relation is defined) %}
      {% do show("adapter.drop_schema is defined", adapter.drop_schema is defined) %}
      {% do show("adapter.ensure_transaction is defined", adapter.ensure_transaction is defined) %}
      {% do show("adapter.escape_sql_string is defined", adapter.escape_sql_string is defined) %}
      {% do show("adapter.execute is defined", adapter.execute is defined) %}
      {% do show("adapter.existing_key_constraint_types is defined", adapter.existing_key_constraint_types is defined) %}
      {% do show("adapter.expand_target_column_types is defined", adapter.expand_target_column_types is defined) %}
      {% do show("adapter.external_csv_null_string is defined", adapter.external_csv_null_string is defined) %}
      {% do show("adapter.external_csv_read_defaults is defined", adapter.external_csv_read_defaults is defined) %}
      {% do show("adapter.external_csv_read_names is defined", adapter.external_csv_read_names is defined) %}
      {% do show("adapter.external_read_location is defined", adapter.external_read_location is defined) %}
      {% do show("adapter.external_root is defined", adapter.external_root is defined) %}
      {% do show("adapter.external_write_options is defined", adapter.external_write_options is defined) %}
      {% do show("adapter.foreign_key_dependents is defined", adapter.foreign_key_dependents is defined) %}
      {% do show("adapter.get_binding_char is defined", adapter.get_binding_char is defined) %}
      {% do show("adapter.get_catalog_integration is defined", adapter.get_catalog_integration is defined) %}
      {% do show("adapter.get_column_schema_from_query is defined", adapter.get_column_schema_from_query is defined) %}
      {% do show("adapter.get_columns_in_relation is defined", adapter.get_columns_in_relation is defined) %}
      {% do show("adapter.get_columns_in_table is defined", adapter.get_columns_in_table is defined) %}
      {% do show("adapter.get_hard_deletes_behavior is defined", adapter.get_hard_deletes_behavior is defined) %}
      {% do show("adapter.get_incremental_strategy_macro is defined", adapter.get_incremental_strategy_macro is defined) %}
      {% do show("adapter.get_missing_columns is defined", adapter.get_missing_columns is defined) %}
      {% do show("adapter.get_partitions_metadata is defined", adapter.get_partitions_metadata is defined) %}
      {% do show("adapter.get_pseudocolumns_for_relation is defined", adapter.get_pseudocolumns_for_relation is defined) %}
      {% do show("adapter.get_relation is defined", adapter.get_relation is defined) %}
      {% do show("adapter.get_seed_file_path is defined", adapter.get_seed_file_path is defined) %}
      {% do show("adapter.get_temp_relation_path is defined", adapter.get_temp_relation_path is defined) %}
      {% do show("adapter.is_ducklake is defined", adapter.is_ducklake is defined) %}
      {% do show("adapter.is_motherduck is defined", adapter.is_motherduck is defined) %}
      {% do show("adapter.location_exists is defined", adapter.location_exists is defined) %}
      {% do show("adapter.parse_index is defined", adapter.parse_index is defined) %}
      {% do show("adapter.quote is defined", adapter.quote is defined) %}
      {% do show("adapter.quote_as_configured is defined", adapter.quote_as_configured is defined) %}
      {% do show("adapter.quote_seed_column is defined", adapter.quote_seed_column is defined) %}
      {% do show("adapter.rename_relation is defined", adapter.rename_relation is defined) %}
      {% do show("adapter.render_raw_columns_constraints is defined", adapter.render_raw_columns_constraints is defined) %}
      {% do show("adapter.render_raw_model_constraints is defined", adapter.render_raw_model_constraints is defined) %}
      {% do show("adapter.run_sql_for_tests is defined", adapter.run_sql_for_tests is defined) %}
      {% do show("adapter.standardize_grants_dict is defined", adapter.standardize_grants_dict is defined) %}
      {% do show("adapter.store_relation is defined", adapter.store_relation is defined) %}
      {% do show("adapter.truncate_relation is defined", adapter.truncate_relation is defined) %}
      {% do show("adapter.type is defined", adapter.type is defined) %}
      {% do show("adapter.use_ducklake_table_workarounds is defined", adapter.use_ducklake_table_workarounds is defined) %}
      {% do show("adapter.uses_remote_temp_schema is defined", adapter.uses_remote_temp_schema is defined) %}
      {% do show("adapter.valid_incremental_strategies is defined", adapter.valid_incremental_strategies is defined) %}
      {% do show("adapter.valid_snapshot_target is defined", adapter.valid_snapshot_target is defined) %}
      {% do show("adapter.warn_once is defined", adapter.warn_once is defined) %}
      {% do show("adapter.config.all_source_paths", adapter.config.all_source_paths) %}
      {% do show("adapter.config.analyses", adapter.config.analyses) %}
      {% do show("adapter.config.analysis_paths", adapter.config.analysis_paths) %}
      {% do show("adapter.config.args", adapter.config.args) %}
      {% do show("adapter.config.asset_paths", adapter.config.asset_paths) %}
      {% do show("adapter.config.clean_targets", adapter.config.clean_targets) %}
      {% do show("adapter.config.clear_dependencies", adapter.config.clear_dependencies) %}
      {% do show("adapter.config.cli_vars", adapter.config.cli_vars) %}
      {% do show("adapter.config.collect_parts", adapter.config.collect_parts) %}
      {% do show("adapter.config.config_version", adapter.config.config_version) %}
      {% do show("adapter.config.credentials", adapter.config.credentials) %}
      {% do show("adapter.config.data_tests", adapter.config.data_tests) %}
      {% do show("adapter.config.dbt_cloud", adapter.config.dbt_cloud) %}
      {% do show("adapter.config.dbt_version", adapter.config.dbt_version) %}
      {% do show("adapter.config.dependencies", adapter.config.dependencies) %}
      {% do show("adapter.config.dispatch", adapter.config.dispatch) %}
      {% do show("adapter.config.docs_paths", adapter.config.docs_paths) %}
      {% do show("adapter.config.exposures", adapter.config.exposures) %}
      {% do show("adapter.config.fixture_paths", adapter.config.fixture_paths) %}
      {% do show("adapter.config.flags", adapter.config.flags) %}
      {% do show("adapter.config.from_args", adapter.config.from_args) %}
      {% do show("adapter.config.from_credentials", adapter.config.from_credentials) %}
      {% do show("adapter.config.from_parts", adapter.config.from_parts) %}
      {% do show("adapter.config.from_project_root", adapter.config.from_project_root) %}
      {% do show("adapter.config.from_raw_profile_info", adapter.config.from_raw_profile_info) %}
      {% do show("adapter.config.from_raw_profiles", adapter.config.from_raw_profiles) %}
      {% do show("adapter.config.function_paths", adapter.config.function_paths) %}
      {% do show("adapter.config.functions", adapter.config.functions) %}
      {% do show("adapter.config.generic_test_paths", adapter.config.generic_test_paths) %}
      {% do show("adapter.config.get_default_selector_name", adapter.config.get_default_selector_name) %}
      {% do show("adapter.config.get_macro_search_order", adapter.config.get_macro_search_order) %}
      {% do show("adapter.config.get_metadata", adapter.config.get_metadata) %}
      {% do show("adapter.config.get_profile", adapter.config.get_profile) %}
      {% do show("adapter.config.get_resource_config_paths", adapter.config.get_resource_config_paths) %}
      {% do show("adapter.config.get_selector", adapter.config.get_selector) %}
      {% do show("adapter.config.hashed_name", adapter.config.hashed_name) %}
      {% do show("adapter.config.load_dependencies", adapter.config.load_dependencies) %}
      {% do show("adapter.config.load_projects", adapter.config.load_projects) %}
      {% do show("adapter.config.log_cache_events", adapter.config.log_cache_events) %}
      {% do show("adapter.config.log_path", adapter.config.log_path) %}
      {% do show("adapter.config.macro_paths", adapter.config.macro_paths) %}
      {% do show("adapter.config.manifest_selectors", adapter.config.manifest_selectors) %}
      {% do show("adapter.config.metrics", adapter.config.metrics) %}
      {% do show("adapter.config.model_paths", adapter.config.model_paths) %}
      {% do show("adapter.config.models", adapter.config.models) %}
      {% do show("adapter.config.new_project", adapter.config.new_project) %}
      {% do show("adapter.config.on_run_end", adapter.config.on_run_end) %}
      {% do show("adapter.config.on_run_start", adapter.config.on_run_start) %}
      {% do show("adapter.config.osi_paths", adapter.config.osi_paths) %}
      {% do show("adapter.config.packages", adapter.config.packages) %}
      {% do show("adapter.config.packages_install_path", adapter.config.packages_install_path) %}
      {% do show("adapter.config.packages_specified_path", adapter.config.packages_specified_path) %}
      {% do show("adapter.config.pick_profile_name", adapter.config.pick_profile_name) %}
      {% do show("adapter.config.profile_env_vars", adapter.config.profile_env_vars) %}
      {% do show("adapter.config.profile_name", adapter.config.profile_name) %}
      {% do show("adapter.config.project_env_vars", adapter.config.project_env_vars) %}
      {% do show("adapter.config.project_name", adapter.config.project_name) %}
      {% do show("adapter.config.project_root", adapter.config.project_root) %}
      {% do show("adapter.config.project_target_path", adapter.config.project_target_path) %}
      {% do show("adapter.config.query_comment", adapter.config.query_comment) %}
      {% do show("adapter.config.quoting", adapter.config.quoting) %}
      {% do show("adapter.config.render", adapter.config.render) %}
      {% do show("adapter.config.render_profile", adapter.config.render_profile) %}
      {% do show("adapter.config.restrict_access", adapter.config.restrict_access) %}
      {% do show("adapter.config.saved_queries", adapter.config.saved_queries) %}
      {% do show("adapter.config.seed_paths", adapter.config.seed_paths) %}
      {% do show("adapter.config.seeds", adapter.config.seeds) %}
      {% do show("adapter.config.selectors", adapter.config.selectors) %}
      {% do show("adapter.config.semantic_models", adapter.config.semantic_models) %}
      {% do show("adapter.config.serialize", adapter.config.serialize) %}
      {% do show("adapter.config.snapshot_paths", adapter.config.snapshot_paths) %}
      {% do show("adapter.config.snapshots", adapter.config.snapshots) %}
      {% do show("adapter.config.sources", adapter.config.sources) %}
      {% do show("adapter.config.target_name", adapter.config.target_name) %}
      {% do show("adapter.config.target_path", adapter.config.target_path) %}
      {% do show("adapter.config.test_paths", adapter.config.test_paths) %}
      {% do show("adapter.config.threads", adapter.config.threads) %}
      {% do show("adapter.config.to_profile_info", adapter.config.to_profile_info) %}
      {% do show("adapter.config.to_project_config", adapter.config.to_project_config) %}
      {% do show("adapter.config.to_target_dict", adapter.config.to_target_dict) %}
      {% do show("adapter.config.unit_tests", adapter.config.unit_tests) %}
      {% do show("adapter.config.unrendered", adapter.config.unrendered) %}
      {% do show("adapter.config.validate", adapter.config.validate) %}
      {% do show("adapter.config.vars", adapter.config.vars) %}
      {% do show("adapter.config.vars_from_file", adapter.config.vars_from_file) %}
      {% do show("adapter.config.version", adapter.config.version) %}
      {% do show("adapter.config.warn_for_unused_resource_config_paths", adapter.config.warn_for_unused_resource_config_paths) %}
      {% do show("adapter.config.credentials.ADDITIONAL_PROPERTIES", adapter.config.credentials.ADDITIONAL_PROPERTIES) %}
      {% do show("adapter.config.credentials.Config", adapter.config.credentials.Config) %}
      {% do show("adapter.config.credentials.attach", adapter.config.credentials.attach) %}
      {% do show("adapter.config.credentials.capabilities", adapter.config.credentials.capabilities) %}
      {% do show("adapter.config.credentials.config_options", adapter.config.credentials.config_options) %}
      {% do show("adapter.config.credentials.configured_uses_remote_temp_schema", adapter.config.credentials.configured_uses_remote_temp_schema) %}
      {% do show("adapter.config.credentials.connection_info", adapter.config.credentials.connection_info) %}
      {% do show("adapter.config.credentials.database", adapter.config.credentials.database) %}
      {% do show("adapter.config.credentials.disable_transactions", adapter.config.credentials.disable_transactions) %}
      {% do show("adapter.config.credentials.extension_repositories", adapter.config.credentials.extension_repositories) %}
      {% do show("adapter.config.credentials.extensions", adapter.config.credentials.extensions) %}
      {% do show("adapter.config.credentials.external_root", adapter.config.credentials.external_root) %}
      {% do show("adapter.config.credentials.filesystems", adapter.config.credentials.filesystems) %}
      {% do show("adapter.config.credentials.flights", adapter.config.credentials.flights) %}
      {% do show("adapter.config.credentials.from_dict", adapter.config.credentials.from_dict) %}
      {% do show("adapter.config.credentials.from_msgpack", adapter.config.credentials.from_msgpack) %}
      {% do show("adapter.config.credentials.hashed_unique_field", adapter.config.credentials.hashed_unique_field) %}
      {% do show("adapter.config.credentials.is_ducklake", adapter.config.credentials.is_ducklake) %}
      {% do show("adapter.config.credentials.is_motherduck", adapter.config.credentials.is_motherduck) %}
      {% do show("adapter.config.credentials.is_motherduck_attach", adapter.config.credentials.is_motherduck_attach) %}
      {% do show("adapter.config.credentials.is_motherduck_catalog", adapter.config.credentials.is_motherduck_catalog) %}
      {% do show("adapter.config.credentials.is_motherduck_database", adapter.config.credentials.is_motherduck_database) %}
      {% do show("adapter.config.credentials.json_schema", adapter.config.credentials.json_schema) %}
      {% do show("adapter.config.credentials.keep_open", adapter.config.credentials.keep_open) %}
      {% do show("adapter.config.credentials.module_paths", adapter.config.credentials.module_paths) %}
      {% do show("adapter.config.credentials.motherduck_attach", adapter.config.credentials.motherduck_attach) %}
      {% do show("adapter.config.credentials.motherduck_token", adapter.config.credentials.motherduck_token) %}
      {% do show("adapter.config.credentials.path", adapter.config.credentials.path) %}
      {% do show("adapter.config.credentials.path_derived_database_name", adapter.config.credentials.path_derived_database_name) %}
      {% do show("adapter.config.credentials.plugins", adapter.config.credentials.plugins) %}
      {% do show("adapter.config.credentials.remote_temp_schema_databases", adapter.config.credentials.remote_temp_schema_databases) %}
      {% do show("adapter.config.credentials.replace", adapter.config.credentials.replace) %}
      {% do show("adapter.config.credentials.retries", adapter.config.credentials.retries) %}
      {% do show("adapter.config.credentials.schema", adapter.config.credentials.schema) %}
      {% do show("adapter.config.credentials.secrets", adapter.config.credentials.secrets) %}
      {% do show("adapter.config.credentials.secrets_sql", adapter.config.credentials.secrets_sql) %}
      {% do show("adapter.config.credentials.settings", adapter.config.credentials.settings) %}
      {% do show("adapter.config.credentials.to_dict", adapter.config.credentials.to_dict) %}
      {% do show("adapter.config.credentials.to_msgpack", adapter.config.credentials.to_msgpack) %}
      {% do show("adapter.config.credentials.translate_aliases", adapter.config.credentials.translate_aliases) %}
      {% do show("adapter.config.credentials.type", adapter.config.credentials.type) %}
      {% do show("adapter.config.credentials.unique_field", adapter.config.credentials.unique_field) %}
      {% do show("adapter.config.credentials.use_credential_provider", adapter.config.credentials.use_credential_provider) %}
      {% do show("adapter.config.credentials.validate", adapter.config.credentials.validate) %}
      {% do show("adapter.config.vars.to_dict", adapter.config.vars.to_dict) %}
      {% do show("adapter.config.vars.vars", adapter.config.vars.vars) %}
      {% do show("adapter.config.vars.vars_for", adapter.config.vars.vars_for) %}
      {% do show("builtins.ref.Relation", builtins.ref.Relation) %}
      {% do show("builtins.ref.config", builtins.ref.config) %}
      {% do show("builtins.ref.create_relation", builtins.ref.create_relation) %}
      {% do show("builtins.ref.current_project", builtins.ref.current_project) %}
      {% do show("builtins.ref.db_wrapper", builtins.ref.db_wrapper) %}
      {% do show("builtins.ref.manifest", builtins.ref.manifest) %}
      {% do show("builtins.ref.model", builtins.ref.model) %}
      {% do show("builtins.ref.resolve", builtins.ref.resolve) %}
      {% do show("builtins.ref.resolve_event_time_filter", builtins.ref.resolve_event_time_filter) %}
      {% do show("builtins.ref.resolve_limit", builtins.ref.resolve_limit) %}
      {% do show("builtins.ref.validate", builtins.ref.validate) %}
      {% do show("builtins.ref.validate_args", builtins.ref.validate_args) %}
      {% do show("var.get_missing_var", var.get_missing_var) %}
      {% do show("var.get_rendered_var", var.get_rendered_var) %}
      {% do show("var.has_var", var.has_var) %}
      {% do show("var.node_name", var.node_name) %}
      {% do show("var.packages_for_node", var.packages_for_node) %}
      {% do show("config.get", config.get) %}
      {% do show("config.meta_get", config.meta_get) %}
      {% do show("config.meta_require", config.meta_require) %}
      {% do show("config.model", config.model) %}
      {% do show("config.persist_column_docs", config.persist_column_docs) %}
      {% do show("config.persist_relation_docs", config.persist_relation_docs) %}
      {% do show("config.require", config.require) %}
      {% do show("config.set", config.set) %}
      {% do show("this.ADDITIONAL_PROPERTIES", this.ADDITIONAL_PROPERTIES) %}
      {% do show("this.CTE", this.CTE) %}
      {% do show("this.Config", this.Config) %}
      {% do show("this.External", this.External) %}
      {% do show("this.Function", this.Function) %}
      {% do show("this.MaterializedView", this.MaterializedView) %}
      {% do show("this.PointerTable", this.PointerTable) %}
      {% do show("this.Table", this.Table) %}
      {% do show("this.View", this.View) %}
      {% do show("this.add_ephemeral_prefix", this.add_ephemeral_prefix) %}
      {% do show("this.can_be_renamed", this.can_be_renamed) %}
      {% do show("this.can_be_replaced", this.can_be_replaced) %}
      {% do show("this.catalog", this.catalog) %}
      {% do show("this.create", this.create) %}
      {% do show("this.create_ephemeral_from", this.create_ephemeral_from) %}
      {% do show("this.create_from", this.create_from) %}
      {% do show("this.create_from_source", this.create_from_source) %}
      {% do show("this.database", this.database) %}
      {% do show("this.dbt_created", this.dbt_created) %}
      {% do show("this.event_time_filter", this.event_time_filter) %}
      {% do show("this.external", this.external) %}
      {% do show("this.from_dict", this.from_dict) %}
      {% do show("this.from_msgpack", this.from_msgpack) %}
      {% do show("this.get", this.get) %}
      {% do show("this.get_default_include_policy", this.get_default_include_policy) %}
      {% do show("this.get_default_quote_policy", this.get_default_quote_policy) %}
      {% do show("this.get_function_config", this.get_function_config) %}
      {% do show("this.get_function_macro_name", this.get_function_macro_name) %}
      {% do show("this.get_relation_type", this.get_relation_type) %}
      {% do show("this.identifier", this.identifier) %}
      {% do show("this.include", this.include) %}
      {% do show("this.include_policy", this.include_policy) %}
      {% do show("this.incorporate", this.incorporate) %}
      {% do show("this.information_schema", this.information_schema) %}
      {% do show("this.information_schema_only", this.information_schema_only) %}
      {% do show("this.is_cte", this.is_cte) %}
      {% do show("this.is_function", this.is_function) %}
      {% do show("this.is_materialized_view", this.is_materialized_view) %}
      {% do show("this.is_pointer", this.is_pointer) %}
      {% do show("this.is_table", this.is_table) %}
      {% do show("this.is_view", this.is_view) %}
      {% do show("this.items", this.items) %}
      {% do show("this.json_schema", this.json_schema) %}
      {% do show("this.keys", this.keys) %}
      {% do show("this.limit", this.limit) %}
      {% do show("this.matches", this.matches) %}
      {% do show("this.name", this.name) %}
      {% do show("this.path", this.path) %}
      {% do show("this.quote", this.quote) %}
      {% do show("this.quote_character", this.quote_character) %}
      {% do show("this.quote_policy", this.quote_policy) %}
      {% do show("this.quoted", this.quoted) %}
      {% do show("this.renameable_relations", this.renameable_relations) %}
      {% do show("this.render", this.render) %}
      {% do show("this.render_event_time_filtered", this.render_event_time_filtered) %}
      {% do show("this.render_limited", this.render_limited) %}
      {% do show("this.replace", this.replace) %}
      {% do show("this.replace_path", this.replace_path) %}
      {% do show("this.replaceable_relations", this.replaceable_relations) %}
      {% do show("this.require_alias", this.require_alias) %}
      {% do show("this.scd_args", this.scd_args) %}
      {% do show("this.schema", this.schema) %}
      {% do show("this.table", this.table) %}
      {% do show("this.to_dict", this.to_dict) %}
      {% do show("this.to_msgpack", this.to_msgpack) %}
      {% do show("this.type", this.type) %}
      {% do show("this.validate", this.validate) %}
      {% do show("this.values", this.values) %}
      {% do show("this.without_identifier", this.without_identifier) %}
      {% do show("api.Column('a', 'int').TYPE_LABELS", api.Column('a', 'int').TYPE_LABELS) %}
      {% do show("api.Column('a', 'int').can_expand_to", api.Column('a', 'int').can_expand_to) %}
      {% do show("api.Column('a', 'int').char_size", api.Column('a', 'int').char_size) %}
      {% do show("api.Column('a', 'int').column", api.Column('a', 'int').column) %}
      {% do show("api.Column('a', 'int').create", api.Column('a', 'int').create) %}
      {% do show("api.Column('a', 'int').data_type", api.Column('a', 'int').data_type) %}
      {% do show("api.Column('a', 'int').dtype", api.Column('a', 'int').dtype) %}
      {% do show("api.Column('a', 'int').expanded_data_type", api.Column('a', 'int').expanded_data_type) %}
      {% do show("api.Column('a', 'int').fields", api.Column('a', 'int').fields) %}
      {% do show("api.Column('a', 'int').flatten", api.Column('a', 'int').flatten) %}
      {% do show("api.Column('a', 'int').from_description", api.Column('a', 'int').from_description) %}
      {% do show("api.Column('a', 'int').is_float", api.Column('a', 'int').is_float) %}
      {% do show("api.Column('a', 'int').is_integer", api.Column('a', 'int').is_integer) %}
      {% do show("api.Column('a', 'int').is_number", api.Column('a', 'int').is_number) %}
      {% do show("api.Column('a', 'int').is_numeric", api.Column('a', 'int').is_numeric) %}
      {% do show("api.Column('a', 'int').is_string", api.Column('a', 'int').is_string) %}
      {% do show("api.Column('a', 'int').is_struct", api.Column('a', 'int').is_struct) %}
      {% do show("api.Column('a', 'int').literal", api.Column('a', 'int').literal) %}
      {% do show("api.Column('a', 'int').name", api.Column('a', 'int').name) %}
      {% do show("api.Column('a', 'int').numeric_precision", api.Column('a', 'int').numeric_precision) %}
      {% do show("api.Column('a', 'int').numeric_scale", api.Column('a', 'int').numeric_scale) %}
      {% do show("api.Column('a', 'int').numeric_type", api.Column('a', 'int').numeric_type) %}
      {% do show("api.Column('a', 'int').quoted", api.Column('a', 'int').quoted) %}
      {% do show("api.Column('a', 'int').string_size", api.Column('a', 'int').string_size) %}
      {% do show("api.Column('a', 'int').string_type", api.Column('a', 'int').string_type) %}
      {% do show("api.Column('a', 'int').translate_type", api.Column('a', 'int').translate_type) %}
      {% do show("exceptions.column_type_missing", exceptions.column_type_missing) %}
      {% do show("exceptions.missing_config", exceptions.missing_config) %}
      {% do show("exceptions.missing_materialization", exceptions.missing_materialization) %}
      {% do show("exceptions.missing_relation", exceptions.missing_relation) %}
      {% do show("exceptions.raise_ambiguous_alias", exceptions.raise_ambiguous_alias) %}
      {% do show("exceptions.raise_ambiguous_catalog_match", exceptions.raise_ambiguous_catalog_match) %}
      {% do show("exceptions.raise_cache_inconsistent", exceptions.raise_cache_inconsistent) %}
      {% do show("exceptions.raise_compiler_error", exceptions.raise_compiler_error) %}
      {% do show("exceptions.raise_contract_error", exceptions.raise_contract_error) %}
      {% do show("exceptions.raise_database_error", exceptions.raise_database_error) %}
      {% do show("exceptions.raise_dataclass_not_dict", exceptions.raise_dataclass_not_dict) %}
      {% do show("exceptions.raise_dep_not_found", exceptions.raise_dep_not_found) %}
      {% do show("exceptions.raise_dependency_error", exceptions.raise_dependency_error) %}
      {% do show("exceptions.raise_duplicate_patch_name", exceptions.raise_duplicate_patch_name) %}
      {% do show("exceptions.raise_duplicate_resource_name", exceptions.raise_duplicate_resource_name) %}
      {% do show("exceptions.raise_fail_fast_error", exceptions.raise_fail_fast_error) %}
      {% do show("exceptions.raise_invalid_property_yml_version", exceptions.raise_invalid_property_yml_version) %}
      {% do show("exceptions.raise_not_implemented", exceptions.raise_not_implemented) %}
      {% do show("exceptions.relation_wrong_type", exceptions.relation_wrong_type) %}
      {% do show("exceptions.warn", exceptions.warn) %}
      {% do show("exceptions.warn_snapshot_timestamp_data_types", exceptions.warn_snapshot_timestamp_data_types) %}
      {% do show("flags.CACHE_SELECTED_ONLY", flags.CACHE_SELECTED_ONLY) %}
      {% do show("flags.DEBUG", flags.DEBUG) %}
      {% do show("flags.EMPTY", flags.EMPTY) %}
      {% do show("flags.FAIL_FAST", flags.FAIL_FAST) %}
      {% do show("flags.FULL_REFRESH", flags.FULL_REFRESH) %}
      {% do show("flags.HINTS_ENABLED", flags.HINTS_ENABLED) %}
      {% do show("flags.INDIRECT_SELECTION", flags.INDIRECT_SELECTION) %}
      {% do show("flags.INTROSPECT", flags.INTROSPECT) %}
      {% do show("flags.INVOCATION_COMMAND", flags.INVOCATION_COMMAND) %}
      {% do show("flags.LOG_CACHE_EVENTS", flags.LOG_CACHE_EVENTS) %}
      {% do show("flags.LOG_FORMAT", flags.LOG_FORMAT) %}
      {% do show("flags.LOG_PATH", flags.LOG_PATH) %}
      {% do show("flags.MAXIMUM_SEED_SIZE_MIB", flags.MAXIMUM_SEED_SIZE_MIB) %}
      {% do show("flags.NO_PRINT", flags.NO_PRINT) %}
      {% do show("flags.PARTIAL_PARSE", flags.PARTIAL_PARSE) %}
      {% do show("flags.PRINTER_WIDTH", flags.PRINTER_WIDTH) %}
      {% do show("flags.PROFILES_DIR", flags.PROFILES_DIR) %}
      {% do show("flags.QUIET", flags.QUIET) %}
      {% do show("flags.REQUIRE_SQL_HEADER_IN_TEST_CONFIGS", flags.REQUIRE_SQL_HEADER_IN_TEST_CONFIGS) %}
      {% do show("flags.SEND_ANONYMOUS_USAGE_STATS", flags.SEND_ANONYMOUS_USAGE_STATS) %}
      {% do show("flags.STATIC_PARSER", flags.STATIC_PARSER) %}
      {% do show("flags.STORE_FAILURES", flags.STORE_FAILURES) %}
      {% do show("flags.TARGET_PATH", flags.TARGET_PATH) %}
      {% do show("flags.USE_COLORS", flags.USE_COLORS) %}
      {% do show("flags.USE_EXPERIMENTAL_PARSER", flags.USE_EXPERIMENTAL_PARSER) %}
      {% do show("flags.VERSION_CHECK", flags.VERSION_CHECK) %}
      {% do show("flags.WARN_ERROR", flags.WARN_ERROR) %}
      {% do show("flags.WARN_ERROR_OPTIONS", flags.WARN_ERROR_OPTIONS) %}
      {% do show("flags.WHICH", flags.WHICH) %}
      {% do show("flags.WRITE_JSON", flags.WRITE_JSON) %}
      {% do show("target.attach", target.attach) %}
      {% do show("target.config_options", target.config_options) %}
      {% do show("target.database", target.database) %}
      {% do show("target.disable_transactions", target.disable_transactions) %}
      {% do show("target.extension_repositories", target.extension_repositories) %}
      {% do show("target.extensions", target.extensions) %}
      {% do show("target.external_root", target.external_root) %}
      {% do show("target.filesystems", target.filesystems) %}
      {% do show("target.name", target.name) %}
      {% do show("target.path", target.path) %}
      {% do show("target.plugins", target.plugins) %}
      {% do show("target.profile_name", target.profile_name) %}
      {% do show("target.schema", target.schema) %}
      {% do show("target.settings", target.settings) %}
      {% do show("target.target_name", target.target_name) %}
      {% do show("target.threads", target.threads) %}
      {% do show("target.type", target.type) %}
      {% do show("target.use_credential_provider", target.use_credential_provider) %}
      {% do show("model.access", model.access) %}
      {% do show("model.alias", model.alias) %}
      {% do show("model.columns", model.columns) %}
      {% do show("model.config", model.config) %}
      {% do show("model.config_call_dict", model.config_call_dict) %}
      {% do show("model.constraints", model.constraints) %}
      {% do show("model.contract", model.contract) %}
      {% do show("model.created_at", model.created_at) %}
      {% do show("model.database", model.database) %}
      {% do show("model.description", model.description) %}
      {% do show("model.doc_blocks", model.doc_blocks) %}
      {% do show("model.docs", model.docs) %}
      {% do show("model.fqn", model.fqn) %}
      {% do show("model.functions", model.functions) %}
      {% do show("model.language", model.language) %}
      {% do show("model.meta", model.meta) %}
      {% do show("model.metrics", model.metrics) %}
      {% do show("model.name", model.name) %}
      {% do show("model.original_file_path", model.original_file_path) %}
      {% do show("model.package_name", model.package_name) %}
      {% do show("model.path", model.path) %}
      {% do show("model.primary_key", model.primary_key) %}
      {% do show("model.refs", model.refs) %}
      {% do show("model.relation_name", model.relation_name) %}
      {% do show("model.resource_type", model.resource_type) %}
      {% do show("model.schema", model.schema) %}
      {% do show("model.sources", model.sources) %}
      {% do show("model.tags", model.tags) %}
      {% do show("model.unique_id", model.unique_id) %}
      {% do show("model.unrendered_config", model.unrendered_config) %}
      {% do show("model.unrendered_config_call_dict", model.unrendered_config_call_dict) %}
      {% do show("invocation_args_dict.allow_jinja_file_extensions", invocation_args_dict.allow_jinja_file_extensions) %}
      {% do show("invocation_args_dict.builtin_macros_prefer_overrides", invocation_args_dict.builtin_macros_prefer_overrides) %}
      {% do show("invocation_args_dict.cache_selected_only", invocation_args_dict.cache_selected_only) %}
      {% do show("invocation_args_dict.defer", invocation_args_dict.defer) %}
      {% do show("invocation_args_dict.empty", invocation_args_dict.empty) %}
      {% do show("invocation_args_dict.enable_grouped_warn_error_parser_logs", invocation_args_dict.enable_grouped_warn_error_parser_logs) %}
      {% do show("invocation_args_dict.exclude", invocation_args_dict.exclude) %}
      {% do show("invocation_args_dict.favor_state", invocation_args_dict.favor_state) %}
      {% do show("invocation_args_dict.hints_enabled", invocation_args_dict.hints_enabled) %}
      {% do show("invocation_args_dict.indirect_selection", invocation_args_dict.indirect_selection) %}
      {% do show("invocation_args_dict.introspect", invocation_args_dict.introspect) %}
      {% do show("invocation_args_dict.invocation_command", invocation_args_dict.invocation_command) %}
      {% do show("invocation_args_dict.latest_version_pointer_enabled_by_default", invocation_args_dict.latest_version_pointer_enabled_by_default) %}
      {% do show("invocation_args_dict.log_file_max_bytes", invocation_args_dict.log_file_max_bytes) %}
      {% do show("invocation_args_dict.log_format", invocation_args_dict.log_format) %}
      {% do show("invocation_args_dict.log_format_file", invocation_args_dict.log_format_file) %}
      {% do show("invocation_args_dict.log_level", invocation_args_dict.log_level) %}
      {% do show("invocation_args_dict.log_level_file", invocation_args_dict.log_level_file) %}
      {% do show("invocation_args_dict.log_path", invocation_args_dict.log_path) %}
      {% do show("invocation_args_dict.macro_debugging", invocation_args_dict.macro_debugging) %}
      {% do show("invocation_args_dict.maximum_seed_size_mib", invocation_args_dict.maximum_seed_size_mib) %}
      {% do show("invocation_args_dict.partial_parse", invocation_args_dict.partial_parse) %}
      {% do show("invocation_args_dict.partial_parse_file_diff", invocation_args_dict.partial_parse_file_diff) %}
      {% do show("invocation_args_dict.populate_cache", invocation_args_dict.populate_cache) %}
      {% do show("invocation_args_dict.print", invocation_args_dict.print) %}
      {% do show("invocation_args_dict.printer_width", invocation_args_dict.printer_width) %}
      {% do show("invocation_args_dict.profiles_dir", invocation_args_dict.profiles_dir) %}
      {% do show("invocation_args_dict.project_dir", invocation_args_dict.project_dir) %}
      {% do show("invocation_args_dict.quiet", invocation_args_dict.quiet) %}
      {% do show("invocation_args_dict.require_all_warnings_handled_by_warn_error", invocation_args_dict.require_all_warnings_handled_by_warn_error) %}
      {% do show("invocation_args_dict.require_batched_execution_for_custom_microbatch_strategy", invocation_args_dict.require_batched_execution_for_custom_microbatch_strategy) %}
      {% do show("invocation_args_dict.require_corrected_analysis_fqns", invocation_args_dict.require_corrected_analysis_fqns) %}
      {% do show("invocation_args_dict.require_explicit_package_overrides_for_builtin_materializations", invocation_args_dict.require_explicit_package_overrides_for_builtin_materializations) %}
      {% do show("invocation_args_dict.require_generic_test_arguments_property", invocation_args_dict.require_generic_test_arguments_property) %}
      {% do show("invocation_args_dict.require_nested_cumulative_type_params", invocation_args_dict.require_nested_cumulative_type_params) %}
      {% do show("invocation_args_dict.require_ref_searches_node_package_before_root", invocation_args_dict.require_ref_searches_node_package_before_root) %}
      {% do show("invocation_args_dict.require_resource_names_without_spaces", invocation_args_dict.require_resource_names_without_spaces) %}
      {% do show("invocation_args_dict.require_source_and_semantic_model_names_without_spaces", invocation_args_dict.require_source_and_semantic_model_names_without_spaces) %}
      {% do show("invocation_args_dict.require_sql_header_in_test_configs", invocation_args_dict.require_sql_header_in_test_configs) %}
      {% do show("invocation_args_dict.require_unique_project_resource_names", invocation_args_dict.require_unique_project_resource_names) %}
      {% do show("invocation_args_dict.require_valid_schema_from_generate_schema_name", invocation_args_dict.require_valid_schema_from_generate_schema_name) %}
      {% do show("invocation_args_dict.require_yaml_configuration_for_mf_time_spines", invocation_args_dict.require_yaml_configuration_for_mf_time_spines) %}
      {% do show("invocation_args_dict.select", invocation_args_dict.select) %}
      {% do show("invocation_args_dict.send_anonymous_usage_stats", invocation_args_dict.send_anonymous_usage_stats) %}
      {% do show("invocation_args_dict.show_all_deprecations", invocation_args_dict.show_all_deprecations) %}
      {% do show("invocation_args_dict.show_resource_report", invocation_args_dict.show_resource_report) %}
      {% do show("invocation_args_dict.skip_nodes_if_on_run_start_fails", invocation_args_dict.skip_nodes_if_on_run_start_fails) %}
      {% do show("invocation_args_dict.snowflake_projects_otel", invocation_args_dict.snowflake_projects_otel) %}
      {% do show("invocation_args_dict.source_freshness_run_project_hooks", invocation_args_dict.source_freshness_run_project_hooks) %}
      {% do show("invocation_args_dict.sqlparse", invocation_args_dict.sqlparse) %}
      {% do show("invocation_args_dict.state_modified_compare_more_unrendered_values", invocation_args_dict.state_modified_compare_more_unrendered_values) %}
      {% do show("invocation_args_dict.state_modified_compare_vars", invocation_args_dict.state_modified_compare_vars) %}
      {% do show("invocation_args_dict.static_parser", invocation_args_dict.static_parser) %}
      {% do show("invocation_args_dict.strict_mode", invocation_args_dict.strict_mode) %}
      {% do show("invocation_args_dict.support_custom_ref_kwargs", invocation_args_dict.support_custom_ref_kwargs) %}
      {% do show("invocation_args_dict.upload_to_artifacts_ingest_api", invocation_args_dict.upload_to_artifacts_ingest_api) %}
      {% do show("invocation_args_dict.use_catalogs_v2", invocation_args_dict.use_catalogs_v2) %}
      {% do show("invocation_args_dict.use_colors", invocation_args_dict.use_colors) %}
      {% do show("invocation_args_dict.use_colors_file", invocation_args_dict.use_colors_file) %}
      {% do show("invocation_args_dict.use_fast_test_edges", invocation_args_dict.use_fast_test_edges) %}
      {% do show("invocation_args_dict.use_v2_parser", invocation_args_dict.use_v2_parser) %}
      {% do show("invocation_args_dict.v2_parser", invocation_args_dict.v2_parser) %}
      {% do show("invocation_args_dict.validate_macro_args", invocation_args_dict.validate_macro_args) %}
      {% do show("invocation_args_dict.vars", invocation_args_dict.vars) %}
      {% do show("invocation_args_dict.version_check", invocation_args_dict.version_check) %}
      {% do show("invocation_args_dict.warn_error_options", invocation_args_dict.warn_error_options) %}
      {% do show("invocation_args_dict.which", invocation_args_dict.which) %}
      {% do show("invocation_args_dict.write_json", invocation_args_dict.write_json) %}
      {% do show("modules.pytz.timezone is defined", modules.pytz.timezone is defined) %}
      {% do show("modules.pytz.utc is defined", modules.pytz.utc is defined) %}
      {% do show("modules.pytz.country_timezones is defined", modules.pytz.country_timezones is defined) %}
      {% do show("modules.pytz.country_names is defined", modules.pytz.country_names is defined) %}
      {% do show("modules.pytz.AmbiguousTimeError is defined", modules.pytz.AmbiguousTimeError is defined) %}
      {% do show("modules.pytz.InvalidTimeError is defined", modules.pytz.InvalidTimeError is defined) %}
      {% do show("modules.pytz.NonExistentTimeError is defined", modules.pytz.NonExistentTimeError is defined) %}
      {% do show("modules.pytz.UnknownTimeZoneError is defined", modules.pytz.UnknownTimeZoneError is defined) %}
      {% do show("modules.pytz.all_timezones is defined", modules.pytz.all_timezones is defined) %}
      {% do show("modules.pytz.all_timezones_set is defined", modules.pytz.all_timezones_set is defined) %}
      {% do show("modules.pytz.common_timezones is defined", modules.pytz.common_timezones is defined) %}
      {% do show("modules.pytz.common_timezones_set is defined", modules.pytz.common_timezones_set is defined) %}
      {% do show("modules.pytz.BaseTzInfo is defined", modules.pytz.BaseTzInfo is defined) %}
      {% do show("modules.pytz.FixedOffset is defined", modules.pytz.FixedOffset is defined) %}
      {% do show("modules.datetime.date is defined", modules.datetime.date is defined) %}
      {% do show("modules.datetime.datetime is defined", modules.datetime.datetime is defined) %}
      {% do show("modules.datetime.time is defined", modules.datetime.time is defined) %}
      {% do show("modules.datetime.timedelta is defined", modules.datetime.timedelta is defined) %}
      {% do show("modules.datetime.tzinfo is defined", modules.datetime.tzinfo is defined) %}
      {% do show("modules.re.match is defined", modules.re.match is defined) %}
      {% do show("modules.re.fullmatch is defined", modules.re.fullmatch is defined) %}
      {% do show("modules.re.search is defined", modules.re.search is defined) %}
      {% do show("modules.re.sub is defined", modules.re.sub is defined) %}
      {% do show("modules.re.subn is defined", modules.re.subn is defined) %}
      {% do show("modules.re.split is defined", modules.re.split is defined) %}
      {% do show("modules.re.findall is defined", modules.re.findall is defined) %}
      {% do show("modules.re.finditer is defined", modules.re.finditer is defined) %}
      {% do show("modules.re.compile is defined", modules.re.compile is defined) %}
      {% do show("modules.re.purge is defined", modules.re.purge is defined) %}
      {% do show("modules.re.template is defined", modules.re.template is defined) %}
      {% do show("modules.re.escape is defined", modules.re.escape is defined) %}
      {% do show("modules.re.error is defined", modules.re.error is defined) %}
      {% do show("modules.re.Pattern is defined", modules.re.Pattern is defined) %}
      {% do show("modules.re.Match is defined", modules.re.Match is defined) %}
      {% do show("modules.re.A is defined", modules.re.A is defined) %}
      {% do show("modules.re.I is defined", modules.re.I is defined) %}
      {% do show("modules.re.L is defined", modules.re.L is defined) %}
      {% do show("modules.re.M is defined", modules.re.M is defined) %}
      {% do show("modules.re.S is defined", modules.re.S is defined) %}
      {% do show("modules.re.X is defined", modules.re.X is defined) %}
      {% do show("modules.re.U is defined", modules.re.U is defined) %}
      {% do show("modules.re.ASCII is defined", modules.re.ASCII is defined) %}
      {% do show("modules.re.IGNORECASE is defined", modules.re.IGNORECASE is defined) %}
      {% do show("modules.re.LOCALE is defined", modules.re.LOCALE is defined) %}
      {% do show("modules.re.MULTILINE is defined", modules.re.MULTILINE is defined) %}
      {% do show("modules.re.DOTALL is defined", modules.re.DOTALL is defined) %}
      {% do show("modules.re.VERBOSE is defined", modules.re.VERBOSE is defined) %}
      {% do show("modules.re.UNICODE is defined", modules.re.UNICODE is defined) %}
      {% do show("modules.re.NOFLAG is defined", modules.re.NOFLAG is defined) %}
      {% do show("modules.re.RegexFlag is defined", modules.re.RegexFlag is defined) %}
      {% do show("modules.itertools.count is defined", modules.itertools.count is defined) %}
      {% do show("modules.itertools.cycle is defined", modules.itertools.cycle is defined) %}
      {% do show("modules.itertools.repeat is defined", modules.itertools.repeat is defined) %}
      {% do show("modules.itertools.accumulate is defined", modules.itertools.accumulate is defined) %}
      {% do show("modules.itertools.chain is defined", modules.itertools.chain is defined) %}
      {% do show("modules.itertools.compress is defined", modules.itertools.compress is defined) %}
      {% do show("modules.itertools.islice is defined", modules.itertools.islice is defined) %}
      {% do show("modules.itertools.starmap is defined", modules.itertools.starmap is defined) %}
      {% do show("modules.itertools.tee is defined", modules.itertools.tee is defined) %}
      {% do show("modules.itertools.zip_longest is defined", modules.itertools.zip_longest is defined) %}
      {% do show("modules.itertools.product is defined", modules.itertools.product is defined) %}
      {% do show("modules.itertools.permutations is defined", modules.itertools.permutations is defined) %}
      {% do show("modules.itertools.combinations is defined", modules.itertools.combinations is defined) %}
      {% do show("modules.itertools.combinations_with_replacement is defined", modules.itertools.combinations_with_replacement is defined) %}
      {% do show("graph.exposures | length", graph.exposures | length) %}
      {% do show("graph.functions | length", graph.functions | length) %}
      {% do show("graph.groups | length", graph.groups | length) %}
      {% do show("graph.metrics | length", graph.metrics | length) %}
      {% do show("graph.nodes | length", graph.nodes | length) %}
      {% do show("graph.sources | length", graph.sources | length) %}
      {% do show("graph.semantic_models | length", graph.semantic_models | length) %}
      {% do show("graph.saved_queries | length", graph.saved_queries | length) %}
      {% do show("graph.unit_tests | length", graph.unit_tests | length) %}
      {% do show("graph.nodes['model.shop.first'].access", graph.nodes['model.shop.first'].access) %}
      {% do show("graph.nodes['model.shop.first'].alias", graph.nodes['model.shop.first'].alias) %}
      {% do show("graph.nodes['model.shop.first'].batch", graph.nodes['model.shop.first'].batch) %}
      {% do show("graph.nodes['model.shop.first'].build_path", graph.nodes['model.shop.first'].build_path) %}
      {% do show("graph.nodes['model.shop.first'].checksum", graph.nodes['model.shop.first'].checksum) %}
      {% do show("graph.nodes['model.shop.first'].columns", graph.nodes['model.shop.first'].columns) %}
      {% do show("graph.nodes['model.shop.first'].compiled", graph.nodes['model.shop.first'].compiled) %}
      {% do show("graph.nodes['model.shop.first'].compiled_code", graph.nodes['model.shop.first'].compiled_code) %}
      {% do show("graph.nodes['model.shop.first'].compiled_path", graph.nodes['model.shop.first'].compiled_path) %}
      {% do show("graph.nodes['model.shop.first'].config", graph.nodes['model.shop.first'].config) %}
      {% do show("graph.nodes['model.shop.first'].config_call_dict", graph.nodes['model.shop.first'].config_call_dict) %}
      {% do show("graph.nodes['model.shop.first'].constraints", graph.nodes['model.shop.first'].constraints) %}
      {% do show("graph.nodes['model.shop.first'].contract", graph.nodes['model.shop.first'].contract) %}
      {% do show("graph.nodes['model.shop.first'].created_at", graph.nodes['model.shop.first'].created_at) %}
      {% do show("graph.nodes['model.shop.first'].database", graph.nodes['model.shop.first'].database) %}
      {% do show("graph.nodes['model.shop.first'].defer_relation", graph.nodes['model.shop.first'].defer_relation) %}
      {% do show("graph.nodes['model.shop.first'].depends_on", graph.nodes['model.shop.first'].depends_on) %}
      {% do show("graph.nodes['model.shop.first'].deprecation_date", graph.nodes['model.shop.first'].deprecation_date) %}
      {% do show("graph.nodes['model.shop.first'].description", graph.nodes['model.shop.first'].description) %}
      {% do show("graph.nodes['model.shop.first'].doc_blocks", graph.nodes['model.shop.first'].doc_blocks) %}
      {% do show("graph.nodes['model.shop.first'].docs", graph.nodes['model.shop.first'].docs) %}
      {% do show("graph.nodes['model.shop.first'].extra_ctes", graph.nodes['model.shop.first'].extra_ctes) %}
      {% do show("graph.nodes['model.shop.first'].extra_ctes_injected", graph.nodes['model.shop.first'].extra_ctes_injected) %}
      {% do show("graph.nodes['model.shop.first'].fqn", graph.nodes['model.shop.first'].fqn) %}
      {% do show("graph.nodes['model.shop.first'].functions", graph.nodes['model.shop.first'].functions) %}
      {% do show("graph.nodes['model.shop.first'].group", graph.nodes['model.shop.first'].group) %}
      {% do show("graph.nodes['model.shop.first'].language", graph.nodes['model.shop.first'].language) %}
      {% do show("graph.nodes['model.shop.first'].latest_version", graph.nodes['model.shop.first'].latest_version) %}
      {% do show("graph.nodes['model.shop.first'].meta", graph.nodes['model.shop.first'].meta) %}
      {% do show("graph.nodes['model.shop.first'].metrics", graph.nodes['model.shop.first'].metrics) %}
      {% do show("graph.nodes['model.shop.first'].name", graph.nodes['model.shop.first'].name) %}
      {% do show("graph.nodes['model.shop.first'].original_file_path", graph.nodes['model.shop.first'].original_file_path) %}
      {% do show("graph.nodes['model.shop.first'].package_name", graph.nodes['model.shop.first'].package_name) %}
      {% do show("graph.nodes['model.shop.first'].patch_path", graph.nodes['model.shop.first'].patch_path) %}
      {% do show("graph.nodes['model.shop.first'].path", graph.nodes['model.shop.first'].path) %}
      {% do show("graph.nodes['model.shop.first'].primary_key", graph.nodes['model.shop.first'].primary_key) %}
      {% do show("graph.nodes['model.shop.first'].raw_code", graph.nodes['model.shop.first'].raw_code) %}
      {% do show("graph.nodes['model.shop.first'].refs", graph.nodes['model.shop.first'].refs) %}
      {% do show("graph.nodes['model.shop.first'].relation_name", graph.nodes['model.shop.first'].relation_name) %}
      {% do show("graph.nodes['model.shop.first'].resource_type", graph.nodes['model.shop.first'].resource_type) %}
      {% do show("graph.nodes['model.shop.first'].schema", graph.nodes['model.shop.first'].schema) %}
      {% do show("graph.nodes['model.shop.first'].sources", graph.nodes['model.shop.first'].sources) %}
      {% do show("graph.nodes['model.shop.first'].tags", graph.nodes['model.shop.first'].tags) %}
      {% do show("graph.nodes['model.shop.first'].time_spine", graph.nodes['model.shop.first'].time_spine) %}
      {% do show("graph.nodes['model.shop.first'].unique_id", graph.nodes['model.shop.first'].unique_id) %}
      {% do show("graph.nodes['model.shop.first'].unrendered_config", graph.nodes['model.shop.first'].unrendered_config) %}
      {% do show("graph.nodes['model.shop.first'].unrendered_config_call_dict", graph.nodes['model.shop.first'].unrendered_config_call_dict) %}
      {% do show("graph.nodes['model.shop.first'].version", graph.nodes['model.shop.first'].version) %}
      {% do show("table.aggregate", table.aggregate) %}
      {% do show("table.bar_chart", table.bar_chart) %}
      {% do show("table.bins", table.bins) %}
      {% do show("table.column_chart", table.column_chart) %}
      {% do show("table.column_names", table.column_names) %}
      {% do show("table.column_types", table.column_types) %}
      {% do show("table.columns", table.columns) %}
      {% do show("table.compute", table.compute) %}
      {% do show("table.denormalize", table.denormalize) %}
      {% do show("table.distinct", table.distinct) %}
      {% do show("table.exclude", table.exclude) %}
      {% do show("table.find", table.find) %}
      {% do show("table.from_csv", table.from_csv) %}
      {% do show("table.from_fixed", table.from_fixed) %}
      {% do show("table.from_json", table.from_json) %}
      {% do show("table.from_object", table.from_object) %}
      {% do show("table.group_by", table.group_by) %}
      {% do show("table.homogenize", table.homogenize) %}
      {% do show("table.join", table.join) %}
      {% do show("table.limit", table.limit) %}
      {% do show("table.line_chart", table.line_chart) %}
      {% do show("table.merge", table.merge) %}
      {% do show("table.normalize", table.normalize) %}
      {% do show("table.order_by", table.order_by) %}
      {% do show("table.pivot", table.pivot) %}
      {% do show("table.print_bars", table.print_bars) %}
      {% do show("table.print_csv", table.print_csv) %}
      {% do show("table.print_html", table.print_html) %}
      {% do show("table.print_json", table.print_json) %}
      {% do show("table.print_structure", table.print_structure) %}
      {% do show("table.print_table", table.print_table) %}
      {% do show("table.rename", table.rename) %}
      {% do show("table.row_names", table.row_names) %}
      {% do show("table.rows", table.rows) %}
      {% do show("table.scatterplot", table.scatterplot) %}
      {% do show("table.select", table.select) %}
      {% do show("table.to_csv", table.to_csv) %}
      {% do show("table.to_json", table.to_json) %}
      {% do show("table.where", table.where) %}
      {% do show("table.columns[0].count", table.columns[0].count) %}
      {% do show("table.columns[0].data_type", table.columns[0].data_type) %}
      {% do show("table.columns[0].dict", table.columns[0].dict) %}
      {% do show("table.columns[0].get", table.columns[0].get) %}
      {% do show("table.columns[0].index", table.columns[0].index) %}
      {% do show("table.columns[0].items", table.columns[0].items) %}
      {% do show("table.columns[0].keys", table.columns[0].keys) %}
      {% do show("table.columns[0].name", table.columns[0].name) %}
      {% do show("table.columns[0].values", table.columns[0].values) %}
      {% do show("table.columns[0].values_distinct", table.columns[0].values_distinct) %}
      {% do show("table.columns[0].values_sorted", table.columns[0].values_sorted) %}
      {% do show("table.columns[0].values_without_nulls", table.columns[0].values_without_nulls) %}
      {% do show("table.columns[0].values_without_nulls_sorted", table.columns[0].values_without_nulls_sorted) %}
      {% do show("table.rows[0].count", table.rows[0].count) %}
      {% do show("table.rows[0].dict", table.rows[0].dict) %}
      {% do show("table.rows[0].get", table.rows[0].get) %}
      {% do show("table.rows[0].index", table.rows[0].index) %}
      {% do show("table.rows[0].items", table.rows[0].items) %}
      {% do show("table.rows[0].keys", table.rows[0].keys) %}
      {% do show("table.rows[0].values", table.rows[0].values) %}
    {% endif %}{% endmacro %}
    {% macro show_results() %}{% if execute %}
      {% do show("results[0].ADDITIONAL_PROPERTIES", results[0].ADDITIONAL_PROPERTIES) %}
      {% do show("results[0].Config", results[0].Config) %}
      {% do show("results[0].adapter_response", results[0].adapter_response) %}
      {% do show("results[0].agate_table", results[0].agate_table) %}
      {% do show("results[0].batch_results", results[0].batch_results) %}
      {% do show("results[0].execution_time", results[0].execution_time) %}
      {% do show("results[0].failures", results[0].failures) %}
      {% do show("results[0].from_dict", results[0].from_dict) %}
      {% do show("results[0].from_msgpack", results[0].from_msgpack) %}
      {% do show("results[0].from_node", results[0].from_node) %}
      {% do show("results[0].json_schema", results[0].json_schema) %}
      {% do show("results[0].message", results[0].message) %}
      {% do show("results[0].node", results[0].node) %}
      {% do show("results[0].overload_results", results[0].overload_results) %}
      {% do show("results[0].skipped", results[0].skipped) %}
      {% do show("results[0].state_decision_id", results[0].state_decision_id) %}
      {% do show("results[0].status", results[0].status) %}
      {% do show("results[0].thread_id", results[0].thread_id) %}
      {% do show("results[0].timing", results[0].timing) %}
      {% do show("results[0].to_dict", results[0].to_dict) %}
      {% do show("results[0].to_msg_dict", results[0].to_msg_dict) %}
      {% do show("results[0].to_msgpack", results[0].to_msgpack) %}
      {% do show("results[0].validate", results[0].validate) %}
      {% do show("results[0].node.ADDITIONAL_PROPERTIES", results[0].node.ADDITIONAL_PROPERTIES) %}
      {% do show("results[0].node.Config", results[0].node.Config) %}
      {% do show("results[0].node.access", results[0].node.access) %}
      {% do show("results[0].node.alias", results[0].node.alias) %}
      {% do show("results[0].node.all_constraints", results[0].node.all_constraints) %}
      {% do show("results[0].node.batch", results[0].node.batch) %}
      {% do show("results[0].node.build_contract_checksum", results[0].node.build_contract_checksum) %}
      {% do show("results[0].node.build_path", results[0].node.build_path) %}
      {% do show("results[0].node.checksum", results[0].node.checksum) %}
      {% do show("results[0].node.clear_event_status", results[0].node.clear_event_status) %}
      {% do show("results[0].node.columns", results[0].node.columns) %}
      {% do show("results[0].node.compiled", results[0].node.compiled) %}
      {% do show("results[0].node.compiled_code", results[0].node.compiled_code) %}
      {% do show("results[0].node.compiled_path", results[0].node.compiled_path) %}
      {% do show("results[0].node.config", results[0].node.config) %}
      {% do show("results[0].node.config_call_dict", results[0].node.config_call_dict) %}
      {% do show("results[0].node.constraints", results[0].node.constraints) %}
      {% do show("results[0].node.contract", results[0].node.contract) %}
      {% do show("results[0].node.created_at", results[0].node.created_at) %}
      {% do show("results[0].node.database", results[0].node.database) %}
      {% do show("results[0].node.defer_relation", results[0].node.defer_relation) %}
      {% do show("results[0].node.depends_on", results[0].node.depends_on) %}
      {% do show("results[0].node.depends_on_macros", results[0].node.depends_on_macros) %}
      {% do show("results[0].node.depends_on_nodes", results[0].node.depends_on_nodes) %}
      {% do show("results[0].node.deprecation_date", results[0].node.deprecation_date) %}
      {% do show("results[0].node.description", results[0].node.description) %}
      {% do show("results[0].node.direct_parents", results[0].node.direct_parents) %}
      {% do show("results[0].node.doc_blocks", results[0].node.doc_blocks) %}
      {% do show("results[0].node.docs", results[0].node.docs) %}
      {% do show("results[0].node.empty", results[0].node.empty) %}
      {% do show("results[0].node.extra_ctes", results[0].node.extra_ctes) %}
      {% do show("results[0].node.extra_ctes_injected", results[0].node.extra_ctes_injected) %}
      {% do show("results[0].node.file_id", results[0].node.file_id) %}
      {% do show("results[0].node.fqn", results[0].node.fqn) %}
      {% do show("results[0].node.from_args", results[0].node.from_args) %}
      {% do show("results[0].node.from_dict", results[0].node.from_dict) %}
      {% do show("results[0].node.from_msgpack", results[0].node.from_msgpack) %}
      {% do show("results[0].node.from_resource", results[0].node.from_resource) %}
      {% do show("results[0].node.functions", results[0].node.functions) %}
      {% do show("results[0].node.get_materialization", results[0].node.get_materialization) %}
      {% do show("results[0].node.get_target_write_path", results[0].node.get_target_write_path) %}
      {% do show("results[0].node.group", results[0].node.group) %}
      {% do show("results[0].node.has_this", results[0].node.has_this) %}
      {% do show("results[0].node.identifier", results[0].node.identifier) %}
      {% do show("results[0].node.infer_primary_key", results[0].node.infer_primary_key) %}
      {% do show("results[0].node.is_ephemeral", results[0].node.is_ephemeral) %}
      {% do show("results[0].node.is_ephemeral_model", results[0].node.is_ephemeral_model) %}
      {% do show("results[0].node.is_external_node", results[0].node.is_external_node) %}
      {% do show("results[0].node.is_latest_version", results[0].node.is_latest_version) %}
      {% do show("results[0].node.is_past_deprecation_date", results[0].node.is_past_deprecation_date) %}
      {% do show("results[0].node.is_refable", results[0].node.is_refable) %}
      {% do show("results[0].node.is_relational", results[0].node.is_relational) %}
      {% do show("results[0].node.is_versioned", results[0].node.is_versioned) %}
      {% do show("results[0].node.json_schema", results[0].node.json_schema) %}
      {% do show("results[0].node.language", results[0].node.language) %}
      {% do show("results[0].node.latest_version", results[0].node.latest_version) %}
      {% do show("results[0].node.materialization_enforces_constraints", results[0].node.materialization_enforces_constraints) %}
      {% do show("results[0].node.meta", results[0].node.meta) %}
      {% do show("results[0].node.metrics", results[0].node.metrics) %}
      {% do show("results[0].node.name", results[0].node.name) %}
      {% do show("results[0].node.node_info", results[0].node.node_info) %}
      {% do show("results[0].node.original_file_path", results[0].node.original_file_path) %}
      {% do show("results[0].node.package_name", results[0].node.package_name) %}
      {% do show("results[0].node.patch_path", results[0].node.patch_path) %}
      {% do show("results[0].node.path", results[0].node.path) %}
      {% do show("results[0].node.previous_batch_results", results[0].node.previous_batch_results) %}
      {% do show("results[0].node.primary_key", results[0].node.primary_key) %}
      {% do show("results[0].node.quoting_dict", results[0].node.quoting_dict) %}
      {% do show("results[0].node.raw_code", results[0].node.raw_code) %}
      {% do show("results[0].node.refs", results[0].node.refs) %}
      {% do show("results[0].node.relation_name", results[0].node.relation_name) %}
      {% do show("results[0].node.resource_class", results[0].node.resource_class) %}
      {% do show("results[0].node.resource_type", results[0].node.resource_type) %}
      {% do show("results[0].node.same_body", results[0].node.same_body) %}
      {% do show("results[0].node.same_config", results[0].node.same_config) %}
      {% do show("results[0].node.same_contents", results[0].node.same_contents) %}
      {% do show("results[0].node.same_contract", results[0].node.same_contract) %}
      {% do show("results[0].node.same_contract_removed", results[0].node.same_contract_removed) %}
      {% do show("results[0].node.same_database_representation", results[0].node.same_database_representation) %}
      {% do show("results[0].node.same_fqn", results[0].node.same_fqn) %}
      {% do show("results[0].node.same_persisted_description", results[0].node.same_persisted_description) %}
      {% do show("results[0].node.same_ref_representation", results[0].node.same_ref_representation) %}
      {% do show("results[0].node.schema", results[0].node.schema) %}
      {% do show("results[0].node.search_name", results[0].node.search_name) %}
      {% do show("results[0].node.set_cte", results[0].node.set_cte) %}
      {% do show("results[0].node.should_store_failures", results[0].node.should_store_failures) %}
      {% do show("results[0].node.sources", results[0].node.sources) %}
      {% do show("results[0].node.tags", results[0].node.tags) %}
      {% do show("results[0].node.time_spine", results[0].node.time_spine) %}
      {% do show("results[0].node.to_dict", results[0].node.to_dict) %}
      {% do show("results[0].node.to_msgpack", results[0].node.to_msgpack) %}
      {% do show("results[0].node.to_resource", results[0].node.to_resource) %}
      {% do show("results[0].node.unique_id", results[0].node.unique_id) %}
      {% do show("results[0].node.unrendered_config", results[0].node.unrendered_config) %}
      {% do show("results[0].node.unrendered_config_call_dict", results[0].node.unrendered_config_call_dict) %}
      {% do show("results[0].node.update_event_status", results[0].node.update_event_status) %}
      {% do show("results[0].node.validate", results[0].node.validate) %}
      {% do show("results[0].node.version", results[0].node.version) %}
      {% do show("results[0].node.write_node", results[0].node.write_node) %}
      {% do show("results[0].node.config.ADDITIONAL_PROPERTIES", results[0].node.config.ADDITIONAL_PROPERTIES) %}
      {% do show("results[0].node.config.Config", results[0].node.config.Config) %}
      {% do show("results[0].node.config.access", results[0].node.config.access) %}
      {% do show("results[0].node.config.alias", results[0].node.config.alias) %}
      {% do show("results[0].node.config.batch_size", results[0].node.config.batch_size) %}
      {% do show("results[0].node.config.begin", results[0].node.config.begin) %}
      {% do show("results[0].node.config.column_types", results[0].node.config.column_types) %}
      {% do show("results[0].node.config.compare_key", results[0].node.config.compare_key) %}
      {% do show("results[0].node.config.concurrent_batches", results[0].node.config.concurrent_batches) %}
      {% do show("results[0].node.config.contract", results[0].node.config.contract) %}
      {% do show("results[0].node.config.database", results[0].node.config.database) %}
      {% do show("results[0].node.config.docs", results[0].node.config.docs) %}
      {% do show("results[0].node.config.enabled", results[0].node.config.enabled) %}
      {% do show("results[0].node.config.event_time", results[0].node.config.event_time) %}
      {% do show("results[0].node.config.extra", results[0].node.config.extra) %}
      {% do show("results[0].node.config.finalize_and_validate", results[0].node.config.finalize_and_validate) %}
      {% do show("results[0].node.config.freshness", results[0].node.config.freshness) %}
      {% do show("results[0].node.config.from_dict", results[0].node.config.from_dict) %}
      {% do show("results[0].node.config.from_msgpack", results[0].node.config.from_msgpack) %}
      {% do show("results[0].node.config.full_refresh", results[0].node.config.full_refresh) %}
      {% do show("results[0].node.config.get", results[0].node.config.get) %}
      {% do show("results[0].node.config.grants", results[0].node.config.grants) %}
      {% do show("results[0].node.config.group", results[0].node.config.group) %}
      {% do show("results[0].node.config.incremental_strategy", results[0].node.config.incremental_strategy) %}
      {% do show("results[0].node.config.json_schema", results[0].node.config.json_schema) %}
      {% do show("results[0].node.config.latest_version_pointer", results[0].node.config.latest_version_pointer) %}
      {% do show("results[0].node.config.lookback", results[0].node.config.lookback) %}
      {% do show("results[0].node.config.materialized", results[0].node.config.materialized) %}
      {% do show("results[0].node.config.mergebehavior", results[0].node.config.mergebehavior) %}
      {% do show("results[0].node.config.meta", results[0].node.config.meta) %}
      {% do show("results[0].node.config.meta_get", results[0].node.config.meta_get) %}
      {% do show("results[0].node.config.on_configuration_change", results[0].node.config.on_configuration_change) %}
      {% do show("results[0].node.config.on_error", results[0].node.config.on_error) %}
      {% do show("results[0].node.config.on_schema_change", results[0].node.config.on_schema_change) %}
      {% do show("results[0].node.config.packages", results[0].node.config.packages) %}
      {% do show("results[0].node.config.persist_docs", results[0].node.config.persist_docs) %}
      {% do show("results[0].node.config.post_hook", results[0].node.config.post_hook) %}
      {% do show("results[0].node.config.pre_hook", results[0].node.config.pre_hook) %}
      {% do show("results[0].node.config.quoting", results[0].node.config.quoting) %}
      {% do show("results[0].node.config.replace", results[0].node.config.replace) %}
      {% do show("results[0].node.config.same_contents", results[0].node.config.same_contents) %}
      {% do show("results[0].node.config.schema", results[0].node.config.schema) %}
      {% do show("results[0].node.config.static_analysis", results[0].node.config.static_analysis) %}
      {% do show("results[0].node.config.tags", results[0].node.config.tags) %}
      {% do show("results[0].node.config.to_dict", results[0].node.config.to_dict) %}
      {% do show("results[0].node.config.to_msgpack", results[0].node.config.to_msgpack) %}
      {% do show("results[0].node.config.unique_key", results[0].node.config.unique_key) %}
      {% do show("results[0].node.config.update_from", results[0].node.config.update_from) %}
      {% do show("results[0].node.config.validate", results[0].node.config.validate) %}
      {% do show("results[0].timing[0].ADDITIONAL_PROPERTIES", results[0].timing[0].ADDITIONAL_PROPERTIES) %}
      {% do show("results[0].timing[0].Config", results[0].timing[0].Config) %}
      {% do show("results[0].timing[0].begin", results[0].timing[0].begin) %}
      {% do show("results[0].timing[0].completed_at", results[0].timing[0].completed_at) %}
      {% do show("results[0].timing[0].end", results[0].timing[0].end) %}
      {% do show("results[0].timing[0].from_dict", results[0].timing[0].from_dict) %}
      {% do show("results[0].timing[0].from_msgpack", results[0].timing[0].from_msgpack) %}
      {% do show("results[0].timing[0].json_schema", results[0].timing[0].json_schema) %}
      {% do show("results[0].timing[0].name", results[0].timing[0].name) %}
      {% do show("results[0].timing[0].started_at", results[0].timing[0].started_at) %}
      {% do show("results[0].timing[0].to_dict", results[0].timing[0].to_dict) %}
      {% do show("results[0].timing[0].to_msg_dict", results[0].timing[0].to_msg_dict) %}
      {% do show("results[0].timing[0].to_msgpack", results[0].timing[0].to_msgpack) %}
      {% do show("results[0].timing[0].validate", results[0].timing[0].validate) %}
      {% do show("results[0].to_dict().keys() | sort", results[0].to_dict().keys() | sort) %}
    {% endif %}{% endmacro %}
steps:
  - dbt: run
