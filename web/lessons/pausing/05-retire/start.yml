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
  - note: A savings club's old and new ledgers
    sql: |
      create schema raw;
      create table raw.old_ledger (holder varchar, pounds int);
      insert into raw.old_ledger values ('Sam', 100), ('Tess', 50);
      create table raw.ledger (holder varchar, pounds int);
      insert into raw.ledger values ('Sam', 120), ('Tess', 50), ('Uma', 30);
  - dbt: run
