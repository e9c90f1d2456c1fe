about: A fixture file is read while parsing, even for a unit test that is disabled.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: select 1 as id
  models/p.yml: |
    unit_tests:
    - name: u
      model: a
      given: []
      expect: {format: csv, fixture: gone}
      config: {enabled: false}
steps:
- dbt: parse
  mentions:
  - gone
- write:
    tests/fixtures/gone.csv: |
      id
      1
- dbt: ls
