about: >
  A filtered ref is a subquery, which some places accept and others do not; `this` is never filtered.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/base.sql: "{{ config(materialized='table', event_time='at_time') }} select 1 as id, timestamp '2024-07-10' as at_time union all select 2, '2020-01-01'"
  models/joined_twice.sql: select a.id from {{ ref('base') }} a join {{ ref('base').render() }} b using (id)
  models/columns.sql: select '{{ adapter.get_columns_in_relation(ref("base")) | map(attribute="name") | join(",") }}' as names
  models/parts.sql: select '{{ ref("base").identifier }} {{ ref("base").schema }}' as parts, count(*) as n from {{ ref('base').include(database=false) }}
  models/loaded.sql: select '{{ load_relation(ref("base")) is none }}' as missing, count(*) as n from {{ load_relation(ref('base')) or ref('base') }}
  models/in_list.sql: select 1 as id where 2 in (select id from {{ ref('base') }})
  models/hooked.sql: "{{ config(materialized='table', event_time='at_time', post_hook='delete from {{ this }} where id = 1') }} select * from {{ ref('base').render() }}"
  models/incorporated.sql: select count(*) as n from {{ ref('base').incorporate(type='table') }}
steps:
  - dbt: run --sample "1 day"
  - query: select * from joined_twice
  - query: select * from columns
  - query: select * from parts
  - query: select * from loaded
  - query: select * from in_list
  - query: select * from hooked
  - query: select * from incorporated
