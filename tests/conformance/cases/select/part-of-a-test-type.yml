about: test_type takes any part of the words data, singular and unit, tried in that order, but only the whole of generic.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: select 1 as id
  tests/t.sql: select 1
  models/p.yml: |
    models: [{name: a, columns: [{name: id, data_tests: [unique]}]}]
    unit_tests: [{name: u, model: a, given: [], expect: {rows: []}}]
steps:
- dbt: ls -s test_type:uni
- dbt: ls -s test_type:u
- dbt: ls -s test_type:a
- dbt: ls -s test_type:gen
