({{ dbt.date(2024, 2, 9) }}) ({{ dbt.date_trunc('month', 'a') }}) ({{ dbt.current_timestamp() }})
({{ dbt.current_timestamp_backcompat() }}) ({{ dbt.current_timestamp_in_utc_backcompat() }})
{% if target.type != 'databricks' %}
  {# dbt-databricks must ask the warehouse for its version to write these. #}
  ({{ dbt.dateadd('day', 1, 'a') }}) ({{ dbt.last_day('a', 'month') }})
  {% for part in ['year', 'quarter', 'month', 'week', 'day', 'hour', 'minute', 'second', 'millisecond', 'microsecond'] %}
    ({{ dbt.datediff('a', 'b', part) }})
  {% endfor %}
{% endif %}
