about: >
  Delete markers carry the old row's values, and null for a column that the source gained in the same run.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  snapshots/h.sql: |
    {% snapshot h %}
    {{ config(unique_key=['shop', 'id'], strategy='timestamp', updated_at='seen', hard_deletes='new_record',
      dbt_valid_to_current="timestamp '9999-12-31'", snapshot_meta_column_names={'dbt_is_deleted': 'gone'}) }}
    select * from items
    {% endsnapshot %}
steps:
  - sql: create table items as select 'a' as shop, unnest(array[1, 2]) as id, timestamp '2024-07-01' as seen
  - dbt: snapshot
  - sql: delete from items where id = 2; alter table items add column colour varchar default 'red'
  - clock: '2024-07-11 12:00:00'
  - dbt: snapshot
  - sql: insert into items values ('a', 2, '2024-07-12', 'blue')
  - clock: '2024-07-12 12:00:00'
  - dbt: snapshot
  - query: select * from h
