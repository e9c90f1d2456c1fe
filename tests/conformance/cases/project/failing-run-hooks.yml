about: >
  A failing on-run-start hook skips every node and later start hooks; a failing on-run-end hook fails the
  command after the models are built.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    on-run-start: [select * from missing, select 1]
    on-run-end: [select 2]
  models/a.sql: select 1 as id
steps:
  - dbt: run
    mentions: [missing]
  - query: from a
  - write:
      dbt_project.yml: |
        name: shop
        profile: shop
        on-run-end: [select * from missing, select 2]
  - dbt: run
  - query: from a
  - dbt: test
  - dbt: run -s nothing
