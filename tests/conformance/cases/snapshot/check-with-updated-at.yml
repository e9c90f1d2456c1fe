about: >
  The check strategy dates versions by updated_at when it has one, and a second change at one instant reuses
  the version's id.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    snapshots: {+unique_key: id, +strategy: check, +check_cols: [price]}
  snapshots/all.sql: |
    {% snapshot dated %}{{ config(updated_at='seen') }} select * from items {% endsnapshot %}
    {% snapshot clocked %} select * from items {% endsnapshot %}
steps:
  - sql: create table items as select 1 as id, 5 as price, timestamp '2024-07-01' as seen
  - dbt: snapshot
  - sql: update items set price = 6, seen = '2024-07-03'
  - dbt: snapshot
  - query: select * from dated
  - query: select * from clocked
  - sql: update items set price = 7
  - clock: '2024-07-11 12:00:00'
  - dbt: snapshot
  - query: select * from dated
  - query: select * from clocked
