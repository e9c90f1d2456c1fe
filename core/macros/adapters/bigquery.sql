{# The SQL that these write is dbt-bigquery's, as NOTICE explains. #}

{% macro bigquery__array_construct(inputs=[], data_type=api.Column.translate_type('integer')) -%}
  {% if inputs %} [ {{ inputs | join(' , ') }} ] {% else %} ARRAY<{{ data_type }}>[] {% endif %}
{%- endmacro %}

{% macro bigquery__array_concat(array_1, array_2) %}array_concat({{ array_1 }}, {{ array_2 }}){% endmacro %}

{% macro bigquery__array_append(array, new_element) %}{{ dbt.array_concat(array, dbt.array_construct([new_element])) }}{% endmacro %}

{% macro bigquery__bool_or(expression) %}logical_or({{ expression }}){% endmacro %}

{% macro bigquery__listagg(measure, delimiter_text="','", order_by_clause=none, limit_num=none) -%}
  string_agg( {{ measure }}, {{ delimiter_text }} {{ order_by_clause or '' }} {{ 'limit ' ~ limit_num if limit_num }} )
{%- endmacro %}

{% macro bigquery__except() %} except distinct {% endmacro %}

{% macro bigquery__intersect() %} intersect distinct {% endmacro %}

{% macro bigquery__equals(expr1, expr2) %}{{ dbt._not_distinct(expr1, expr2) }}{% endmacro %}

{% macro bigquery__string_literal(value) %}{{ "'''" ~ value ~ "'''" }}{% endmacro %}

{% macro bigquery__escape_single_quotes(expression) %}{{ dbt._escaped_with_backslash(expression) }}{% endmacro %}

{% macro bigquery__hash(field) %}to_hex({{ dbt.default__hash(field) }}){% endmacro %}

{% macro bigquery__position(substring_text, string_text) %} strpos( {{ string_text }}, {{ substring_text }} ){% endmacro %}

{% macro bigquery__right(string_text, length_expression) %}
  case when {{ length_expression }} = 0 then '' else substr( {{ string_text }}, -1 * ({{ length_expression }}) ) end
{%- endmacro %}

{% macro bigquery__split_part(string_text, delimiter_text, part_number) %}
  {%- set from_end = ' {} + 1 + {} '.format(dbt._delimiter_count(string_text, delimiter_text), part_number) %}
  split( {{ string_text }}, {{ delimiter_text }} )[safe_offset({{ from_end if part_number < 0 else part_number - 1 }})]
{% endmacro %}

{# A unit test gives a struct or a geography as quoted text, from which BigQuery cannot cast. #}
{% macro _as_castable(value, type) -%}
  {%- set is_expression = type.lower().startswith('struct') or type.lower() == 'geography' -%}
  {{ value.strip('"').strip("'") if is_expression and value is string else value }}
{%- endmacro %}

{# BigQuery cannot cast an array, so a list is cast item by item. #}
{% macro bigquery__safe_cast(field, type) %}
  {%- set lower = type.lower() -%}
  {%- if field is mapping and lower == 'json' -%}
    safe_cast(json {{ dbt.string_literal(tojson(field)) }} as json)
  {%- elif lower.startswith('array') and field and field is sequence and field is not string and field is not mapping -%}
    {%- set item_type = lower['array<' | length:-1] -%}
    {%- if item_type.startswith('struct') or item_type == 'geography' %}
      (select array_agg(safe_cast(i as {{ item_type }})) from unnest([
      {%- for item in field %}{{ ',' if not loop.first }} {{ dbt._as_castable(item, item_type) }}{% endfor %} ]) i)
    {%- else -%}
      (select array_agg(safe_cast(i as {{ item_type }})) from unnest({{ field }}) i)
    {%- endif -%}
  {%- else -%}
    safe_cast({{ dbt._as_castable(field, type) }} as {{ type }})
  {%- endif -%}
{% endmacro %}

{% macro bigquery__date(year, month, day) %}date({{ [year, month, day] | join(', ') }}){% endmacro %}

{% macro bigquery__date_trunc(datepart, date) %}timestamp_trunc( cast({{ date }} as timestamp), {{ datepart }} ){% endmacro %}

{% macro bigquery__dateadd(datepart, interval, from_date_or_timestamp) %}
  datetime_add( cast( {{ from_date_or_timestamp }} as datetime), interval {{ interval }} {{ datepart }} )
{% endmacro %}

{% macro bigquery__datediff(first_date, second_date, datepart) %}
  datetime_diff( cast({{ second_date }} as datetime), cast({{ first_date }} as datetime), {{ datepart }} )
{% endmacro %}

{% macro bigquery__current_timestamp() %}current_timestamp(){% endmacro %}

{% macro bigquery__current_timestamp_backcompat() %}current_timestamp{% endmacro %}

{% macro bigquery__test_unique(model, column_name) %}
with dbt_test__target as (
  select {{ column_name }} as unique_field from {{ model }} where {{ column_name }} is not null
)
select unique_field, count(*) as n_records
from dbt_test__target
group by unique_field
having count(*) > 1
{% endmacro %}
