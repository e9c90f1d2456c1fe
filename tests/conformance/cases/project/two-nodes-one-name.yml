about: >
  Two nodes may share neither a name nor a relation.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a/orders.sql: select 1 as id
  models/b/orders.sql: select 2 as id
steps:
  - dbt: parse
    mentions: [orders]
  - write:
      models/b/orders.sql: null
      seeds/orders.csv: "id\n1\n"
  - dbt: parse
    mentions: [orders]
  - write:
      seeds/orders.csv: null
      models/other.sql: "{{ config(alias='orders') }} select 3 as id"
  - dbt: parse
    mentions: [orders]
  - write:
      models/other.sql: "{{ config(alias='ORDERS') }} select 3 as id"
  - dbt: run
  - write:
      models/other.sql: null
      analyses/orders.sql: select 1
      tests/orders.sql: select 1 where false
  - dbt: build
  - write:
      "models/with space.sql": select 1 as id
  - dbt: parse
  - write:
      "models/with space.sql": null
      models/with.dot.sql: select 1 as id
      models/Mixed-Case.sql: select * from {{ ref('with.dot') }}
  - dbt: run -s +Mixed-Case
