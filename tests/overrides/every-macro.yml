about: >-
  Each macro that dbt's materializations and adapter can reach is overridden by one that says its name. So the recording
  lists the macros that dbt calls in each step. core/testkit/tests/overrides.rs holds Dabble to that list.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  profiles.yml: |
    shop: {target: dev, outputs: {dev: {type: duckdb, path: warehouse.duckdb, schema: work}}}
  models/a_view.sql: select 1 as id
  models/a_table.sql: "{{ config(materialized='table') }} select 1 as id, 'a' as name"
  models/with_extras.sql: |
    {{ config(materialized='table', indexes=[{'columns': ['id']}], persist_docs={'relation': true, 'columns': true},
              pre_hook='select 1', partitioned_by='id', sorted_by='id') }}
    select 1 as id
  models/with_contract.sql: "{{ config(materialized='table', contract={'enforced': true}) }} select 1 as id"
  models/with_foreign_key.sql: "{{ config(materialized='table', contract={'enforced': true}) }} from {{ ref('with_contract') }}"
  models/a_function.sql: "{{ config(materialized='table_function') }} select 1 as id"
  models/by_key.sql: "{{ config(materialized='incremental', unique_key='id', on_schema_change='sync_all_columns') }} select 1 as id, 'a' as name"
  models/appended.sql: "{{ config(materialized='incremental', incremental_strategy='append') }} select 1 as id, 'a' as name"
  models/merged.sql: |
    {{ config(materialized='incremental', incremental_strategy='merge', unique_key='id', merge_update_columns=['name']) }}
    select 1 as id, 'a' as name
  models/merged_by_clause.sql: |
    {{ config(materialized='incremental', incremental_strategy='merge', unique_key='id',
              merge_clauses={'when_matched': [{'action': 'update', 'mode': 'explicit', 'update': {'include': ['name']}}]}) }}
    select 1 as id, 'a' as name
  models/batched.sql: |
    {{ config(materialized='incremental', incremental_strategy='microbatch', event_time='at_time', begin='2024-07-10', batch_size='day') }}
    select timestamp '2024-07-10' as at_time
  models/reader.sql: select id from {{ ref('a_table') }}
  models/properties.yml: |
    models:
      - {name: with_extras, description: A table, columns: [{name: id, description: Its key}]}
      - {name: with_contract, columns: [{name: id, data_type: int, constraints: [{type: primary_key}]}]}
      - name: with_foreign_key
        columns: [{name: id, data_type: int, constraints: [{type: foreign_key, to: "ref('with_contract')", to_columns: [id]}]}]
    seeds:
      - {name: towns, config: {column_types: {id: int}}}
      - {name: slow_towns, config: {fast: false}}
    sources:
      - name: work
        config: {freshness: {warn_after: {count: 1, period: day}}}
        tables:
          - {name: events, config: {loaded_at_field: at_time}}
          - {name: queried, config: {loaded_at_query: "select timestamp '2024-07-10'"}}
    unit_tests:
      - {name: reads, model: reader, given: [{input: "ref('a_table')", rows: [{id: 1, name: a}]}], expect: {rows: [{id: 1}]}}
  snapshots/all.sql: |
    {% snapshot by_time %}
      {{ config(strategy='timestamp', unique_key='id', updated_at='at_time') }}
      select 1 as id, 'b' as name, timestamp '2024-02-01' as at_time
    {% endsnapshot %}
    {% snapshot by_check %}
      {{ config(strategy='check', unique_key=['id'], check_cols='all', hard_deletes='new_record') }}
      select 2 as id, 'b' as name, timestamp '2024-02-01' as at_time
    {% endsnapshot %}
    {% snapshot by_new_column %}
      {{ config(strategy='check', unique_key='id', check_cols=['size']) }}
      select 1 as id, 'a' as name, timestamp '2024-02-01' as at_time, 3 as size
    {% endsnapshot %}
  seeds/towns.csv: "id\n1\n"
  seeds/slow_towns.csv: "id\n1\n"
  tests/no_rows.sql: select 1 as id where false
  macros/use_adapter.sql: |
    {% macro use_adapter() %}
      {% do adapter.check_schema_exists('warehouse', 'work') %}
      {% do adapter.drop_schema(api.Relation.create('warehouse', 'work')) %}
    {% endmacro %}
  macros/overrides.sql: |
    {% macro called(name) %}
      {% if execute and name not in graph %}{% do graph.update({name: true}) %}{% do print(name) %}{% endif %}
    {% endmacro %}
    {% macro alter_column_comment() %}{% do called("alter_column_comment") %}{{ return(dbt.alter_column_comment(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__alter_column_comment() %}{% do called("duckdb__alter_column_comment") %}{{ return(dbt.duckdb__alter_column_comment(*varargs, **kwargs)) }}{% endmacro %}
    {% macro alter_column_type() %}{% do called("alter_column_type") %}{{ return(dbt.alter_column_type(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__alter_column_type() %}{% do called("duckdb__alter_column_type") %}{{ return(dbt.duckdb__alter_column_type(*varargs, **kwargs)) }}{% endmacro %}
    {% macro alter_relation_add_remove_columns() %}{% do called("alter_relation_add_remove_columns") %}{{ return(dbt.alter_relation_add_remove_columns(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__alter_relation_add_remove_columns() %}{% do called("duckdb__alter_relation_add_remove_columns") %}{{ return(dbt.duckdb__alter_relation_add_remove_columns(*varargs, **kwargs)) }}{% endmacro %}
    {% macro alter_relation_comment() %}{% do called("alter_relation_comment") %}{{ return(dbt.alter_relation_comment(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__alter_relation_comment() %}{% do called("duckdb__alter_relation_comment") %}{{ return(dbt.duckdb__alter_relation_comment(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__alter_table_set_partitioned_by() %}{% do called("duckdb__alter_table_set_partitioned_by") %}{{ return(dbt.duckdb__alter_table_set_partitioned_by(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__alter_table_set_sorted_by() %}{% do called("duckdb__alter_table_set_sorted_by") %}{{ return(dbt.duckdb__alter_table_set_sorted_by(*varargs, **kwargs)) }}{% endmacro %}
    {% macro apply_grants() %}{% do called("apply_grants") %}{{ return(dbt.apply_grants(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__apply_grants() %}{% do called("duckdb__apply_grants") %}{{ return(dbt.duckdb__apply_grants(*varargs, **kwargs)) }}{% endmacro %}
    {% macro assert_columns_equivalent() %}{% do called("assert_columns_equivalent") %}{{ return(dbt.assert_columns_equivalent(*varargs, **kwargs)) }}{% endmacro %}
    {% macro build_snapshot_staging_table() %}{% do called("build_snapshot_staging_table") %}{{ return(dbt.build_snapshot_staging_table(*varargs, **kwargs)) }}{% endmacro %}
    {% macro build_snapshot_table() %}{% do called("build_snapshot_table") %}{{ return(dbt.build_snapshot_table(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__build_snapshot_table() %}{% do called("default__build_snapshot_table") %}{{ return(dbt.default__build_snapshot_table(*varargs, **kwargs)) }}{% endmacro %}
    {% macro can_clone_table() %}{% do called("can_clone_table") %}{{ return(dbt.can_clone_table(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__can_clone_table() %}{% do called("default__can_clone_table") %}{{ return(dbt.default__can_clone_table(*varargs, **kwargs)) }}{% endmacro %}
    {% macro cast() %}{% do called("cast") %}{{ return(dbt.cast(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__cast() %}{% do called("default__cast") %}{{ return(dbt.default__cast(*varargs, **kwargs)) }}{% endmacro %}
    {% macro check_for_schema_changes() %}{% do called("check_for_schema_changes") %}{{ return(dbt.check_for_schema_changes(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__check_for_schema_changes() %}{% do called("default__check_for_schema_changes") %}{{ return(dbt.default__check_for_schema_changes(*varargs, **kwargs)) }}{% endmacro %}
    {% macro check_schema_exists() %}{% do called("check_schema_exists") %}{{ return(dbt.check_schema_exists(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__check_schema_exists() %}{% do called("duckdb__check_schema_exists") %}{{ return(dbt.duckdb__check_schema_exists(*varargs, **kwargs)) }}{% endmacro %}
    {% macro check_time_data_types() %}{% do called("check_time_data_types") %}{{ return(dbt.check_time_data_types(*varargs, **kwargs)) }}{% endmacro %}
    {% macro collect_freshness() %}{% do called("collect_freshness") %}{{ return(dbt.collect_freshness(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__collect_freshness() %}{% do called("default__collect_freshness") %}{{ return(dbt.default__collect_freshness(*varargs, **kwargs)) }}{% endmacro %}
    {% macro collect_freshness_custom_sql() %}{% do called("collect_freshness_custom_sql") %}{{ return(dbt.collect_freshness_custom_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__collect_freshness_custom_sql() %}{% do called("default__collect_freshness_custom_sql") %}{{ return(dbt.default__collect_freshness_custom_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro copy_grants() %}{% do called("copy_grants") %}{{ return(dbt.copy_grants(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__copy_grants() %}{% do called("default__copy_grants") %}{{ return(dbt.default__copy_grants(*varargs, **kwargs)) }}{% endmacro %}
    {% macro create_columns() %}{% do called("create_columns") %}{{ return(dbt.create_columns(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__create_columns() %}{% do called("duckdb__create_columns") %}{{ return(dbt.duckdb__create_columns(*varargs, **kwargs)) }}{% endmacro %}
    {% macro create_csv_table() %}{% do called("create_csv_table") %}{{ return(dbt.create_csv_table(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__create_csv_table() %}{% do called("duckdb__create_csv_table") %}{{ return(dbt.duckdb__create_csv_table(*varargs, **kwargs)) }}{% endmacro %}
    {% macro create_indexes() %}{% do called("create_indexes") %}{{ return(dbt.create_indexes(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__create_indexes() %}{% do called("default__create_indexes") %}{{ return(dbt.default__create_indexes(*varargs, **kwargs)) }}{% endmacro %}
    {% macro create_or_replace_clone() %}{% do called("create_or_replace_clone") %}{{ return(dbt.create_or_replace_clone(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__create_or_replace_clone() %}{% do called("default__create_or_replace_clone") %}{{ return(dbt.default__create_or_replace_clone(*varargs, **kwargs)) }}{% endmacro %}
    {% macro create_schema() %}{% do called("create_schema") %}{{ return(dbt.create_schema(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__create_schema() %}{% do called("duckdb__create_schema") %}{{ return(dbt.duckdb__create_schema(*varargs, **kwargs)) }}{% endmacro %}
    {% macro create_table_as() %}{% do called("create_table_as") %}{{ return(dbt.create_table_as(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__create_table_as() %}{% do called("duckdb__create_table_as") %}{{ return(dbt.duckdb__create_table_as(*varargs, **kwargs)) }}{% endmacro %}
    {% macro create_table_options() %}{% do called("create_table_options") %}{{ return(dbt.create_table_options(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__create_table_options() %}{% do called("duckdb__create_table_options") %}{{ return(dbt.duckdb__create_table_options(*varargs, **kwargs)) }}{% endmacro %}
    {% macro create_view_as() %}{% do called("create_view_as") %}{{ return(dbt.create_view_as(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__create_view_as() %}{% do called("duckdb__create_view_as") %}{{ return(dbt.duckdb__create_view_as(*varargs, **kwargs)) }}{% endmacro %}
    {% macro current_timestamp() %}{% do called("current_timestamp") %}{{ return(dbt.current_timestamp(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__current_timestamp() %}{% do called("duckdb__current_timestamp") %}{{ return(dbt.duckdb__current_timestamp(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__diff_column_data_types() %}{% do called("default__diff_column_data_types") %}{{ return(dbt.default__diff_column_data_types(*varargs, **kwargs)) }}{% endmacro %}
    {% macro diff_column_data_types() %}{% do called("diff_column_data_types") %}{{ return(dbt.diff_column_data_types(*varargs, **kwargs)) }}{% endmacro %}
    {% macro diff_columns() %}{% do called("diff_columns") %}{{ return(dbt.diff_columns(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__dispatch_temporary_relation() %}{% do called("duckdb__dispatch_temporary_relation") %}{{ return(dbt.duckdb__dispatch_temporary_relation(*varargs, **kwargs)) }}{% endmacro %}
    {% macro drop_foreign_key_dependents() %}{% do called("drop_foreign_key_dependents") %}{{ return(dbt.drop_foreign_key_dependents(*varargs, **kwargs)) }}{% endmacro %}
    {% macro drop_indexes_on_relation() %}{% do called("drop_indexes_on_relation") %}{{ return(dbt.drop_indexes_on_relation(*varargs, **kwargs)) }}{% endmacro %}
    {% macro drop_relation() %}{% do called("drop_relation") %}{{ return(dbt.drop_relation(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__drop_relation() %}{% do called("duckdb__drop_relation") %}{{ return(dbt.duckdb__drop_relation(*varargs, **kwargs)) }}{% endmacro %}
    {% macro drop_relation_for_rebuild() %}{% do called("drop_relation_for_rebuild") %}{{ return(dbt.drop_relation_for_rebuild(*varargs, **kwargs)) }}{% endmacro %}
    {% macro drop_relation_if_exists() %}{% do called("drop_relation_if_exists") %}{{ return(dbt.drop_relation_if_exists(*varargs, **kwargs)) }}{% endmacro %}
    {% macro drop_schema() %}{% do called("drop_schema") %}{{ return(dbt.drop_schema(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__drop_schema() %}{% do called("duckdb__drop_schema") %}{{ return(dbt.duckdb__drop_schema(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb_escape_comment() %}{% do called("duckdb_escape_comment") %}{{ return(dbt.duckdb_escape_comment(*varargs, **kwargs)) }}{% endmacro %}
    {% macro enforced_constraint_types() %}{% do called("enforced_constraint_types") %}{{ return(dbt.enforced_constraint_types(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__equals() %}{% do called("default__equals") %}{{ return(dbt.default__equals(*varargs, **kwargs)) }}{% endmacro %}
    {% macro equals() %}{% do called("equals") %}{{ return(dbt.equals(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__escape_single_quotes() %}{% do called("default__escape_single_quotes") %}{{ return(dbt.default__escape_single_quotes(*varargs, **kwargs)) }}{% endmacro %}
    {% macro escape_single_quotes() %}{% do called("escape_single_quotes") %}{{ return(dbt.escape_single_quotes(*varargs, **kwargs)) }}{% endmacro %}
    {% macro existing_constraint_types() %}{% do called("existing_constraint_types") %}{{ return(dbt.existing_constraint_types(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__format_column() %}{% do called("default__format_column") %}{{ return(dbt.default__format_column(*varargs, **kwargs)) }}{% endmacro %}
    {% macro format_columns() %}{% do called("format_columns") %}{{ return(dbt.format_columns(*varargs, **kwargs)) }}{% endmacro %}
    {% macro format_row() %}{% do called("format_row") %}{{ return(dbt.format_row(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__get_assert_columns_equivalent() %}{% do called("default__get_assert_columns_equivalent") %}{{ return(dbt.default__get_assert_columns_equivalent(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_assert_columns_equivalent() %}{% do called("get_assert_columns_equivalent") %}{{ return(dbt.get_assert_columns_equivalent(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__get_batch_size() %}{% do called("duckdb__get_batch_size") %}{{ return(dbt.duckdb__get_batch_size(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_batch_size() %}{% do called("get_batch_size") %}{{ return(dbt.get_batch_size(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__get_binding_char() %}{% do called("duckdb__get_binding_char") %}{{ return(dbt.duckdb__get_binding_char(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_binding_char() %}{% do called("get_binding_char") %}{{ return(dbt.get_binding_char(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__get_column_names() %}{% do called("default__get_column_names") %}{{ return(dbt.default__get_column_names(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_column_names() %}{% do called("get_column_names") %}{{ return(dbt.get_column_names(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_column_schema_from_query() %}{% do called("get_column_schema_from_query") %}{{ return(dbt.get_column_schema_from_query(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__get_columns_for_unit_tests() %}{% do called("default__get_columns_for_unit_tests") %}{{ return(dbt.default__get_columns_for_unit_tests(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_columns_for_unit_tests() %}{% do called("get_columns_for_unit_tests") %}{{ return(dbt.get_columns_for_unit_tests(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__get_columns_in_query() %}{% do called("default__get_columns_in_query") %}{{ return(dbt.default__get_columns_in_query(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_columns_in_query() %}{% do called("get_columns_in_query") %}{{ return(dbt.get_columns_in_query(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__get_columns_in_relation() %}{% do called("duckdb__get_columns_in_relation") %}{{ return(dbt.duckdb__get_columns_in_relation(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_columns_in_relation() %}{% do called("get_columns_in_relation") %}{{ return(dbt.get_columns_in_relation(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__get_create_index_sql() %}{% do called("duckdb__get_create_index_sql") %}{{ return(dbt.duckdb__get_create_index_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_create_index_sql() %}{% do called("get_create_index_sql") %}{{ return(dbt.get_create_index_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__get_create_materialized_view_as_sql() %}{% do called("default__get_create_materialized_view_as_sql") %}{{ return(dbt.default__get_create_materialized_view_as_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_create_materialized_view_as_sql() %}{% do called("get_create_materialized_view_as_sql") %}{{ return(dbt.get_create_materialized_view_as_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__get_create_sql() %}{% do called("default__get_create_sql") %}{{ return(dbt.default__get_create_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_create_sql() %}{% do called("get_create_sql") %}{{ return(dbt.get_create_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__get_create_table_as_sql() %}{% do called("default__get_create_table_as_sql") %}{{ return(dbt.default__get_create_table_as_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_create_table_as_sql() %}{% do called("get_create_table_as_sql") %}{{ return(dbt.get_create_table_as_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__get_create_table_options() %}{% do called("duckdb__get_create_table_options") %}{{ return(dbt.duckdb__get_create_table_options(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__get_create_view_as_sql() %}{% do called("default__get_create_view_as_sql") %}{{ return(dbt.default__get_create_view_as_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_create_view_as_sql() %}{% do called("get_create_view_as_sql") %}{{ return(dbt.get_create_view_as_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__get_csv_sql() %}{% do called("default__get_csv_sql") %}{{ return(dbt.default__get_csv_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_csv_sql() %}{% do called("get_csv_sql") %}{{ return(dbt.get_csv_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_dbt_valid_to_current() %}{% do called("get_dbt_valid_to_current") %}{{ return(dbt.get_dbt_valid_to_current(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__get_delete_insert_merge_sql() %}{% do called("duckdb__get_delete_insert_merge_sql") %}{{ return(dbt.duckdb__get_delete_insert_merge_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_delete_insert_merge_sql() %}{% do called("get_delete_insert_merge_sql") %}{{ return(dbt.get_delete_insert_merge_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__get_empty_schema_sql() %}{% do called("default__get_empty_schema_sql") %}{{ return(dbt.default__get_empty_schema_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_empty_schema_sql() %}{% do called("get_empty_schema_sql") %}{{ return(dbt.get_empty_schema_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__get_empty_subquery_sql() %}{% do called("duckdb__get_empty_subquery_sql") %}{{ return(dbt.duckdb__get_empty_subquery_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_empty_subquery_sql() %}{% do called("get_empty_subquery_sql") %}{{ return(dbt.get_empty_subquery_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_expected_sql() %}{% do called("get_expected_sql") %}{{ return(dbt.get_expected_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_fixture_sql() %}{% do called("get_fixture_sql") %}{{ return(dbt.get_fixture_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__get_incremental_append_sql() %}{% do called("default__get_incremental_append_sql") %}{{ return(dbt.default__get_incremental_append_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_incremental_append_sql() %}{% do called("get_incremental_append_sql") %}{{ return(dbt.get_incremental_append_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__get_incremental_default_sql() %}{% do called("duckdb__get_incremental_default_sql") %}{{ return(dbt.duckdb__get_incremental_default_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_incremental_default_sql() %}{% do called("get_incremental_default_sql") %}{{ return(dbt.get_incremental_default_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__get_incremental_delete_insert_sql() %}{% do called("default__get_incremental_delete_insert_sql") %}{{ return(dbt.default__get_incremental_delete_insert_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_incremental_delete_insert_sql() %}{% do called("get_incremental_delete_insert_sql") %}{{ return(dbt.get_incremental_delete_insert_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__get_incremental_merge_sql() %}{% do called("duckdb__get_incremental_merge_sql") %}{{ return(dbt.duckdb__get_incremental_merge_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_incremental_merge_sql() %}{% do called("get_incremental_merge_sql") %}{{ return(dbt.get_incremental_merge_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__get_incremental_microbatch_sql() %}{% do called("duckdb__get_incremental_microbatch_sql") %}{{ return(dbt.duckdb__get_incremental_microbatch_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_incremental_microbatch_sql() %}{% do called("get_incremental_microbatch_sql") %}{{ return(dbt.get_incremental_microbatch_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_insert_into_sql() %}{% do called("get_insert_into_sql") %}{{ return(dbt.get_insert_into_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__get_limit_sql() %}{% do called("default__get_limit_sql") %}{{ return(dbt.default__get_limit_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_limit_subquery_sql() %}{% do called("get_limit_subquery_sql") %}{{ return(dbt.get_limit_subquery_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_list_of_column_names() %}{% do called("get_list_of_column_names") %}{{ return(dbt.get_list_of_column_names(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__get_merge_sql() %}{% do called("duckdb__get_merge_sql") %}{{ return(dbt.duckdb__get_merge_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__get_merge_update_columns() %}{% do called("default__get_merge_update_columns") %}{{ return(dbt.default__get_merge_update_columns(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_merge_update_columns() %}{% do called("get_merge_update_columns") %}{{ return(dbt.get_merge_update_columns(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__get_or_create_relation() %}{% do called("default__get_or_create_relation") %}{{ return(dbt.default__get_or_create_relation(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_or_create_relation() %}{% do called("get_or_create_relation") %}{{ return(dbt.get_or_create_relation(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__get_partitioned_by() %}{% do called("duckdb__get_partitioned_by") %}{{ return(dbt.duckdb__get_partitioned_by(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_quoted_csv() %}{% do called("get_quoted_csv") %}{{ return(dbt.get_quoted_csv(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_seed_column_quoted_csv() %}{% do called("get_seed_column_quoted_csv") %}{{ return(dbt.get_seed_column_quoted_csv(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__get_select_subquery() %}{% do called("default__get_select_subquery") %}{{ return(dbt.default__get_select_subquery(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_select_subquery() %}{% do called("get_select_subquery") %}{{ return(dbt.get_select_subquery(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_show_sql() %}{% do called("get_show_sql") %}{{ return(dbt.get_show_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_snapshot_get_time_data_type() %}{% do called("get_snapshot_get_time_data_type") %}{{ return(dbt.get_snapshot_get_time_data_type(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_snapshot_table_column_names() %}{% do called("get_snapshot_table_column_names") %}{{ return(dbt.get_snapshot_table_column_names(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__get_sorted_by() %}{% do called("duckdb__get_sorted_by") %}{{ return(dbt.duckdb__get_sorted_by(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__get_table_columns_and_constraints() %}{% do called("default__get_table_columns_and_constraints") %}{{ return(dbt.default__get_table_columns_and_constraints(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_table_columns_and_constraints() %}{% do called("get_table_columns_and_constraints") %}{{ return(dbt.get_table_columns_and_constraints(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__get_test_sql() %}{% do called("default__get_test_sql") %}{{ return(dbt.default__get_test_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_test_sql() %}{% do called("get_test_sql") %}{{ return(dbt.get_test_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__get_true_sql() %}{% do called("default__get_true_sql") %}{{ return(dbt.default__get_true_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_true_sql() %}{% do called("get_true_sql") %}{{ return(dbt.get_true_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__get_unit_test_sql() %}{% do called("default__get_unit_test_sql") %}{{ return(dbt.default__get_unit_test_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_unit_test_sql() %}{% do called("get_unit_test_sql") %}{{ return(dbt.get_unit_test_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro get_updated_at_column_data_type() %}{% do called("get_updated_at_column_data_type") %}{{ return(dbt.get_updated_at_column_data_type(*varargs, **kwargs)) }}{% endmacro %}
    {% macro has_foreign_key_constraints() %}{% do called("has_foreign_key_constraints") %}{{ return(dbt.has_foreign_key_constraints(*varargs, **kwargs)) }}{% endmacro %}
    {% macro incremental_validate_on_schema_change() %}{% do called("incremental_validate_on_schema_change") %}{{ return(dbt.incremental_validate_on_schema_change(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__list_relations_without_caching() %}{% do called("duckdb__list_relations_without_caching") %}{{ return(dbt.duckdb__list_relations_without_caching(*varargs, **kwargs)) }}{% endmacro %}
    {% macro list_relations_without_caching() %}{% do called("list_relations_without_caching") %}{{ return(dbt.list_relations_without_caching(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__list_schemas() %}{% do called("duckdb__list_schemas") %}{{ return(dbt.duckdb__list_schemas(*varargs, **kwargs)) }}{% endmacro %}
    {% macro list_schemas() %}{% do called("list_schemas") %}{{ return(dbt.list_schemas(*varargs, **kwargs)) }}{% endmacro %}
    {% macro load_cached_relation() %}{% do called("load_cached_relation") %}{{ return(dbt.load_cached_relation(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__load_csv_rows() %}{% do called("duckdb__load_csv_rows") %}{{ return(dbt.duckdb__load_csv_rows(*varargs, **kwargs)) }}{% endmacro %}
    {% macro load_csv_rows() %}{% do called("load_csv_rows") %}{{ return(dbt.load_csv_rows(*varargs, **kwargs)) }}{% endmacro %}
    {% macro load_relation() %}{% do called("load_relation") %}{{ return(dbt.load_relation(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__make_backup_relation() %}{% do called("default__make_backup_relation") %}{{ return(dbt.default__make_backup_relation(*varargs, **kwargs)) }}{% endmacro %}
    {% macro make_backup_relation() %}{% do called("make_backup_relation") %}{{ return(dbt.make_backup_relation(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__make_intermediate_relation() %}{% do called("default__make_intermediate_relation") %}{{ return(dbt.default__make_intermediate_relation(*varargs, **kwargs)) }}{% endmacro %}
    {% macro make_intermediate_relation() %}{% do called("make_intermediate_relation") %}{{ return(dbt.make_intermediate_relation(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__make_temp_relation() %}{% do called("default__make_temp_relation") %}{{ return(dbt.default__make_temp_relation(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__make_temp_relation() %}{% do called("duckdb__make_temp_relation") %}{{ return(dbt.duckdb__make_temp_relation(*varargs, **kwargs)) }}{% endmacro %}
    {% macro make_temp_relation() %}{% do called("make_temp_relation") %}{{ return(dbt.make_temp_relation(*varargs, **kwargs)) }}{% endmacro %}
    {% macro may_be_foreign_key_target() %}{% do called("may_be_foreign_key_target") %}{{ return(dbt.may_be_foreign_key_target(*varargs, **kwargs)) }}{% endmacro %}
    {% macro merge_clause_defaults() %}{% do called("merge_clause_defaults") %}{{ return(dbt.merge_clause_defaults(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__merge_join_clause() %}{% do called("duckdb__merge_join_clause") %}{{ return(dbt.duckdb__merge_join_clause(*varargs, **kwargs)) }}{% endmacro %}
    {% macro noop_statement() %}{% do called("noop_statement") %}{% set body = caller() %}{% call dbt.noop_statement(*varargs, **kwargs) %}{{ body }}{% endcall %}{% endmacro %}
    {% macro normalize_incremental_predicates() %}{% do called("normalize_incremental_predicates") %}{{ return(dbt.normalize_incremental_predicates(*varargs, **kwargs)) }}{% endmacro %}
    {% macro normalize_string_or_list() %}{% do called("normalize_string_or_list") %}{{ return(dbt.normalize_string_or_list(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__persist_docs() %}{% do called("default__persist_docs") %}{{ return(dbt.default__persist_docs(*varargs, **kwargs)) }}{% endmacro %}
    {% macro persist_docs() %}{% do called("persist_docs") %}{{ return(dbt.persist_docs(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__post_snapshot() %}{% do called("duckdb__post_snapshot") %}{{ return(dbt.duckdb__post_snapshot(*varargs, **kwargs)) }}{% endmacro %}
    {% macro post_snapshot() %}{% do called("post_snapshot") %}{{ return(dbt.post_snapshot(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__process_schema_changes() %}{% do called("default__process_schema_changes") %}{{ return(dbt.default__process_schema_changes(*varargs, **kwargs)) }}{% endmacro %}
    {% macro process_schema_changes() %}{% do called("process_schema_changes") %}{{ return(dbt.process_schema_changes(*varargs, **kwargs)) }}{% endmacro %}
    {% macro py_current_timestring() %}{% do called("py_current_timestring") %}{{ return(dbt.py_current_timestring(*varargs, **kwargs)) }}{% endmacro %}
    {% macro py_write_table() %}{% do called("py_write_table") %}{{ return(dbt.py_write_table(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__rename_relation() %}{% do called("duckdb__rename_relation") %}{{ return(dbt.duckdb__rename_relation(*varargs, **kwargs)) }}{% endmacro %}
    {% macro rename_relation() %}{% do called("rename_relation") %}{{ return(dbt.rename_relation(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__replace() %}{% do called("default__replace") %}{{ return(dbt.default__replace(*varargs, **kwargs)) }}{% endmacro %}
    {% macro replace() %}{% do called("replace") %}{{ return(dbt.replace(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__reset_csv_table() %}{% do called("default__reset_csv_table") %}{{ return(dbt.default__reset_csv_table(*varargs, **kwargs)) }}{% endmacro %}
    {% macro reset_csv_table() %}{% do called("reset_csv_table") %}{{ return(dbt.reset_csv_table(*varargs, **kwargs)) }}{% endmacro %}
    {% macro restore_foreign_key_dependents() %}{% do called("restore_foreign_key_dependents") %}{{ return(dbt.restore_foreign_key_dependents(*varargs, **kwargs)) }}{% endmacro %}
    {% macro run_hooks() %}{% do called("run_hooks") %}{{ return(dbt.run_hooks(*varargs, **kwargs)) }}{% endmacro %}
    {% macro run_query() %}{% do called("run_query") %}{{ return(dbt.run_query(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__safe_cast() %}{% do called("duckdb__safe_cast") %}{{ return(dbt.duckdb__safe_cast(*varargs, **kwargs)) }}{% endmacro %}
    {% macro safe_cast() %}{% do called("safe_cast") %}{{ return(dbt.safe_cast(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__seed_column_type() %}{% do called("duckdb__seed_column_type") %}{{ return(dbt.duckdb__seed_column_type(*varargs, **kwargs)) }}{% endmacro %}
    {% macro should_full_refresh() %}{% do called("should_full_refresh") %}{{ return(dbt.should_full_refresh(*varargs, **kwargs)) }}{% endmacro %}
    {% macro should_revoke() %}{% do called("should_revoke") %}{{ return(dbt.should_revoke(*varargs, **kwargs)) }}{% endmacro %}
    {% macro should_store_failures() %}{% do called("should_store_failures") %}{{ return(dbt.should_store_failures(*varargs, **kwargs)) }}{% endmacro %}
    {% macro snapshot_check_all_get_existing_columns() %}{% do called("snapshot_check_all_get_existing_columns") %}{{ return(dbt.snapshot_check_all_get_existing_columns(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__snapshot_check_column_exists() %}{% do called("default__snapshot_check_column_exists") %}{{ return(dbt.default__snapshot_check_column_exists(*varargs, **kwargs)) }}{% endmacro %}
    {% macro snapshot_check_strategy() %}{% do called("snapshot_check_strategy") %}{{ return(dbt.snapshot_check_strategy(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__snapshot_get_time() %}{% do called("duckdb__snapshot_get_time") %}{{ return(dbt.duckdb__snapshot_get_time(*varargs, **kwargs)) }}{% endmacro %}
    {% macro snapshot_get_time() %}{% do called("snapshot_get_time") %}{{ return(dbt.snapshot_get_time(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__snapshot_hash_arguments() %}{% do called("default__snapshot_hash_arguments") %}{{ return(dbt.default__snapshot_hash_arguments(*varargs, **kwargs)) }}{% endmacro %}
    {% macro snapshot_hash_arguments() %}{% do called("snapshot_hash_arguments") %}{{ return(dbt.snapshot_hash_arguments(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__snapshot_merge_sql() %}{% do called("duckdb__snapshot_merge_sql") %}{{ return(dbt.duckdb__snapshot_merge_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro snapshot_merge_sql() %}{% do called("snapshot_merge_sql") %}{{ return(dbt.snapshot_merge_sql(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__snapshot_staging_table() %}{% do called("default__snapshot_staging_table") %}{{ return(dbt.default__snapshot_staging_table(*varargs, **kwargs)) }}{% endmacro %}
    {% macro snapshot_staging_table() %}{% do called("snapshot_staging_table") %}{{ return(dbt.snapshot_staging_table(*varargs, **kwargs)) }}{% endmacro %}
    {% macro snapshot_timestamp_strategy() %}{% do called("snapshot_timestamp_strategy") %}{{ return(dbt.snapshot_timestamp_strategy(*varargs, **kwargs)) }}{% endmacro %}
    {% macro sql_convert_columns_in_relation() %}{% do called("sql_convert_columns_in_relation") %}{{ return(dbt.sql_convert_columns_in_relation(*varargs, **kwargs)) }}{% endmacro %}
    {% macro statement() %}{% do called("statement") %}{% set body = caller() %}{% call dbt.statement(*varargs, **kwargs) %}{{ body }}{% endcall %}{% endmacro %}
    {% macro strategy_dispatch() %}{% do called("strategy_dispatch") %}{{ return(dbt.strategy_dispatch(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__string_literal() %}{% do called("default__string_literal") %}{{ return(dbt.default__string_literal(*varargs, **kwargs)) }}{% endmacro %}
    {% macro string_literal() %}{% do called("string_literal") %}{{ return(dbt.string_literal(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__sync_column_schemas() %}{% do called("default__sync_column_schemas") %}{{ return(dbt.default__sync_column_schemas(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__sync_column_schemas() %}{% do called("duckdb__sync_column_schemas") %}{{ return(dbt.duckdb__sync_column_schemas(*varargs, **kwargs)) }}{% endmacro %}
    {% macro sync_column_schemas() %}{% do called("sync_column_schemas") %}{{ return(dbt.sync_column_schemas(*varargs, **kwargs)) }}{% endmacro %}
    {% macro table_columns_and_constraints() %}{% do called("table_columns_and_constraints") %}{{ return(dbt.table_columns_and_constraints(*varargs, **kwargs)) }}{% endmacro %}
    {% macro duckdb__truncate_relation() %}{% do called("duckdb__truncate_relation") %}{{ return(dbt.duckdb__truncate_relation(*varargs, **kwargs)) }}{% endmacro %}
    {% macro truncate_relation() %}{% do called("truncate_relation") %}{{ return(dbt.truncate_relation(*varargs, **kwargs)) }}{% endmacro %}
    {% macro unique_key_fields() %}{% do called("unique_key_fields") %}{{ return(dbt.unique_key_fields(*varargs, **kwargs)) }}{% endmacro %}
    {% macro unique_key_is_not_null() %}{% do called("unique_key_is_not_null") %}{{ return(dbt.unique_key_is_not_null(*varargs, **kwargs)) }}{% endmacro %}
    {% macro unique_key_is_null() %}{% do called("unique_key_is_null") %}{{ return(dbt.unique_key_is_null(*varargs, **kwargs)) }}{% endmacro %}
    {% macro unique_key_join_on() %}{% do called("unique_key_join_on") %}{{ return(dbt.unique_key_join_on(*varargs, **kwargs)) }}{% endmacro %}
    {% macro validate_dict_field() %}{% do called("validate_dict_field") %}{{ return(dbt.validate_dict_field(*varargs, **kwargs)) }}{% endmacro %}
    {% macro validate_doc_columns() %}{% do called("validate_doc_columns") %}{{ return(dbt.validate_doc_columns(*varargs, **kwargs)) }}{% endmacro %}
    {% macro validate_ducklake_restrictions() %}{% do called("validate_ducklake_restrictions") %}{{ return(dbt.validate_ducklake_restrictions(*varargs, **kwargs)) }}{% endmacro %}
    {% macro default__validate_fixture_rows() %}{% do called("default__validate_fixture_rows") %}{{ return(dbt.default__validate_fixture_rows(*varargs, **kwargs)) }}{% endmacro %}
    {% macro validate_fixture_rows() %}{% do called("validate_fixture_rows") %}{{ return(dbt.validate_fixture_rows(*varargs, **kwargs)) }}{% endmacro %}
    {% macro validate_merge_clause_list() %}{% do called("validate_merge_clause_list") %}{{ return(dbt.validate_merge_clause_list(*varargs, **kwargs)) }}{% endmacro %}
    {% macro validate_merge_clauses() %}{% do called("validate_merge_clauses") %}{{ return(dbt.validate_merge_clauses(*varargs, **kwargs)) }}{% endmacro %}
    {% macro validate_merge_config() %}{% do called("validate_merge_config") %}{{ return(dbt.validate_merge_config(*varargs, **kwargs)) }}{% endmacro %}
    {% macro validate_string_field() %}{% do called("validate_string_field") %}{{ return(dbt.validate_string_field(*varargs, **kwargs)) }}{% endmacro %}
    {% macro validate_string_list_field() %}{% do called("validate_string_list_field") %}{{ return(dbt.validate_string_list_field(*varargs, **kwargs)) }}{% endmacro %}
steps:
  - sql: drop schema if exists work cascade
  - dbt: run -s a_view
  - sql: drop schema if exists work cascade; create schema work; create view work.a_view as select 1; create view work.a_view__dbt_tmp as select 1
  - dbt: run -s a_view
  - sql: drop schema if exists work cascade; create schema work
  - dbt: run -s a_table
  - sql: drop schema if exists work cascade; create schema work; create table work.a_table (id int, name text)
  - dbt: run -s a_table
  - sql: drop schema if exists work cascade; create schema work; create table work.with_extras (id int, name text)
  - dbt: run -s with_extras
  - sql: drop schema if exists work cascade; create schema work
  - dbt: run -s with_contract
  - sql: drop schema if exists work cascade; create schema work; create table work.with_contract (id int primary key); create table work.with_foreign_key (id int references work.with_contract (id))
  - dbt: run -s with_contract with_foreign_key
  - sql: drop schema if exists work cascade; create schema work
  - dbt: run -s a_function
  - sql: drop schema if exists work cascade; create schema work
  - dbt: run -s by_key
  - sql: drop schema if exists work cascade; create schema work; create table work.by_key (id int, name text)
  - dbt: run -s by_key --full-refresh
  - sql: drop schema if exists work cascade; create schema work; create table work.by_key (id text, gone int)
  - dbt: run -s by_key
  - sql: drop schema if exists work cascade; create schema work; create table work.appended (id int, name text)
  - dbt: run -s appended
  - sql: drop schema if exists work cascade; create schema work; create table work.merged (id int, name text)
  - dbt: run -s merged
  - sql: drop schema if exists work cascade; create schema work; create table work.merged_by_clause (id int, name text)
  - dbt: run -s merged_by_clause
  - sql: drop schema if exists work cascade; create schema work; create table work.batched (at_time timestamp)
  - dbt: run -s batched
  - sql: drop schema if exists work cascade; create schema work
  - dbt: snapshot -s by_time
  - sql: drop schema if exists work cascade; create schema work; create table work.by_time as select 1 as id, 'a' as name, timestamp '2024-01-01' as at_time, 'x' as dbt_scd_id, at_time as dbt_updated_at, at_time as dbt_valid_from, null::timestamp as dbt_valid_to
  - dbt: snapshot -s by_time
  - sql: drop schema if exists work cascade; create schema work
  - dbt: snapshot -s by_check
  - sql: drop schema if exists work cascade; create schema work; create table work.by_check as select 1 as id, 'a' as name, timestamp '2024-01-01' as at_time, 'x' as dbt_scd_id, at_time as dbt_updated_at, at_time as dbt_valid_from, null::timestamp as dbt_valid_to, 'False' as dbt_is_deleted
  - dbt: snapshot -s by_check
  - sql: drop schema if exists work cascade; create schema work; create table work.by_new_column as select 1 as id, 'a' as name, timestamp '2024-01-01' as at_time, 'x' as dbt_scd_id, at_time as dbt_updated_at, at_time as dbt_valid_from, null::timestamp as dbt_valid_to
  - dbt: snapshot -s by_new_column
  - sql: drop schema if exists work cascade; create schema work
  - dbt: seed -s towns
  - sql: drop schema if exists work cascade; create schema work; create table work.towns (id int)
  - dbt: seed -s towns
  - sql: drop schema if exists work cascade; create schema work; create table work.towns (id int)
  - dbt: seed -s towns --full-refresh
  - sql: drop schema if exists work cascade; create schema work
  - dbt: seed -s slow_towns
  - sql: drop schema if exists work cascade; create schema work
  - dbt: test -s no_rows
  - sql: drop schema if exists work cascade; create schema work; create table work.no_rows (id int, name text)
  - dbt: test -s no_rows --store-failures
  - sql: drop schema if exists work cascade; create schema work; create table work.a_table (id int, name text)
  - dbt: test -s test_type:unit
  - sql: drop schema if exists work cascade; create schema work
  - dbt: show -s a_view
  - sql: drop schema if exists work cascade; create schema work; create table work.events as select timestamp '2024-07-10' as at_time
  - dbt: source freshness
  - sql: drop schema if exists work cascade; create schema work
  - dbt: run-operation use_adapter
