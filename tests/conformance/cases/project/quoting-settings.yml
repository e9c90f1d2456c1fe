about: >
  The project's quoting decides how models render, whatever a model's own config says; a source has its own.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    quoting: {database: false, schema: false, identifier: true}
  models/a.sql: select 1 as id
  models/b.sql: "{{ config(quoting={'identifier': false}) }} select 1 as id"
  models/c.sql: select '{{ ref("a") }} {{ ref("b") }} {{ this }} {{ source("raw", "t") }} {{ source("raw", "u") }} {{ api.Relation.create("d", "s", "i") }}' as names
  models/sources.yml: |
    sources: [{name: raw, quoting: {schema: false}, tables: [{name: t}, {name: u, quoting: {identifier: false}}]}]
steps:
  - dbt: run
  - query: from c
