about: >
  In dbt_project.yml the sections for semantic models and saved queries are spelt with a hyphen.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    semantic-models: {shop: {+meta: {owner: finance}}}
    saved-queries: {shop: {daily: {+enabled: false}}}
  models/orders.sql: select 1 as id, date '2024-07-01' as sold_on, 5 as amount
  models/days.sql: select date '2024-07-01' as date_day
  models/schema.yml: |
    models: [{name: days, time_spine: {standard_granularity_column: date_day}, columns: [{name: date_day, granularity: day}]}]
    semantic_models:
      - name: sales
        model: ref('orders')
        defaults: {agg_time_dimension: sold_on}
        entities: [{name: sale, type: primary, expr: id}]
        dimensions: [{name: sold_on, type: time, type_params: {time_granularity: day}}]
        measures: [{name: amount, agg: sum}]
    metrics: [{name: revenue, label: Revenue, type: simple, type_params: {measure: amount}}]
    saved_queries:
      - {name: daily, query_params: {metrics: [revenue]}}
      - {name: weekly, query_params: {metrics: [revenue]}}
steps:
  - dbt: ls
  - dbt: ls --resource-type semantic_model --output json --output-keys name config.meta
  - dbt: --warn-error parse
