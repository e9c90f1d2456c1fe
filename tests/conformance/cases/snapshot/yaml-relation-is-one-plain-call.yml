about: A YAML snapshot's relation is not rendered and takes no .render(), so it cannot opt out of a sample.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: select 1 as id
steps:
- write:
    snapshots/s.yml: |
      snapshots:
      - name: s
        relation: ref('a').render()
        config: {unique_key: id, strategy: check, check_cols: all}
- dbt: parse
  mentions:
  - render
- write:
    snapshots/s.yml: |
      snapshots:
      - name: s
        relation: ref('{{ var("m", "a") }}')
        config: {unique_key: id, strategy: check, check_cols: all}
- dbt: parse
  mentions:
  - var
