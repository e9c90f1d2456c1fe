version: 1
about: The solutions and checks of the lesson pausing/retire. tests/lessons/write-cases.js writes this file.
now: "2024-07-10 12:00:00"
files:
  dbt_project.yml: |
    name: bank
    profile: bank
    models:
      +materialized: table
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: old_ledger
          - name: ledger
  models/stg_old_ledger.sql: |
    select holder, pounds from {{ source('raw', 'old_ledger') }}
  models/balances_v1.sql: |
    select holder, pounds from {{ ref('stg_old_ledger') }}
  models/balances_v2.sql: |
    select holder, pounds from {{ source('raw', 'ledger') }}
  models/balances.yml: |
    models:
      - name: balances
        latest_version: 1
        versions:
          - v: 1
          - v: 2
  models/statements.sql: |
    select holder, pounds from {{ ref('balances') }}
  models/audit.sql: |
    select sum(pounds) as pounds from {{ ref('balances', v=1) }}
steps:
  - sql: |
      create schema raw;
      create table raw.old_ledger (holder varchar, pounds int);
      insert into raw.old_ledger values ('Sam', 100), ('Tess', 50);
      create table raw.ledger (holder varchar, pounds int);
      insert into raw.ledger values ('Sam', 120), ('Tess', 50), ('Uma', 30);
  - dbt: run
  - write:
      models/balances.yml: |
        models:
          - name: balances
            latest_version: 2
            versions:
              - v: 1
              - v: 2
  - dbt: run
  - query: select (select sum(pounds) from statements) as statements, (select pounds from audit) as audit
  - write:
      models/audit.sql: |
        select sum(pounds) as pounds from {{ ref('balances') }}
  - dbt: run --select audit
  - query: select pounds from audit
  - write:
      models/balances_v1.sql: null
      models/stg_old_ledger.sql: null
      models/balances.yml: |
        models:
          - name: balances
            latest_version: 2
            versions:
              - v: 2
  - dbt: run
  - sql: |
      drop table balances_v1;
      drop table stg_old_ledger
  - query: select table_name from information_schema.tables where table_schema = 'main'
