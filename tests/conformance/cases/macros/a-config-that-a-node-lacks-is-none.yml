about: On the config of a node in `results`, a name that is not set is none. In `graph` it is undefined.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    on-run-end: "{{ report(results) }}"
  macros/report.sql: |
    {% macro report(results) %}
      {% for result in results if execute %}
        {% set own = result.node.config %}
        {% do print([result.node.name, own.full_refresh, own.severity, own.owner, own['owner'], own.owner is defined,
                     'owner' in own, 'enabled' in own, own.get('owner', 'nobody'),
                     graph.nodes[result.node.unique_id].config.owner is defined] | string) %}
      {% endfor %}
    {% endmacro %}
  models/orders.sql: select 1 as id
  tests/no_rows.sql: select * from {{ ref('orders') }} where false
steps:
  - dbt: build
