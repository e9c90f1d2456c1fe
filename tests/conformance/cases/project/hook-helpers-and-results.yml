about: >
  before_begin and after_commit place a hook outside the transaction, and end hooks can read each result's
  node, status and failures.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    on-run-start: create table trail (note varchar)
    on-run-end: "{{ report(results) }}"
  macros/report.sql: |
    {% macro report(results) %}
      {% for result in results if result.node.resource_type != 'operation' %}
        {% do print([result.node.unique_id, result.node.resource_type, result.status, result.failures, result.node.config.materialized, result.execution_time is number] | join(' | ')) %}
      {% endfor %}
      {% if execute %}
        {% do print([database_schemas | sort, selected_resources | sort] | join(' | ')) %}
      {% endif %}
    {% endmacro %}
  models/a.sql: |
    {{ config(materialized='table',
      pre_hook=["insert into trail values ('inside')", before_begin("insert into trail values ('before')")],
      post_hook=[after_commit("insert into trail values ('after')"), in_transaction("insert into trail values ('{{ this.name }}')")]) }}
    select 1 as id
  tests/finds_two.sql: "{{ config(severity='warn') }} select * from {{ ref('a') }}, range(2)"
steps:
  - dbt: build
  - query: select rowid, note from trail
