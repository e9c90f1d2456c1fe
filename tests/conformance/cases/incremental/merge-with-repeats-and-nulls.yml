about: >
  merge without a key appends, and with one meets repeated and null keys as DuckDB's MERGE does.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models: {+materialized: incremental, +incremental_strategy: merge}
  models/keyless.sql: select * from feed
  models/keyed.sql: "{{ config(unique_key='id') }} select * from feed"
  models/listed.sql: "{{ config(unique_key=['id', 'v']) }} select * from feed"
  models/emptied.sql: "{{ config(unique_key=[], incremental_strategy='delete+insert') }} select * from feed"
  models/predicated.sql: "{{ config(unique_key='id', incremental_predicates=['DBT_INTERNAL_DEST.v > 10']) }} select * from feed"
  models/appended.sql: "{{ config(unique_key='id', incremental_strategy='append') }} select * from feed"
steps:
  - sql: create table feed as select * from (values (1, 10), (2, 20), (null, 30)) t(id, v)
  - dbt: run
  - sql: update feed set v = v + 1 where id is not null; insert into feed values (3, 40), (3, 40)
  - dbt: run
  - query: select * from keyless
  - query: select * from keyed
  - query: select * from listed
  - query: select * from emptied
  - query: select * from predicated
  - query: select * from appended
