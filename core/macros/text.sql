{# Text in SQL. #}
{# The SQL that these write is dbt's, as NOTICE explains. #}

{% macro default__concat(fields) %}{{ fields | join(' || ') }}{% endmacro %}

{% macro default__hash(field) -%}
  md5(cast({{ field }} as {{ api.Column.translate_type('string') }}))
{%- endmacro %}

{% macro default__length(expression) %} length( {{ expression }} ){% endmacro %}

{% macro default__position(substring_text, string_text) %} position( {{ substring_text }} in {{ string_text }} ){% endmacro %}

{% macro default__replace(field, old_chars, new_chars) %} replace( {{ field }}, {{ old_chars }}, {{ new_chars }} ) {% endmacro %}

{% macro default__right(string_text, length_expression) %} right( {{ string_text }}, {{ length_expression }} ){% endmacro %}

{# A part past the end is null, where DuckDB's own split_part gives ''. #}
{% macro duckdb__split_part(string_text, delimiter_text, part_number) %}
  string_split({{ string_text }}, {{ delimiter_text }})[ {{ part_number }} ]
{% endmacro %}

{# As in dbt, this quotes without escaping; escape_single_quotes is the other half. #}
{% macro default__string_literal(value) %}'{{ value }}'{% endmacro %}

{% macro default__escape_single_quotes(expression) %}{{ (expression | string).replace("'", "''") }}{% endmacro %}
