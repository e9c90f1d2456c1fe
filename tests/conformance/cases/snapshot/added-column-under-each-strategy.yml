about: >
  A new source column is added to the table; only check_cols all takes it for a change, and a listed column
  that is new counts too.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    snapshots: {+unique_key: id, +strategy: check}
  snapshots/all.sql: |
    {% snapshot by_time %}{{ config(strategy='timestamp', updated_at='seen') }} select * from items {% endsnapshot %}
    {% snapshot by_all %}{{ config(check_cols='all') }} select * from items {% endsnapshot %}
    {% snapshot by_list %}{{ config(check_cols=['price']) }} select * from items {% endsnapshot %}
    {% snapshot by_new %}{{ config(check_cols=var('cols', ['price'])) }} select * from items {% endsnapshot %}
steps:
  - sql: create table items as select 1 as id, 5 as price, timestamp '2024-07-01' as seen
  - dbt: snapshot
  - sql: alter table items add column colour varchar; alter table items add column weight decimal(5, 1); insert into items values (2, 1, '2024-07-02', 'red', 1.5)
  - clock: '2024-07-11 12:00:00'
  - dbt: 'snapshot --vars "{cols: [price, colour]}"'
  - query: select * from by_time
  - query: select * from by_all
  - query: select * from by_list
  - query: select * from by_new
