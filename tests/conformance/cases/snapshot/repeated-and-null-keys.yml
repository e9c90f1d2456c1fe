about: >
  A key that repeats is stored twice, and the next run closes the older row and copies the newer; a null key
  is inserted again on every run.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  snapshots/h.sql: "{% snapshot h %}{{ config(unique_key='id', strategy='timestamp', updated_at='seen') }} select * from items {% endsnapshot %}"
steps:
  - sql: create table items as select * from (values (1, 'a', timestamp '2024-07-01'), (1, 'b', timestamp '2024-07-02'), (null, 'c', timestamp '2024-07-01')) t (id, note, seen)
  - dbt: snapshot
  - dbt: snapshot
  - query: select * from h
  - sql: delete from items; insert into items values (1, 'd', '2024-07-05')
  - dbt: snapshot
  - query: select * from h
