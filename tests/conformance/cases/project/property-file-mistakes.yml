about: >
  An entry for no model warns, two entries for one model or source table are an error, and so is a list
  written as a map.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: select 1 as id
  models/one.yml: |
    models: [{name: a}, {name: ghost, columns: [{name: id, data_tests: [unique]}]}]
  models/empty.yml: '# nothing yet'
steps:
  - dbt: build
    mentions: [ghost]
  - write:
      models/two.yml: |
        models: [{name: a}]
  - dbt: parse
    mentions: [two.yml]
  - write:
      models/two.yml: |
        models: {name: b}
  - dbt: parse
    mentions: [two.yml]
  - write:
      models/two.yml: |
        sources: [{name: raw, tables: [{name: t}]}, {name: raw, tables: [{name: t}]}]
  - dbt: parse
    mentions: [raw]
  - write:
      models/two.yml: |
        models:
          - name: b
           description: misaligned
  - dbt: parse
    mentions: [two.yml]
