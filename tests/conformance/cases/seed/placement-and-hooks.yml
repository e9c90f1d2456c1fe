about: >
  Seeds take schema, alias, tags, enabled and hooks by folder, cannot replace a view, and cannot ref from a
  hook.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    seeds:
      shop:
        lookups: {+schema: ref, +tags: lookup, +post-hook: "insert into {{ this }} values (99)"}
        paused: {+enabled: false}
  seeds/lookups/codes.csv: |
    id
    1
  seeds/paused.csv: |
    id
    1
  seeds/taken.csv: |
    id
    1
  seeds/schema.yml: |
    seeds: [{name: codes, config: {alias: all_codes}}]
steps:
  - sql: create view taken as select 0 as id
  - dbt: seed --show
    mentions: [view]
  - dbt: seed -s tag:lookup
  - query: select * from main_ref.all_codes
  - write:
      seeds/schema.yml: |
        seeds: [{name: codes, config: {pre_hook: "select * from {{ ref('taken') }}"}}]
  - dbt: parse
    mentions: [seed]
