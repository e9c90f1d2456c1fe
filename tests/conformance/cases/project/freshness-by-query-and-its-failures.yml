about: >
  loaded_at_query stands in for a column; an empty table is stale, a missing column is a runtime error, and
  sources can be selected.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/sources.yml: |
    sources:
      - name: main
        config: {freshness: {warn_after: {count: 30, period: minute}, error_after: {count: 1, period: day}}}
        tables:
          - {name: queried, identifier: loads, config: {loaded_at_query: "select max(seen) from {{ this }}"}}
          - {name: dated, identifier: loads, config: {loaded_at_field: "seen::date::timestamp"}}
          - {name: hollow, config: {loaded_at_field: seen}}
          - {name: misspelt, identifier: loads, config: {loaded_at_field: sen}}
steps:
  - sql: create table loads as select timestamp '2024-07-10 11:45:00' as seen; create table hollow (seen timestamp)
  - dbt: source freshness -s source:main.queried source:main.dated
  - dbt: source freshness -s source:main.dated --warn-error
  - dbt: source freshness
