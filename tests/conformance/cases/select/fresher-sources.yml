about: >
  source_status:fresher selects the sources whose newest row moved since the saved freshness run.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/sources.yml: |
    sources:
      - name: main
        config: {loaded_at_field: seen, freshness: {warn_after: {count: 9, period: day}}}
        tables: [{name: busy}, {name: idle}]
  models/from_busy.sql: select * from {{ source('main', 'busy') }}
  models/from_idle.sql: select * from {{ source('main', 'idle') }}
steps:
  - sql: create table busy as select timestamp '2024-07-09' as seen; create table idle as from busy
  - dbt: source freshness --target-path before
  - sql: insert into busy values ('2024-07-10')
  - dbt: source freshness
  - dbt: build -s source_status:fresher+ --state before
