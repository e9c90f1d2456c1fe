{# dbt's defaults, for the four other warehouses. Each replaces the macro of that name in the folder above. #}
{# The SQL that these write is dbt's, as NOTICE explains. #}

{% macro default__any_value(expression) %}any_value({{ expression }}){% endmacro %}

{% macro default__listagg(measure, delimiter_text="','", order_by_clause=none, limit_num=none) %}
  {%- set order = 'within group (' ~ order_by_clause ~ ')' if order_by_clause else '' -%}
  {%- if not limit_num %}
    listagg( {{ measure }}, {{ delimiter_text }} ) {{ order }}
  {%- else -%}
    array_to_string( array_slice( array_agg( {{ measure }} ){{ order }} ,0 ,{{ limit_num }} ), {{ delimiter_text }} )
  {%- endif -%}
{% endmacro %}

{% macro default__safe_cast(field, type) %}{{ dbt.default__cast(field, type) }}{% endmacro %}

{% macro default__split_part(string_text, delimiter_text, part_number) %}
  split_part( {{ [string_text, delimiter_text, part_number] | join(', ') }} )
{% endmacro %}

{# How many characters the delimiters take up, from which a part that is counted from the end is found. #}
{% macro _delimiter_count(text, delimiter) -%}
  length({{ text }}) - length( replace({{ text }}, {{ delimiter }}, '') )
{%- endmacro %}

{% macro _split_part_negative(string_text, delimiter_text, part_number) %}
  {%- set from_start = dbt._delimiter_count(string_text, delimiter_text) ~ ' + 2 + ' ~ part_number -%}
  {{ dbt.default__split_part(string_text, delimiter_text, from_start) }}
{%- endmacro %}

{% macro _escaped_with_backslash(text) %}{{ (text | string).replace("'", "\\'") }}{% endmacro %}

{% macro _not_distinct(left, right) %}
  {%- if adapter.behavior.enable_truthy_nulls_equals_macro.no_warn %} ({{ left }} IS NOT DISTINCT FROM {{ right }})
  {%- else %}({{ left }} = {{ right }}){% endif -%}
{% endmacro %}

{% macro _to_date(year, month, day, format) -%}
  to_date('{{ modules.datetime.date(year, month, day).isoformat() }}', '{{ format }}')
{%- endmacro %}

{% macro default__date(year, month, day) %}{{ dbt._to_date(year, month, day, 'YYYY-MM-DD') }}{% endmacro %}

{% macro default__dateadd(datepart, interval, from_date_or_timestamp) %}
  dateadd( {{ [datepart, interval, from_date_or_timestamp] | join(', ') }} )
{% endmacro %}

{% macro default__datediff(first_date, second_date, datepart) -%}
  datediff( {{ [datepart, first_date, second_date] | join(', ') }} )
{%- endmacro %}

{% macro default__last_day(date, datepart) %}{{ dbt.default_last_day(date, datepart) }}{% endmacro %}

{% macro default__current_timestamp_in_utc_backcompat() %}{{ dbt.current_timestamp_backcompat() }}{% endmacro %}

{# Each copy of a table of 0 and 1 gives one binary digit of the number. #}
{% macro default__generate_series(upper_bound) %}
  {%- set digits = [] -%}
  {%- set copies = [] -%}
  {%- for place in range(dbt.get_powers_of_two(upper_bound)) -%}
    {%- do digits.append('p{0}.generated_number * power(2, {0})'.format(place)) -%}
    {%- do copies.append('p as p' ~ place) -%}
  {%- endfor %}
  with p as ( select 0 as generated_number union all select 1 ),
  unioned as (
    select {{ digits | join(' + ') }} + 1 as generated_number
    from {{ copies | join(' cross join ') }}
  )
  select * from unioned where generated_number <= {{ upper_bound }} order by generated_number
{% endmacro %}

{% macro default__date_spine(datepart, start_date, end_date) %}
  {%- set numbers = dbt.generate_series(dbt.get_intervals_between(start_date, end_date, datepart)) -%}
  {%- set period = dbt.dateadd(datepart, 'row_number() over (order by 1) - 1', start_date) -%}
  {%- set column = 'date_' ~ datepart %}
  with rawdata as ( {{ numbers }} ),
  all_periods as ( select ( {{ period }} ) as {{ column }} from rawdata ),
  filtered as ( select * from all_periods where {{ column }} <= {{ end_date }} )
  select * from filtered
{% endmacro %}

{% macro default__get_empty_subquery_sql(select_sql, select_sql_header=none) -%}
  {{ select_sql_header or '' }}select * from (
    {{ select_sql }}
  ) as __dbt_sbq where false limit 0
{% endmacro %}
