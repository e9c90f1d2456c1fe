about: >
  dbt's aggregate, array and set macros on DuckDB, and its helpers for ranges of dates.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/lists.sql: |
    select
      {{ dbt.listagg('x', order_by_clause='order by x desc') }} as listed, {{ dbt.listagg('x', "'; '", 'order by x', 2) }} as first_two,
      {{ dbt.bool_or("x = 'b'") }} as has_b, {{ dbt.any_value('1') }} as any_one,
      {{ dbt.array_construct() }} as no_items, {{ dbt.array_concat(dbt.array_append(dbt.array_construct([1]), 2), '[3]') }} as items
    from (select unnest(['a', 'b', 'c', 'd']) as x {{ dbt.except() }} (select 'd' {{ dbt.intersect() }} select 'd'))
  macros/probe.sql: |
    {% macro probe() %}
      {% do print([dates_in_range('20240228', '20240301'), partition_range('2024-01-01', '%Y-%m-%d'), convert_datetime('1/2/24', '%d/%m/%y'), py_current_timestring()] | join(' | ')) %}
      {% do print([dbt.get_powers_of_two(1000), dbt.get_intervals_between("'2024-01-01'", "'2024-03-01'", 'month')] | join(' | ')) %}
    {% endmacro %}
steps:
  - dbt: run
  - query: from lists
  - dbt: run-operation probe
