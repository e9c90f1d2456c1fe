about: >
  persist_docs comments on views, seeds, snapshots and incremental models, on relations or columns alone, and
  only warns of a missing column.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models: {+persist_docs: {relation: true, columns: true}}
    seeds: {+persist_docs: {columns: true}}
    snapshots: {+persist_docs: {relation: true}}
  seeds/s.csv: |
    id
    1
  models/v.sql: select 1 as id, 2 as "Two Words"
  models/i.sql: "{{ config(materialized='incremental') }} select 1 as id"
  models/docs.md: "{% docs id %}It's {% raw %}{{ raw }}{% endraw %}{% enddocs %}"
  models/schema.yml: |
    models:
      - {name: v, description: A view, columns: [{name: id, description: "{{ doc('shop', 'id') }}"}, {name: Two Words, quote: true, description: Spaced}, {name: gone, description: x}]}
      - {name: i, description: "In {{ target.name }}"}
    seeds: [{name: s, description: A seed, columns: [{name: id, description: Seed key}]}]
    snapshots: [{name: h, relation: ref('s'), description: History, config: {unique_key: id, strategy: check, check_cols: all}}]
steps:
  - dbt: build
  - query: select table_name, comment from duckdb_tables() union all select view_name, comment from duckdb_views() where not internal
  - query: select table_name, column_name, comment from duckdb_columns() where comment is not null
