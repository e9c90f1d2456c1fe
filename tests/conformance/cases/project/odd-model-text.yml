about: >
  A model may end in a comment or have a dot in its name; a closing semicolon, an empty file and grants get
  dbt's own outcomes.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/commented.sql: select 1 as id -- done
  models/with.dot.sql: select 1 as id
  models/closed_view.sql: select 1 as id;
  models/closed_table.sql: "{{ config(materialized='table') }} select 1 as id;"
  models/blank.sql: "{# nothing #}"
  models/granted.sql: "{{ config(grants={'select': ['reporter']}) }} select 1 as id"
  models/materialized.sql: "{{ config(materialized='materialized_view') }} select 1 as id"
  models/notes.txt: not a model
steps:
  - dbt: run
  - query: select table_name from information_schema.tables
