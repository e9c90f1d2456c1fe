about: >
  The delete modes together with dbt_valid_to_current, under the timestamp strategy and a text updated_at.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    snapshots: {+unique_key: id, +strategy: timestamp, +updated_at: seen, +dbt_valid_to_current: "timestamp '9999-12-31'"}
  snapshots/all.sql: |
    {% snapshot closed %} {{ config(hard_deletes='invalidate') }} select * from prices {% endsnapshot %}
    {% snapshot marked %} {{ config(hard_deletes='new_record', snapshot_meta_column_names={'dbt_is_deleted': 'gone', 'dbt_valid_to': 'until'}) }} select * from prices {% endsnapshot %}
    {% snapshot texty %} {{ config(dbt_valid_to_current=none) }} select id, seen::varchar as seen from prices {% endsnapshot %}
steps:
  - sql: create table prices as select * from (values (1, timestamp '2024-07-01'), (2, timestamp '2024-07-01')) t(id, seen)
  - dbt: snapshot
  - sql: delete from prices where id = 1; update prices set seen = '2024-07-05'
  - clock: "2024-07-11 12:00:00"
  - dbt: snapshot
  - clock: "2024-07-12 12:00:00"
  - dbt: snapshot
  - sql: insert into prices values (1, '2024-07-13')
  - clock: "2024-07-14 12:00:00"
  - dbt: snapshot
  - query: select * from closed
  - query: select * from marked
  - query: select * from texty
