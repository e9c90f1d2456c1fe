{# Aggregates, arrays and set operators. #}
{# The SQL that these write is dbt's, as NOTICE explains. #}

{% macro duckdb__any_value(expression) %}arbitrary({{ expression }}){% endmacro %}

{% macro default__bool_or(expression) %}bool_or({{ expression }}){% endmacro %}

{# string_agg has no limit, so a limited list is gathered, cut and then joined. #}
{% macro duckdb__listagg(measure, delimiter_text="','", order_by_clause=none, limit_num=none) %}
  {%- set order = order_by_clause or '' -%}
  {%- if not limit_num %}
    string_agg( {{ measure }}, {{ delimiter_text }} {{ order }} )
  {%- else -%}
    list_aggr( (array_agg( {{ measure }} {{ order }} ))[1:{{ limit_num }}], 'string_agg', {{ delimiter_text }} )
  {%- endif -%}
{% endmacro %}

{# Only an empty array needs telling its type. #}
{% macro default__array_construct(inputs=[], data_type=api.Column.translate_type('integer')) -%}
  {% if inputs %} array[ {{ inputs | join(' , ') }} ] {% else %} array[]::{{ data_type }}[] {% endif %}
{%- endmacro %}

{% macro default__array_append(array, new_element) %}array_append({{ array }}, {{ new_element }}){% endmacro %}

{% macro default__array_concat(array_1, array_2) %}array_cat({{ array_1 }}, {{ array_2 }}){% endmacro %}

{% macro default__except() %} except {% endmacro %}

{% macro default__intersect() %} intersect {% endmacro %}

{# Two nulls are equal only under the project's flag. #}
{% macro default__equals(expr1, expr2) %}
  {%- set equal = '(' ~ expr1 ~ ' = ' ~ expr2 ~ ')' -%}
  {%- if not adapter.behavior.enable_truthy_nulls_equals_macro.no_warn -%}
    {{ equal }}
  {%- else %}
    case when ({{ equal }} or ({{ expr1 }} is null and {{ expr2 }} is null)) then 0 else 1 end = 0
  {%- endif %}
{% endmacro %}
