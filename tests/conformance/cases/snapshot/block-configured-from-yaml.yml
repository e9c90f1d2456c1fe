about: >
  A block takes its config and tests from YAML or its folder, is selected by name, file or tag, and compiles
  under its file's path.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    snapshots: {shop: {daily: {+tags: [daily], +schema: history}}}
  snapshots/daily/prices.sql: "{% snapshot price_history %} select 1 as id, 5 as price {% endsnapshot %}"
  snapshots/daily/schema.yml: |
    snapshots:
      - name: price_history
        config: {unique_key: id, strategy: check, check_cols: [price]}
        columns: [{name: id, data_tests: [{unique: {config: {where: dbt_valid_to is null}}}]}]
steps:
  - dbt: build -s tag:daily
  - query: from main_history.price_history
  - dbt: ls -s file:prices.sql
  - dbt: compile -s price_history
  - read: target/compiled/shop/snapshots/daily/prices.sql
  - read: target/compiled/shop/snapshots/daily/prices.sql/price_history.sql
