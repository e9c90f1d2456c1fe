{# The SQL that these write is dbt-postgres's, as NOTICE explains. #}

{% macro postgres__any_value(expression) %}min({{ expression }}){% endmacro %}

{% macro postgres__equals(expr1, expr2) %}{{ dbt._not_distinct(expr1, expr2) }}{% endmacro %}

{% macro postgres__listagg(measure, delimiter_text="','", order_by_clause=none, limit_num=none) %}
  {%- set order = order_by_clause or '' -%}
  {%- if not limit_num %}
    string_agg( {{ measure }}, {{ delimiter_text }} {{ order }} )
  {%- else -%}
    array_to_string( (array_agg( {{ measure }} {{ order }} ))[1:{{ limit_num }}], {{ delimiter_text }} )
  {%- endif -%}
{% endmacro %}

{% macro postgres__split_part(string_text, delimiter_text, part_number) %}
  {%- set writer = dbt._split_part_negative if part_number < 0 else dbt.default__split_part -%}
  {{ writer(string_text, delimiter_text, part_number) }}
{%- endmacro %}

{% macro postgres__dateadd(datepart, interval, from_date_or_timestamp) %}
  {{ from_date_or_timestamp }} + ((interval '1 {{ datepart }}') * ({{ interval }}))
{% endmacro %}

{# Most units are counted as a larger unit's difference, multiplied, plus the difference of their own fields. #}
{% macro postgres__datediff(first_date, second_date, datepart) %}
  {%- set of_date = "date_part('{}', ({})::date)" -%}
  {%- set of_time = "date_part('{}', ({})::timestamp)" -%}
  {%- set floored = 'floor(' ~ of_time ~ ')' -%}
  {%- set steps = {
    'quarter': ('year', 4, of_date), 'month': ('year', 12, of_date),
    'hour': ('day', 24, of_time), 'minute': ('hour', 60, of_time), 'second': ('minute', 60, floored),
    'millisecond': ('minute', 60000, floored), 'microsecond': ('minute', 60000000, floored),
  } -%}
  {% if datepart in steps %}
    {%- set larger, count, field = steps[datepart] %}
    ({{ dbt.datediff(first_date, second_date, larger) }} * {{ count }}
      + {{ field.format(datepart, second_date) }} - {{ field.format(datepart, first_date) }})
  {% elif datepart == 'day' %}
    (({{ second_date }})::date - ({{ first_date }})::date)
  {% elif datepart == 'year' %}
    ({{ of_date.format('year', second_date) }} - {{ of_date.format('year', first_date) }})
  {% elif datepart == 'week' %}
    {%- set forwards = first_date ~ ' <= ' ~ second_date %}
    ({{ dbt.datediff(first_date, second_date, 'day') }} / 7 + case
      when {{ of_time.format('dow', first_date) }} <= {{ of_time.format('dow', second_date) }}
      then case when {{ forwards }} then 0 else -1 end
      else case when {{ forwards }} then 1 else 0 end
    end)
  {% else %}
    {% do exceptions.raise_compiler_error("On Postgres, datediff cannot count in the datepart '" ~ datepart ~ "'") %}
  {% endif -%}
{% endmacro %}

{# Postgres has no interval of a quarter. #}
{% macro postgres__last_day(date, datepart) %}{{ dbt.duckdb__last_day(date, datepart) }}{% endmacro %}

{% macro postgres__current_timestamp() %}now(){% endmacro %}

{% macro postgres__current_timestamp_backcompat() %} current_timestamp::{{ type_timestamp() }} {% endmacro %}

{% macro postgres__current_timestamp_in_utc_backcompat() %} (current_timestamp at time zone 'utc')::{{ type_timestamp() }} {% endmacro %}

{% macro postgres__information_schema_name(database) %}information_schema{% endmacro %}
