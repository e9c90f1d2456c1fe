about: >
  A static window needs both ends as quoted dates and ignores other keys; a percentage is no window, but zero
  or negative days are.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: select 1 as id
steps:
  - dbt: 'run --sample "{''start'': ''2024-07-01''}"'
    mentions: [end]
  - dbt: 'run --sample "{''start'': ''yesterday'', ''end'': ''2024-07-02''}"'
  - dbt: 'run --sample "{''start'': ''2024-07-01'', ''end'': ''2024-07-02'', ''step'': 1}"'
  - dbt: 'run --sample "{start: 2024-07-01, end: 2024-07-02}"'
  - dbt: run --sample "10%"
  - dbt: run --sample "0 days"
  - dbt: run --sample "-1 days"
