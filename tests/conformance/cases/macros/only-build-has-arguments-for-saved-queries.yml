about: invocation_args_dict has two keys about saved queries for build, and not for run.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/orders.sql: |
    {% if execute %}
      {% do print(invocation_args_dict.get('export_saved_queries') ~ ' ' ~ invocation_args_dict.get('include_saved_query')) %}
    {% endif %}
    select 1 as id
steps:
  - dbt: build
  - dbt: run
  - dbt: build --export-saved-queries
