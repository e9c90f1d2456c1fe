about: dbt refuses a property that is empty or of the wrong type, and in some entries one that it does not know.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: select 1 as id
steps:
- write:
    models/p.yml: |
      models: [{name: a, description: null}]
- dbt: parse
  mentions:
  - description
- write:
    models/p.yml: |
      models: [{name: a, columns: null}]
- dbt: parse
  mentions:
  - columns
- write:
    models/p.yml: |
      models: [{name: a, config: null}]
- dbt: parse
  mentions:
  - config
- write:
    models/p.yml: |
      models: [{name: a, columns: [{name: id, data_tests: null}]}]
- dbt: parse
  mentions:
  - data_tests
- write:
    models/p.yml: |
      models: [{name: a, columns: [{name: id, tags: pii}]}]
- dbt: parse
  mentions:
  - tags
- write:
    models/p.yml: |
      models: [{name: a, columns: [{name: id, description: 12}]}]
- dbt: parse
  mentions:
  - description
- write:
    models/p.yml: |
      models: [{name: a, columns: [{name: id, quote: "true"}]}]
- dbt: parse
  mentions:
  - quote
- write:
    models/p.yml: |
      models: [{name: a, deprecation_date: 2030-01-01, owner: me, tags: x, columns: [{name: id, data_type: null, unit: kg}]}]
- dbt: parse
- write:
    models/p.yml: |
      models: [{name: a, tests: [], data_tests: []}]
- dbt: parse
- write:
    models/p.yml: |
      models: [{name: a, tests: [{unique: {column_name: id}}], data_tests: []}]
- dbt: parse
  mentions:
  - data_tests
- write:
    models/p.yml: |
      sources: [{name: raw, event_time: at, tables: [{name: t}]}]
- dbt: parse
  mentions:
  - event_time
- write:
    models/p.yml: |
      sources: [{name: raw, tables: [{name: t, event_time: at, enabled: false}]}]
- dbt: parse
- write:
    models/p.yml: |
      sources: [{name: raw, tables: null}]
- dbt: parse
- write:
    models/p.yml: |
      sources: [{name: raw, tags: x}]
- dbt: parse
  mentions:
  - tags
- write:
    models/p.yml: |
      sources: [{name: raw, schema: 2024}]
- dbt: parse
  mentions:
  - schema
- write:
    models/p.yml: |
      sources: [{name: raw, freshness: {warn_after: {count: 1, period: days}}}]
- dbt: parse
  mentions:
  - period
- write:
    models/p.yml: |
      sources: [{name: raw, tables: [{name: t, config: {freshness: {warn_after: {count: 1, period: days}}}}]}]
- dbt: parse
  mentions:
  - period
- write:
    models/p.yml: |
      sources: [{name: raw, quoting: {table: true}}]
- dbt: parse
  mentions:
  - table
- write:
    models/p.yml: |
      sources: [{name: raw, loaded_at_field: ''}]
- dbt: parse
  mentions:
  - loaded_at_field
- write:
    models/p.yml: |
      exposures: [{name: e, type: ml, owner: {name: x}, maturity: old}]
- dbt: parse
  mentions:
  - maturity
- write:
    models/p.yml: |
      unit_tests: [{name: u, model: a, given: [], expect: {rows: []}, tags: [x]}]
- dbt: parse
  mentions:
  - tags
- write:
    models/p.yml: |
      unit_tests: [{name: u, model: a, given: [], expect: {rows: []}, overrides: {var: {}}}]
- dbt: parse
  mentions:
  - var
- write:
    models/p.yml: |
      macros: [{name: m, arguments: [{name: x, default: 1}]}]
- dbt: parse
  mentions:
  - default
- write:
    models/p.yml: null
    dbt_project.yml: |
      name: shop
      profile: shop
      models:
      seeds:
      snapshots:
      vars:
      on-run-end:
      quoting:
- dbt: parse
- write:
    dbt_project.yml: |
      name: shop
      profile: shop
      sources:
- dbt: parse
  mentions:
  - sources
- write:
    dbt_project.yml: |
      name: shop
      profile: shop
      data_tests:
- dbt: parse
  mentions:
  - data_tests
- write:
    dbt_project.yml: |
      name: shop
      profile: shop
      flags:
- dbt: parse
  mentions:
  - flags
- write:
    dbt_project.yml: |
      name: shop
      profile: shop
      models: [shop]
- dbt: parse
  mentions:
  - models
- write:
    dbt_project.yml: |
      name: shop
      profile: shop
      vars: [a]
- dbt: parse
  mentions:
  - vars
- write:
    dbt_project.yml: |
      name: shop
      profile: shop
      quoting: {identifier: "no"}
- dbt: parse
  mentions:
  - identifier
- write:
    dbt_project.yml: |
      name: shop
      profile: shop
      clean-targets: target
- dbt: parse
  mentions:
  - clean-targets
