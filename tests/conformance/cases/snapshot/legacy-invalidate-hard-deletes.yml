about: >
  invalidate_hard_deletes still closes deleted rows; beside hard_deletes it is refused, as is an unknown mode.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    snapshots: {+unique_key: id, +strategy: check, +check_cols: all}
  snapshots/all.sql: |
    {% snapshot legacy %}{{ config(invalidate_hard_deletes=true) }} select * from items {% endsnapshot %}
    {% snapshot doubled %}{{ config(invalidate_hard_deletes=true, hard_deletes='invalidate') }} select * from items {% endsnapshot %}
steps:
  - sql: create table items as select unnest(array[1, 2]) as id
  - dbt: snapshot
    mentions: [hard_deletes]
  - sql: delete from items where id = 2
  - clock: '2024-07-11 12:00:00'
  - dbt: snapshot -s legacy
  - query: select * from legacy
  - write:
      snapshots/all.sql: "{% snapshot odd %}{{ config(hard_deletes='drop') }} select * from items {% endsnapshot %}"
  - dbt: snapshot
    mentions: [hard_deletes]
