about: A YAML snapshot with no config of its own takes its strategy from dbt_project.yml, but neither its schema nor its tags.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    snapshots:
      +strategy: check
      +check_cols: all
      +unique_key: id
      +target_schema: history
      +tags: [nightly]
  models/a.sql: select 1 as id
  snapshots/s.yml: |
    snapshots:
    - name: bare
      relation: ref('a')
    - name: configured
      relation: ref('a')
      config: {check_cols: [id]}
steps:
- dbt: ls --output json --output-keys "name schema tags"
- dbt: ls -s tag:nightly
- dbt: build
  mentions:
  - target_schema
- query: select table_schema, table_name from information_schema.tables
