about: >
  Metrics, semantic models and saved queries have their own methods, and a plus follows metrics.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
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
        measures: [{name: amount, agg: sum}, {name: sales_made, agg: count, expr: id, create_metric: true}]
    metrics:
      - {name: revenue, label: Revenue, type: simple, type_params: {measure: amount}}
      - {name: basket, label: Basket, type: ratio, type_params: {numerator: revenue, denominator: sales_made}}
      - {name: doubled, label: Doubled, type: derived, type_params: {expr: revenue * 2, metrics: [revenue]}}
    saved_queries: [{name: daily, query_params: {metrics: [basket]}}]
    exposures: [{name: board, type: dashboard, owner: {name: Finance}, depends_on: ["metric('doubled')"]}]
steps:
  - dbt: ls -s saved_query:daily
  - dbt: ls -s metric:revenue+ semantic_model:sal* --exclude saved_query:daily
  - dbt: build
