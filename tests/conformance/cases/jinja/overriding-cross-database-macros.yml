about: >
  A project's default__ or duckdb__ macro replaces dbt's, for dbt's own callers too and with the wrapper's
  defaults; a macro with the plain name catches only unqualified calls.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/overrides.sql: |
    {% macro default__dateadd(a, b, c) %}shift({{ a }}, {{ b }}, {{ c }}){% endmacro %}
    {% macro duckdb__listagg(m, d, o, l) %}gather({{ m }}, {{ d }}, {{ o }}, {{ l }}){% endmacro %}
    {% macro hash(field) %}mine({{ field }}){% endmacro %}
    {% macro default__test_unique(model, column_name) %}select 1{% endmacro %}
  analyses/calls.sql: "{{ dbt.last_day('d', 'month') }} {{ dbt.listagg(measure='x') }} {{ hash('x') }} {{ dbt.hash('x') }}"
  models/a.sql: select 1 as id
  models/schema.yml: |
    models: [{name: a, columns: [{name: id, data_tests: [unique]}]}]
steps:
  - dbt: compile
  - read: target/compiled/shop/analyses/calls.sql
  - dbt: build
