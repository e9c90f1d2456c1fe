about: >
  What each DuckDB type becomes in a run_query result.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/probe.sql: |
    {% macro probe() %}
      {% for expression in ["[1, 2]", "['a', 'b c', null]", "{'a': 1, 'b': 'x'}", "map {'k': 2}", "time '10:30:00'", "interval 2 day", "1e20", "0.5::float",
        "170141183460469231731687303715884105727::hugeint", "'00000000-0000-0000-0000-000000000001'::uuid", "null::int", "''", "'null'", "' 1'", "'true'", "'2024-01-01'", "10::decimal(5, 0)", "2.0::double"] %}
        {% set value = run_query('select ' ~ expression ~ ' as v')[0][0] %}
        {% do print(loop.index ~ ' ' ~ value ~ ' ' ~ (value is string) ~ ' ' ~ (value is number)) %}
      {% endfor %}
      {% do print(run_query('select 1 as a, 2 as a, 3 as "A"').column_names) %}
      {% do print(run_query('create table t (id int)') | length ~ ' ' ~ run_query('insert into t values (1), (2)')[0][0]) %}
    {% endmacro %}
steps:
  - dbt: run-operation probe
  - query: from t
