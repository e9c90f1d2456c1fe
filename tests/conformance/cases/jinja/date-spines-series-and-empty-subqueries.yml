about: The built-in macros that write a whole query give these columns and rows, whatever their SQL.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/months.sql: |
    {{ dbt.date_spine('month', "date '2024-01-31'", "date '2024-05-01'") }}
  models/weeks.sql: |
    {{ dbt.date_spine('week', "date '2024-01-06'", "date '2024-01-21'") }}
  models/quarters.sql: |
    {{ dbt.date_spine('quarter', "date '2023-11-30'", "date '2024-07-01'") }}
  models/hours.sql: |
    {{ dbt.date_spine('hour', "timestamp '2024-01-01 22:30:00'", "timestamp '2024-01-02 01:10:00'") }}
  models/backwards.sql: |
    {{ dbt.date_spine('day', "date '2024-01-05'", "date '2024-01-01'") }}
  models/filtered_after.sql: |
    {{ dbt.date_spine('day', "date '2024-01-01'", "date '2024-01-06'") }} where day(date_day) > 2 order by 1 desc limit 2
  models/from_subqueries.sql: |
    with days as (
      {{ dbt.date_spine('day', '(select min(date_hour)::date from ' ~ ref('hours') ~ ')', "(select date '2024-01-04')") }}
    )
    select list(date_day) as in_order from days
  models/numbers.sql: |
    {{ dbt.generate_series(4) }} where generated_number <> 2
  models/no_rows.sql: |
    {{ get_empty_subquery_sql("select 1 as id, 2.5 as id, error('never read')::date as day -- a comment") }}
  models/after_a_header.sql: |
    {{ config(materialized='table') }}
    {{ get_empty_subquery_sql('from made_first', 'create or replace table made_first as select 1 as n') }}
  models/after_a_blank_header.sql: |
    {{ get_empty_subquery_sql('select 1 as n', '') }}
steps:
  - dbt: run
  - query: from months
  - query: from weeks
  - query: from quarters
  - query: from hours
  - query: from backwards
  - query: from filtered_after
  - query: from from_subqueries
  - query: from numbers
  - query: from no_rows
  - query: from after_a_header
  - query: from after_a_blank_header
