about: >
  config.get, require and meta_get read a model's configs, later config() calls add to earlier ones, a missing
  required key fails, and an empty config() stops the project.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: |
    {{ config({'materialized': 'table', 'tags': 'x'}) }}
    {{ config(tags=['y'], meta={'owner': 'finance'}, partition_by='day') }}
    {% if execute %}
    {% do print([config.get('materialized'), config.get('tags'), config.get('nope'), config.get('nope', 1), config.get('unique_key', 'fallback'), config.require('partition_by')] | join(' | ')) %}
    {% do print([config.meta_get('owner'), config.meta_get('nope', 2), config.get('meta').owner, model.config.partition_by, config.persist_relation_docs()] | join(' | ')) %}
    {% endif %}
    select 1 as id
  models/b.sql: "{% if execute %}{{ config.require('cluster_by') }}{% endif %} select 1 as id"
steps:
  - dbt: run
    mentions: [cluster_by]
  - write:
      models/b.sql: "{{ config() }} select 1 as id"
  - dbt: parse
    mentions: [config]
