about: >
  Plus signs take a depth, @ adds the ancestors of descendants, spaces unite, commas intersect, and @ with a
  trailing plus is refused.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: select 1 as id
  models/b.sql: select * from {{ ref('a') }}
  models/c.sql: select * from {{ ref('b') }}, {{ ref('side') }}
  models/d.sql: select * from {{ ref('c') }}
  models/side.sql: select 1 as n
steps:
  - dbt: ls -s 1+c+0
  - dbt: ls -s @b --exclude d
  - dbt: ls -s "a+2,+d,config.materialized:view side"
  - dbt: ls -s @b+
