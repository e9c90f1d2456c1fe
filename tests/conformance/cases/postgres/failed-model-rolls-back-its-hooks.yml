about: >
  A failure undoes the model and its hooks. But a pre-hook outside the transaction, or a hook that commits, leaves the
  rest of its model with no transaction.
warehouse: postgres
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models:
      +materialized: table
      shop:
        +pre-hook: insert into notes values ('{{ this.name }}')
  models/sound.sql: select 1 as id
  models/broken.sql: select 1 / zero as id from (select 0 as zero) as t
  models/bad_hook.sql: "{{ config(post_hook='select * from missing') }} select 1 as id"
  models/outside.sql: "{{ config(pre_hook=before_begin('select 1'), post_hook='select * from missing') }} select 1 as id"
  models/committed.sql: "{{ config(pre_hook='commit', post_hook='select * from missing') }} select 1 as id"
  models/twice.sql: "{{ config(pre_hook='begin', post_hook='commit; commit') }} select 1 as id"
steps:
  - sql: create table notes (model text)
  - dbt: run
  - query: select * from notes
  - query: select table_name from information_schema.tables where table_schema = 'main'
