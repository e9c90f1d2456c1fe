{# The SQL that these write is dbt-snowflake's, as NOTICE explains. #}

{% macro snowflake__array_construct(inputs=[], data_type=none) %}array_construct( {{ inputs | join(' , ') }} ){% endmacro %}

{% macro snowflake__bool_or(expression) %}boolor_agg({{ expression }}){% endmacro %}

{% macro snowflake__equals(expr1, expr2) %}{{ dbt._not_distinct(expr1, expr2) }}{% endmacro %}

{% macro snowflake__escape_single_quotes(expression) %}{{ dbt._escaped_with_backslash(expression) }}{% endmacro %}

{% macro snowflake__right(string_text, length_expression) %}
  case when {{ length_expression }} = 0 then '' else {{ dbt.default__right(string_text, length_expression) }} end
{%- endmacro %}

{% macro _is_spatial(type) %}{% do return(type | lower in ('geography', 'geometry')) %}{% endmacro %}

{% macro snowflake__cast(field, type) %}
  {% if dbt._is_spatial(type) %}to_{{ type | lower }}({{ field }}){% else %}{{ dbt.default__cast(field, type) }}{% endif %}
{% endmacro %}

{# try_cast takes only text, and cannot give a variant. #}
{% macro snowflake__safe_cast(field, type) %}
  {% if type | lower == 'variant' %}{{ dbt.cast(field, type) }}
  {% elif dbt._is_spatial(type) %}try_to_{{ type | lower }}({{ field }})
  {% else %}try_cast({{ dbt.string_literal(field) if field is number else field }} as {{ type }})
  {% endif %}
{% endmacro %}

{% macro snowflake__current_timestamp() %}convert_timezone('UTC', current_timestamp()){% endmacro %}

{% macro snowflake__current_timestamp_backcompat() %} current_timestamp::{{ type_timestamp() }} {% endmacro %}

{% macro snowflake__current_timestamp_in_utc_backcompat() %}
  convert_timezone('UTC', {{ dbt.snowflake__current_timestamp_backcompat() }})::{{ type_timestamp() }}
{% endmacro %}

{# A query tag has no effect in Dabble, so the session never has one. #}
{% macro get_current_query_tag() %}{% do return('') %}{% endmacro %}

{% macro snowflake__set_query_tag() %}{% do return(none) %}{% endmacro %}

{% macro snowflake__unset_query_tag(original_query_tag) %}{% endmacro %}
