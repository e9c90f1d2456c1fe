{# Lists of columns, and the columns of a query. #}

{% macro get_quoted_csv(column_names) -%}
  {% for name in column_names %}{{ ', ' if not loop.first }}{{ adapter.quote(name) }}{% endfor %}
{%- endmacro %}

{% macro get_list_of_column_names(columns) %}
  {% do return(columns | map(attribute='name') | list) %}
{% endmacro %}

{# The source's columns that the target lacks, by exact name. #}
{% macro diff_columns(source_columns, target_columns) %}
  {% do return(source_columns | rejectattr('name', 'in', dbt.get_list_of_column_names(target_columns)) | list) %}
{% endmacro %}

{# Text that already fits its target column is no change. #}
{% macro default__diff_column_data_types(source_columns, target_columns) %}
  {% set changes = [] %}
  {% for new in source_columns %}
    {% for old in target_columns if old.name == new.name and old.data_type != new.data_type %}
      {% if not new.can_expand_to(old) %}
        {% do changes.append({'column_name': old.name, 'new_type': new.data_type}) %}
      {% endif %}
    {% endfor %}
  {% endfor %}
  {% do return(changes) %}
{% endmacro %}

{# Named columns come back as written, and the others quoted. #}
{% macro default__get_merge_update_columns(merge_update_columns, merge_exclude_columns, dest_columns) %}
  {% if merge_update_columns %}
    {% if merge_exclude_columns %}
      {% do exceptions.raise_compiler_error('Set merge_update_columns or merge_exclude_columns, not both') %}
    {% endif %}
    {% do return(merge_update_columns) %}
  {% endif %}
  {% set excluded = (merge_exclude_columns or []) | map('lower') | list %}
  {% set kept = [] %}
  {% for column in dest_columns if column.name.lower() not in excluded %}{% do kept.append(column.quoted) %}{% endfor %}
  {% do return(kept) %}
{% endmacro %}

{# Each row holds Column's arguments in order: name, type, and then any sizes. #}
{% macro sql_convert_columns_in_relation(table) %}
  {% set converted = [] %}
  {% for described in table %}{% do converted.append(api.Column(*(described | list))) %}{% endfor %}
  {% do return(converted) %}
{% endmacro %}

{# A query's columns with none of its rows. Callers put this inside other SQL, where a header has no place. #}
{% macro duckdb__get_empty_subquery_sql(select_sql, select_sql_header=none) -%}
  {% if select_sql_header %}{% do run_query(select_sql_header) %}{% endif -%}
  select no_rows.* from (
    {{ select_sql }}
  ) as no_rows limit 0
{% endmacro %}

{% macro default__get_columns_in_query(select_sql) %}
  {% set empty = run_query(get_empty_subquery_sql(select_sql)) %}
  {% do return(empty.column_names | list if execute else []) %}
{% endmacro %}

{% macro get_column_schema_from_query(select_sql, select_sql_header=none) %}
  {% do return(adapter.get_column_schema_from_query(get_empty_subquery_sql(select_sql, select_sql_header))) %}
{% endmacro %}

{% macro default__validate_sql(sql) %}
  {% call statement('validate_sql') %}explain {{ sql }}{% endcall %}
  {% do return(load_result('validate_sql')) %}
{% endmacro %}

{# One row of nulls, typed as a model's YAML columns say. #}
{% macro default__get_empty_schema_sql(columns) %}
  {%- set untyped = columns.values() | rejectattr('data_type') | map(attribute='name') | list -%}
  {%- if untyped -%}
    {% do exceptions.raise_compiler_error('These columns need a data_type: ' ~ untyped | join(', ')) %}
  {%- endif -%}
  select
  {% for column in columns.values() %}
    {{- ',' if not loop.first }} {{ cast('null', column.data_type) }} as {{ dbt._column_as_written(column.name, column) }}
  {%- endfor %}
{%- endmacro %}

{% macro _column_as_written(name, properties) %}{{ adapter.quote(name) if properties.get('quote') else name }}{% endmacro %}
