about: >
  A ref in a SQL comment still needs its model and one in a Jinja comment or a branch not taken does not.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/old.sql: "{{ config(enabled=false) }} select 1 as id"
  models/reader.sql: 'select 1 as id {# {{ ref(''old'') }} #} {% if false %}{{ ref(''old'') }}{% endif %}'
steps:
  - dbt: run
  - write:
      models/reader.sql: select 1 as id -- {{ ref('old') }}
  - dbt: run
    mentions: [old, disabled]
