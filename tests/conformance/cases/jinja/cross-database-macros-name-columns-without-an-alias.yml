about: A column with no alias is named after the SQL that a cross-database macro writes.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    flags: {enable_truthy_nulls_equals_macro: true}
  models/days.sql: select date '2024-01-31' as a, date '2024-03-04' as b, 'x-y' as t
  models/scalars.sql: |
    select {{ dbt.datediff('a', 'b', 'day') }}, {{ dbt.datediff('a', 'b', 'week') }}, {{ dbt.equals('a', 'b') }},
      {{ dbt.dateadd('quarter', 1, 'a') }}, {{ dbt.last_day('a', 'month') }}, {{ dbt.last_day('a', 'quarter') }},
      {{ dbt.hash('t') }}, {{ dbt.split_part('t', "'-'", 2) }}, {{ dbt.array_construct([1, 2]) }}
    from {{ ref('days') }}
  models/lists.sql: |
    select {{ dbt.listagg('t', "'|'", 'order by a') }}, {{ dbt.listagg('t', "'|'", 'order by a', 2) }}, {{ dbt.any_value('t') }}
    from {{ ref('days') }}
steps:
  - dbt: run
  - query: from scalars
  - query: from lists
