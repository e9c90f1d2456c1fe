about: >
  An unknown strategy, key or updated_at fails the first run and an unknown checked column only the second; a
  checked expression, another letter case and a text updated_at all work.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    snapshots: {+unique_key: id}
  snapshots/all.sql: |
    {% snapshot no_strategy %}{{ config(strategy='hashed') }} select * from items {% endsnapshot %}
    {% snapshot no_key %}{{ config(strategy='check', check_cols='all', unique_key='sku') }} select * from items {% endsnapshot %}
    {% snapshot no_time %}{{ config(strategy='timestamp', updated_at='changed') }} select * from items {% endsnapshot %}
    {% snapshot no_column %}{{ config(strategy='check', check_cols=['cost']) }} select * from items {% endsnapshot %}
    {% snapshot other_case %}{{ config(strategy='check', check_cols=['PRICE']) }} select * from items {% endsnapshot %}
    {% snapshot expression %}{{ config(strategy='check', check_cols=['price + 1']) }} select * from items {% endsnapshot %}
    {% snapshot text_time %}{{ config(strategy='timestamp', updated_at='note') }} select * from items {% endsnapshot %}
steps:
  - sql: create table items as select 1 as id, 5 as price, '2024-07-01' as note
  - dbt: snapshot
    mentions: [hashed, sku, changed]
  - clock: '2024-07-11 12:00:00'
  - dbt: snapshot
    mentions: [cost]
  - query: select * from other_case
  - query: select * from text_time
