about: >
  retry reruns what failed or was skipped, under the first command, and has nothing to do after a success.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/op.sql: "{% macro op(n) %}{% do run_query('select * from later') %}{{ print('op ' ~ n) }}{% endmacro %}"
  models/a.sql: select * from later
  models/b.sql: select * from {{ ref('a') }}
  models/c.sql: select 1 as id
  models/schema.yml: |
    models: [{name: c, columns: [{name: id, data_tests: [{accepted_values: {arguments: {values: [2]}, config: {severity: warn}}}]}]}]
steps:
  - dbt: retry
  - dbt: build --fail-fast -s a+
  - dbt: retry
  - dbt: "run-operation op --args '{n: 3}'"
  - sql: create table later as select 1 as id
  - dbt: retry
  - dbt: retry
  - dbt: build
  - dbt: retry
  - dbt: compile
  - dbt: retry
