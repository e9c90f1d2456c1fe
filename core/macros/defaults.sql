{# Dispatch always finds the duckdb__ form first. These serve the packages that call a default by its full name. #}

{% macro default__date(year, month, day) %}
  {% do return(dbt.duckdb__date(year, month, day)) %}
{% endmacro %}

{% macro default__dateadd(datepart, interval, from_date_or_timestamp) %}
  {% do return(dbt.duckdb__dateadd(datepart, interval, from_date_or_timestamp)) %}
{% endmacro %}

{% macro default__datediff(first_date, second_date, datepart) %}
  {% do return(dbt.duckdb__datediff(first_date, second_date, datepart)) %}
{% endmacro %}

{% macro default__last_day(date, datepart) %}
  {% do return(dbt.duckdb__last_day(date, datepart)) %}
{% endmacro %}

{% macro default__current_timestamp() %}
  {% do return(dbt.duckdb__current_timestamp()) %}
{% endmacro %}

{% macro default__current_timestamp_in_utc_backcompat() %}
  {% do return(dbt.duckdb__current_timestamp_in_utc_backcompat()) %}
{% endmacro %}

{% macro default__generate_series(upper_bound) %}
  {% do return(dbt.duckdb__generate_series(upper_bound)) %}
{% endmacro %}

{% macro default__split_part(string_text, delimiter_text, part_number) %}
  {% do return(dbt.duckdb__split_part(string_text, delimiter_text, part_number)) %}
{% endmacro %}

{% macro default__safe_cast(field, type) %}
  {% do return(dbt.duckdb__safe_cast(field, type)) %}
{% endmacro %}

{% macro default__any_value(expression) %}
  {% do return(dbt.duckdb__any_value(expression)) %}
{% endmacro %}

{% macro default__listagg(measure, delimiter_text="','", order_by_clause=none, limit_num=none) %}
  {% do return(dbt.duckdb__listagg(measure, delimiter_text, order_by_clause, limit_num)) %}
{% endmacro %}

{% macro default__get_empty_subquery_sql(select_sql, select_sql_header=none) %}
  {% do return(dbt.duckdb__get_empty_subquery_sql(select_sql, select_sql_header)) %}
{% endmacro %}

{% macro default__alter_relation_comment(relation, relation_comment) %}
  {% do return(dbt.duckdb__alter_relation_comment(relation, relation_comment)) %}
{% endmacro %}

{% macro default__alter_column_comment(relation, column_dict) %}
  {% do return(dbt.duckdb__alter_column_comment(relation, column_dict)) %}
{% endmacro %}

{% macro default__list_schemas(database) %}
  {% do return(dbt.duckdb__list_schemas(database)) %}
{% endmacro %}

{% macro default__check_schema_exists(information_schema, schema) %}
  {% do return(dbt.duckdb__check_schema_exists(information_schema, schema)) %}
{% endmacro %}

{% macro default__list_relations_without_caching(schema_relation) %}
  {% do return(dbt.duckdb__list_relations_without_caching(schema_relation)) %}
{% endmacro %}

{% macro default__get_create_index_sql(relation, index_dict) %}
  {% do return(dbt.duckdb__get_create_index_sql(relation, index_dict)) %}
{% endmacro %}
