about: >
  data_tests in dbt_project.yml configures tests by path, a singular test takes properties from YAML, and
  get_where_subquery can be replaced.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    data_tests:
      shop:
        +severity: warn
        strict: {+severity: error, +tags: [gate]}
  macros/where.sql: |
    {% macro get_where_subquery(relation) %}
      {% set where = config.get('where') %}
      {% do return('(from ' ~ relation ~ ' where ' ~ where.replace('__big__', 'n > 1') ~ ')' if where else relation) %}
    {% endmacro %}
  models/strict/nums.sql: select null::int as id, unnest([1, 2, 3]) as n
  models/strict/schema.yml: |
    models: [{name: nums, columns: [{name: id, data_tests: [{not_null: {config: {where: __big__}}}]}]}]
  tests/loose.sql: select 1
  tests/strict/tight.sql: select 1
  tests/described.sql: select 1
  tests/schema.yml: |
    data_tests: [{name: described, description: Always finds a row., config: {severity: error, tags: [gate]}}]
steps:
  - dbt: build
  - dbt: ls -s tag:gate
