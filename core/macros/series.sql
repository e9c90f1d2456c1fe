{# Runs of numbers and of dates. #}

{% macro duckdb__generate_series(upper_bound) %}
  select generate_series as generated_number from generate_series(1, {{ upper_bound }})
{% endmacro %}

{# The smallest n, from 1, for which 2 ** n reaches the bound. #}
{% macro default__get_powers_of_two(upper_bound) %}
  {% if not upper_bound > 0 %}
    {% do exceptions.raise_compiler_error('upper bound must be positive, but is ' ~ upper_bound) %}
  {% endif %}
  {% set reach = namespace(value=1) %}
  {% for exponent in range(1, 100) %}
    {% set reach.value = reach.value * 2 %}
    {% if reach.value >= upper_bound %}{% do return(exponent) %}{% endif %}
  {% endfor %}
{% endmacro %}

{# Parsing has no warehouse to ask, and takes one period. #}
{% macro default__get_intervals_between(start_date, end_date, datepart) %}
  {% set periods = run_query('select ' ~ dbt.datediff(start_date, end_date, datepart)) %}
  {% do return(periods[0][0] if periods else 1) %}
{% endmacro %}

{# One row a period, from the start up to but without the end. #}
{% macro default__date_spine(datepart, start_date, end_date) %}
  {%- set column = 'date_' ~ datepart -%}
  {%- set numbers = dbt.generate_series(dbt.get_intervals_between(start_date, end_date, datepart)) -%}
  {%- set period = dbt.dateadd(datepart, 'row_number() over (order by 1) - 1', start_date) %}
  with rawdata as ( {{ numbers }} ),
  all_periods as ( select ( {{ period }} ) as {{ column }} from rawdata ),
  filtered as ( select * from all_periods where {{ column }} <= {{ end_date }} )
  select * from filtered
{% endmacro %}
