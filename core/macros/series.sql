{# Runs of numbers and of dates. #}

{% macro duckdb__generate_series(upper_bound) %}
  select * from generate_series(1, {{ upper_bound }}) as numbers (generated_number)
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

{# One row a period, from the start up to but without the end. The outer select lets a caller add a where clause. #}
{% macro default__date_spine(datepart, start_date, end_date) %}
  {%- set count = dbt.get_intervals_between(start_date, end_date, datepart) -%}
  {%- set period = dbt.dateadd(datepart, 'steps.generated_number - 1', start_date) %}
  select * from (
    select {{ period }} as date_{{ datepart }}
    from ( {{ dbt.generate_series(count) }} ) as steps
    where {{ period }} <= {{ end_date }}
  ) as spine
{% endmacro %}
