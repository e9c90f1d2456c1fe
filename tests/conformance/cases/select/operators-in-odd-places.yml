about: >
  Commas, quotes, repeats and depth limits combine as dbt splits them.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: "{{ config(tags='x', meta={'owner': 'ann'}) }} select 1 as id"
  models/sub/b.sql: "{{ config(materialized='ephemeral') }} select * from {{ ref('a') }}"
  models/sub/deep/c.sql: "{{ config(tags=['x', 'y']) }} select * from {{ ref('b') }}"
  models/d.sql: select * from {{ ref('c') }}, {{ ref('e') }}
  models/e.sql: select 1 as other
steps:
  - dbt: ls -s "a+1 e" -s d --exclude e
  - dbt: ls -s a+,+d,tag:x
  - dbt: ls -s "a, e"
  - dbt: ls -s 0+c+0
  - dbt: ls -s sub
  - dbt: ls -s sub.* --exclude shop.sub.deep
  - dbt: ls -s models/sub/ ./models/a.sql
  - dbt: ls -s "models/*/b.sql" c.sql
  - dbt: ls -s config.meta.owner:ann config.materialized:ephemeral
  - dbt: ls -s "*" --exclude "tag:*"
  - dbt: ls -s @b
  - dbt: ls -s resource_type:model,fqn:shop.sub.*
  - dbt: ls -s A
  - dbt: ls -s ""
  - dbt: ls --select=a --exclude=b
  - dbt: run -s b
  - dbt: ls -s package:this,+b
