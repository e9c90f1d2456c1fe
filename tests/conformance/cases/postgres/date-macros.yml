about: >
  dbt's macros for dates and times.
warehouse: postgres
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/dates.sql: |
    select
      {% for part in ['year', 'quarter', 'month', 'week', 'day', 'hour', 'minute', 'second'] %}
        {{ dbt.datediff('started', 'ended', part) }} as {{ part }}s_between,
        {{ dbt.date_trunc(part, 'ended') }} as {{ part }}_start,
      {% endfor %}
      {% for part in ['year', 'month', 'week', 'day', 'hour'] %}{{ dbt.dateadd(part, -1, 'ended') }} as {{ part }}_before,{% endfor %}
      {% for part in ['year', 'quarter', 'month'] %}{{ dbt.last_day('started', part) }} as {{ part }}_end,{% endfor %}
      {{ dbt.date(2024, 2, 29) }} as leap_day,
      {{ dbt.current_timestamp() }} as this_instant
    from spans
  models/spine.sql: "{{ dbt.date_spine('day', \"cast('2024-02-27' as date)\", \"cast('2024-03-02' as date)\") }}"
steps:
  - sql: |
      create table spans (started date, ended timestamp);
      insert into spans values ('2023-12-31', '2024-03-31 10:20:30'), ('2024-02-10', '2024-01-01'), (null, null);
  - dbt: run
  - query: select * from dates
  - query: select * from spine
