about: >
  Jinja in YAML sees var, env_var and target, as_bool, as_number and as_native give types, and anchors and
  merge keys work.
env:
  KIND: table
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    vars: {landing: main, shop: {scoped: inner}, scoped: outer, lazy: "{{ target.name }}"}
    models:
      shop:
        +materialized: "{{ env_var('KIND') }}"
        off_in_dev: {+enabled: "{{ (target.name != 'dev') | as_bool }}"}
        a: {+meta: {size: "{{ '3' | as_number }}", list: "{{ [1, 2] | as_native }}", text: "{{ 1 + 1 }}"}}
  models/off_in_dev.sql: select 1
  models/a.sql: select '{{ var("scoped") }} {{ var("lazy") }}' as vars, $${{ model.config.meta | dictsort }}$$ as meta from {{ source('raw', 'things') }}
  models/b.sql: select 1 as id
  models/schema.yml: |
    sources: [{name: raw, schema: "{{ var('landing') }}", tables: [{name: things, identifier: "things_{{ target.name }}"}]}]
    models:
      - name: a
        config: &shared {schema: marts, tags: ["{{ target.type }}"]}
      - name: b
        config: {<<: *shared, alias: "b_{{ var('suffix', 'x') }}"}
steps:
  - sql: create table things_dev as select 1 as id
  - dbt: 'run -s tag:duckdb off_in_dev --vars "{suffix: y, scoped: given}"'
  - query: select table_schema, table_name, table_type from information_schema.tables
  - query: from main_marts.a
