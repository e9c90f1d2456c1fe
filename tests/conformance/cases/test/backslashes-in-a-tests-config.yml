about: The config of any generic test but unique and not_null is read again as Jinja code, so its escapes are undone and its tags repeat.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: select 1 as id
  models/p.yml: |
    models:
    - name: a
      columns:
      - name: id
        data_tests:
        - accepted_values:
            arguments: {values: [2]}
            config: &config
              where: length('a\\b\t') = 4
              tags: [x]
        - unique:
            config: *config
steps:
- dbt: ls --output json --output-keys "name config.where config.tags tags"
- dbt: build
