about: A config of the wrong type is either turned into text or refused; none is never the same as leaving it out.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: select 1 as id
steps:
- write:
    models/a.sql: '{{ config(tags=(''x'', ''y''), materialized=none, grants={''select'': none}) }} select 1 as id'
- dbt: ls --output json --output-keys "tags config.materialized config.grants"
- write:
    models/a.sql: select 1 as id
    dbt_project.yml: |
      name: shop
      profile: shop
      models:
        +tags:
        +pre_hook: select 1
        +pre-hook: select 2
- dbt: ls --output json --output-keys "tags config.pre-hook"
- write:
    dbt_project.yml: |
      name: shop
      profile: shop
    models/a.sql: '{{ config(on_configuration_change=''x'') }} select 1 as id'
- dbt: parse
  mentions:
  - on_configuration_change
- write:
    models/a.sql: '{{ config(persist_docs=none) }} select 1 as id'
- dbt: parse
  mentions:
  - persist_docs
- write:
    models/a.sql: '{{ config(pre_hook=none) }} select 1 as id'
- dbt: parse
  mentions:
  - hook
- write:
    models/a.sql: '{{ config(post_hook={''transaction'': false}) }} select 1 as id'
- dbt: parse
  mentions:
  - hook
- write:
    models/a.sql: '{{ config(contract={''enforced'': ''false''}) }} select 1 as id'
- dbt: parse
  mentions:
  - enforced
- write:
    models/a.sql: '{{ config(materialized=''incremental'', incremental_strategy=''microbatch'', event_time=''t'', batch_size=''day'', begin=modules.datetime.date(2024, 7, 9)) }} select 1 as id'
- dbt: parse
  mentions:
  - begin
