{# Finding, naming and dropping relations and schemas. #}

{# Custom schemas apply in the target named prod alone, and there without the prefix. #}
{% macro generate_schema_name_for_env(custom_schema_name, node) -%}
  {{ target.schema if custom_schema_name is none or target.name != 'prod' else custom_schema_name | trim }}
{%- endmacro %}

{% macro default__generate_latest_version_pointer_alias(custom_alias_name=none, node=none) -%}
  {{ (custom_alias_name or node.name) | trim }}
{%- endmacro %}

{# Gives [whether it exists, the relation]; despite the name it creates nothing in the warehouse. #}
{% macro default__get_or_create_relation(database, schema, identifier, type) %}
  {% set found = adapter.get_relation(database, schema, identifier) %}
  {% do return([found is not none, found or api.Relation.create(database, schema, identifier, type=type)]) %}
{% endmacro %}

{% macro default__information_schema_name(database) %}{{ database ~ '.' if database }}INFORMATION_SCHEMA{% endmacro %}

{% macro duckdb__list_schemas(database) %}
  {% set filter = 'true' if database is none else dbt._is_named('catalog_name', database) %}
  {% do return(run_query('select schema_name from system.information_schema.schemata where ' ~ filter)) %}
{% endmacro %}

{% macro duckdb__check_schema_exists(information_schema, schema) %}
  {% set filter = dbt._is_named('catalog_name', information_schema.database) ~ ' and ' ~ dbt._is_named('schema_name', schema) %}
  {% do return(run_query('select count(*) from system.information_schema.schemata where ' ~ filter)) %}
{% endmacro %}

{% macro duckdb__list_relations_without_caching(schema_relation) %}
  {% set listing %}
    select table_catalog as database, table_name as name, table_schema as schema, if(table_type = 'VIEW', 'view', 'table') as type
    from system.information_schema.tables
    where {{ dbt._is_named('table_catalog', schema_relation.database) }} and {{ dbt._is_named('table_schema', schema_relation.schema) }}
  {% endset %}
  {% do return(run_query(listing)) %}
{% endmacro %}

{% macro _is_named(column, name) %}lower({{ column }}) = '{{ dbt.default__escape_single_quotes(name | lower) }}'{% endmacro %}

{% macro default__drop_schema_named(schema_name) %}{% do adapter.drop_schema(api.Relation.create(schema=schema_name)) %}{% endmacro %}

{% macro default__get_drop_sql(relation) %}drop {{ relation.type }} if exists {{ relation.render() }} cascade{% endmacro %}

{% macro default__drop_table(relation) %}{{ dbt.default__get_drop_sql(relation.incorporate(type='table')) }}{% endmacro %}

{% macro default__drop_view(relation) %}{{ dbt.default__get_drop_sql(relation.incorporate(type='view')) }}{% endmacro %}

{# DuckDB's index names are unique in a schema, and the table being replaced still holds its own. #}
{% macro duckdb__get_create_index_sql(relation, index_dict) -%}
  {%- set kind = 'unique index' if index_dict.get('unique') else 'index' -%}
  {%- set columns = index_dict['columns'] | join(', ') -%}
  create {{ kind }} "{{ local_md5([invocation_id, relation.render(), kind, columns] | join(' ')) }}" on {{ relation }} ({{ columns }});
{%- endmacro %}

{% macro default__create_indexes(relation) %}
  {%- for index in config.get('indexes') or [] %}{% do run_query(get_create_index_sql(relation, index)) %}{% endfor -%}
{% endmacro %}

{% macro get_limit_subquery_sql(sql, limit) %}{{ adapter.dispatch('get_limit_sql', 'dbt')(sql, limit) }}{% endmacro %}

{% macro default__get_limit_sql(sql, limit) %}
  {{ sql }}
  {{ 'limit ' ~ limit if limit is not none }}
{%- endmacro %}

{% macro get_show_sql(compiled_code, sql_header, limit) -%}
  {{ sql_header or '' }}
  {{ get_limit_subquery_sql(compiled_code, limit) }}
{%- endmacro %}

{# How many rows go into one INSERT of a seed with `fast: false`. #}
{% macro duckdb__get_batch_size() %}{% do return(10000) %}{% endmacro %}

{% macro default__collect_freshness(source, loaded_at_field, filter) %}
  {% set latest %}select max({{ loaded_at_field }}) from {{ source }}{{ ' where ' ~ filter if filter }}{% endset %}
  {% do return(dbt._freshness_of(latest)) %}
{% endmacro %}

{% macro default__collect_freshness_custom_sql(source, loaded_at_query) %}
  {% do return(dbt._freshness_of(loaded_at_query)) %}
{% endmacro %}

{# One row: the time that a query gives, and the time now. #}
{% macro _freshness_of(query) %}
  {% call statement('freshness', fetch_result=true, auto_begin=false) -%}
    select (
      {{ query }}
    ) as max_loaded_at, {{ current_timestamp() }} as snapshotted_at
  {%- endcall %}
  {% do return(load_result('freshness')) %}
{% endmacro %}
