about: >
  Hooks can be lists or dictionaries, render late, and are rolled back with a model that fails.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    on-run-start: create table if not exists audit (what text)
    on-run-end:
      - "insert into audit values ('schemas {{ schemas | sort | join(\",\") }}')"
      - "{% for r in results %}insert into audit values ('{{ r.node.name }} {{ r.status }} {{ r.failures }}');{% endfor %}"
  models/good.sql: |
    {{ config(schema='x', pre_hook=["insert into audit values ('pre {{ this.name }} {{ model.config.materialized }}')", ""],
      post_hook={'sql': "insert into audit values ('post')", 'transaction': true}) }} select 1 as id
  models/bad.sql: |
    {{ config(materialized='table', pre_hook="insert into audit values ('rolled back')") }} select nope
  models/after.sql: select * from {{ ref('bad') }}
  tests/none.sql: select 1 from {{ ref('good') }}
steps:
  - dbt: build
  - query: select * from audit
  - sql: delete from audit
  - dbt: test
  - dbt: compile
  - dbt: seed
  - query: select * from audit
