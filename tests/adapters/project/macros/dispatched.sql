{% macro default__which() %}default{% endmacro %}
{% macro duckdb__which() %}duckdb{% endmacro %}
{% macro spark__which() %}spark{% endmacro %}
{% macro snowflake__which() %}snowflake{% endmacro %}

{% macro bigquery__length(expression) %}char_length({{ expression }}){% endmacro %}
