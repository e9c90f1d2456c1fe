about: An error while on-run-end is rendered ends the command with no results, and the models' compiled SQL stays.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    on-run-end: "{% do run_query('select nothing') %}"
  models/orders.sql: select {{ 6 * 7 }} as id
steps:
  - dbt: run
  - read: target/compiled/shop/models/orders.sql
