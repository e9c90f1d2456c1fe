about: >
  show takes a limit and JSON output, previews ephemeral models, and fails on a query that ends in its own
  limit.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/nums.sql: "{{ config(materialized='ephemeral') }} select 'row' || range as label from range(9)"
  models/top.sql: select max(label) as best from {{ ref('nums') }}
steps:
  - dbt: show -s top --output json
    mentions: [row8]
  - dbt: show --inline "select * from {{ ref('nums') }}" --limit -1
    mentions: [row8]
  - dbt: show --inline "select 1 limit 1"
  - dbt: show -s nums --limit 2
    mentions: [row1]
  - dbt: show
  - dbt: compile --inline "select * from {{ ref('absent') }}"
    mentions: [absent]
