{# Type names and casts. #}
{# The SQL that these write is dbt's, as NOTICE explains. #}

{% macro default__type_bigint() %}{{ api.Column.translate_type('bigint') }}{% endmacro %}

{% macro default__type_boolean() %}{{ api.Column.translate_type('boolean') }}{% endmacro %}

{% macro default__type_int() %}{{ api.Column.translate_type('integer') }}{% endmacro %}

{% macro default__type_numeric() %}{{ api.Column.numeric_type('numeric', 28, 6) }}{% endmacro %}

{% macro default__type_string() %}{{ api.Column.translate_type('string') }}{% endmacro %}

{% macro default__type_timestamp() %}{{ api.Column.translate_type('timestamp') }}{% endmacro %}

{% macro default__type_float() %}{{ api.Column.translate_type('float') }}{% endmacro %}

{# DuckDB's float has four bytes; a project's flag asks for eight. #}
{% macro duckdb__type_float() -%}
  {{ 'DOUBLE' if adapter.behavior.duckdb_float_as_double.no_warn else dbt.default__type_float() }}
{%- endmacro %}

{% macro default__cast(field, type) %} cast({{ field }} as {{ type }}) {% endmacro %}

{% macro duckdb__safe_cast(field, type) %}try_cast({{ field }} as {{ type }}){% endmacro %}

{% macro default__cast_bool_to_text(field) %}{{ dbt.default__cast(field, api.Column.translate_type('string')) }}{% endmacro %}
