about: >
  The selector method keeps only the kinds of node that the command takes, before any graph operator is applied.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  selectors.yml: |
    selectors:
      - {name: loaded, definition: "resource_type:seed"}
      - {name: ranked, definition: {method: config.meta.rank, value: 1}}
      - {name: below, definition: {method: selector, value: loaded, children: true}}
  seeds/codes.csv: "id\n1\n"
  models/a.sql: "{{ config(meta={'rank': 1}) }} select * from {{ ref('codes') }}"
  tests/has_rows.sql: "select 1 from {{ ref('a') }} where false"
steps:
  - dbt: ls -s selector:loaded+
  - dbt: ls -s selector:loaded+ --resource-type model
  - dbt: build --selector below
  - dbt: run --selector below
  - dbt: test -s selector:loaded+
  - dbt: ls --selector ranked
  - dbt: ls -s config.meta.rank:1
