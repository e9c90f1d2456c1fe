about: >
  run_query folds names and gives Python's values, and a relation's columns have Postgres's types.
warehouse: postgres
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/show.sql: |
    {% macro show() %}
      {% set found = run_query('select Id, Name, Paid, Day, Seen, Price, Ratio, id / 2 as "Half", count(*) over () from Sales order by 1') %}
      {{ print(found.column_names) }}
      {% for row in found %}{{ print(row.values() | join(' ; ')) }}{% endfor %}
      {% for column in adapter.get_columns_in_relation(api.Relation.create('warehouse', 'main', 'sales')) %}
        {{ print([column.name, column.dtype, column.data_type, column.is_number(), column.is_string()]) }}
      {% endfor %}
    {% endmacro %}
steps:
  - sql: |
      create table sales (id int, name text, paid boolean, day date, seen timestamp, price numeric(6, 2), ratio float8);
      insert into sales values (3, 'a', true, '2024-07-01', '2024-07-01 10:00', 1.5, 0.25), (4, null, null, null, null, null, null);
  - dbt: run-operation show
