about: Macros see the `begin` of a microbatch model as a datetime, and that of another model as it was written.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    on-run-end: "{{ report(results) }}"
  macros/report.sql: |
    {% macro show(where, begin) %}
      {% do print(where ~ ' ' ~ begin ~ ' ' ~ (begin is string) ~ ' ' ~ begin.year) %}
    {% endmacro %}
    {% macro report(results) %}
      {% for result in results if execute %}
        {% set node = result.node %}
        {% do show(node.name ~ ' in graph', graph.nodes[node.unique_id].config.begin) %}
        {% do show(node.name ~ ' in results', node.config.begin) %}
        {% do show(node.name ~ ' by get', node.config.get('begin')) %}
        {% do show(node.name ~ ' by to_dict', node.to_dict().config.begin) %}
        {% do show(node.name ~ ' by the config to_dict', node.config.to_dict().begin) %}
      {% endfor %}
    {% endmacro %}
  models/batched.sql: |
    {{ config(materialized='incremental', incremental_strategy='microbatch', event_time='seen', batch_size='year',
              begin='2024-07-09T06:30:00') }}
    {% if execute %}
      {% do show('config.get', config.get('begin')) %}
      {% do show('model', model.config.begin) %}
    {% endif %}
    select timestamp '2024-07-10' as seen
  models/plain.sql: |
    {{ config(begin='2024-07-09') }}
    {% if execute %}{% do show('plain config.get', config.get('begin')) %}{% endif %}
    select 1 as id
steps:
  - dbt: run
