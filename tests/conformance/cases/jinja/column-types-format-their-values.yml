about: The type of a column in a query's result gives each value's form for JSON and for CSV.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/show.sql: |
    {% macro show() %}
      {% set table = run_query("
        select 7 as whole, 2.50 as price, 0.5::double as share, true as paid, 'it''s' as note, date '2024-02-03' as day,
          timestamp '2024-02-03 04:05:06' as moment, [1, 2] as items
        union all select null, null, null, null, null, null, null, null") %}
      {% for column in table.columns %}
        {% for value in column %}
          {% do print([column.name, column.data_type.jsonify(value), column.data_type.csvify(value)] | string) %}
        {% endfor %}
      {% endfor %}
    {% endmacro %}
steps:
  - dbt: run-operation show
