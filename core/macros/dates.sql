{# Dates and times in SQL. The spaces at a macro's edges show in compiled SQL, so they are kept where dbt has them. #}
{# The SQL that these write is dbt's, as NOTICE explains. #}

{% macro duckdb__date(year, month, day) -%}
  make_date({{ [year, month, day] | join(', ') }})
{%- endmacro %}

{% macro default__date_trunc(datepart, date) -%}
  date_trunc('{{ datepart }}', {{ date }})
{%- endmacro %}

{# The count multiplies a unit interval, so that it may be a column as well as a literal. #}
{% macro duckdb__dateadd(datepart, interval, from_date_or_timestamp) %}
  {%- set part = datepart | lower -%}
  {%- set count = 'cast(' ~ interval ~ ' as bigint)' -%}
  {%- set multiple = {'quarter': (3, 'month'), 'week': (7, 'day')}.get(part) -%}
  {%- set units = '(' ~ count ~ ' * ' ~ multiple[0] ~ ')' if multiple else count %}
  ({{ from_date_or_timestamp }} + {{ units }} * interval 1 {{ multiple[1] if multiple else part }})
{%- endmacro %}

{# Weeks count the Sundays crossed: whole weeks, and one more if the remaining days pass a Sunday. #}
{% macro duckdb__datediff(first_date, second_date, datepart) %}
  {%- if datepart != 'week' %}
    (date_diff('{{ datepart }}', {{ first_date }}::timestamp, {{ second_date }}::timestamp ))
  {% else %}
    {%- set weekday = "date_part('dow', ({})::timestamp)" -%}
    {%- set forwards = first_date ~ ' <= ' ~ second_date %}
    ({{ datediff(first_date, second_date, 'day') }} // 7 + case
      when {{ weekday.format(first_date) }} <= {{ weekday.format(second_date) }}
      then case when {{ forwards }} then 0 else -1 end
      else case when {{ forwards }} then 1 else 0 end
    end)
  {% endif -%}
{% endmacro %}

{% macro duckdb__last_day(date, datepart) -%}
  {%- if datepart == 'quarter' -%}
    {{ dbt._day_before(dbt.dateadd('month', '3', dbt.date_trunc('quarter', date))) }}
  {%- else -%}
    {{ dbt.default_last_day(date, datepart) }}
  {%- endif -%}
{%- endmacro %}

{% macro default_last_day(date, datepart) -%}
  {{ dbt._day_before(dbt.dateadd(datepart, '1', dbt.date_trunc(datepart, date))) }}
{%- endmacro %}

{% macro _day_before(moment) -%}
  cast( {{ dbt.dateadd('day', '-1', moment) }} as date)
{%- endmacro %}

{% macro duckdb__current_timestamp() -%}
  now()
{%- endmacro %}

{% macro default__current_timestamp_backcompat() %} current_timestamp::timestamp {% endmacro %}

{% macro duckdb__current_timestamp_in_utc_backcompat() -%}
  ({{ current_timestamp() }} at time zone 'utc')::{{ type_timestamp() }}
{%- endmacro %}
