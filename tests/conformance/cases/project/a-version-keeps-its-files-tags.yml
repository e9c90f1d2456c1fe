about: A version is configured by its model's name, but keeps the tags that dbt_project.yml gave its file's name.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models: {shop: {+tags: [all, all], b_v1: {+tags: file, +schema: f}, b: {+tags: name}}}
  models/b_v1.sql: select 1
  models/p.yml: |
    models: [{name: b, versions: [{v: 1}]}]
steps:
- dbt: ls --output json --output-keys "tags schema config.tags"
