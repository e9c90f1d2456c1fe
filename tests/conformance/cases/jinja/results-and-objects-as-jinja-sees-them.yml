about: >
  A result in on-run-end has to_dict() and the adapter's response. A relation in a list prints as Python's repr,
  and config is no mapping.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    on-run-end: "{{ report(results) }}"
  seeds/codes.csv: "id\n1\n2\n"
  tests/none_missing.sql: "select * from {{ ref('codes') }} where id is null"
  models/a.sql: |
    {% if execute %}
      {% do print([ref('codes')] ~ ' ' ~ ref('codes').render_event_time_filtered() ~ ' ' ~ model.refs) %}
      {% do print([config is mapping, adapter is mapping, var is callable, config.get('post-hook')]) %}
      {% do print([invocation_args_dict.vars, validate_sql('select 1').response | string]) %}
    {% endif %}
    select * from {{ ref('codes') }}
  macros/report.sql: |
    {% macro report(results) %}
      {% for result in results if execute %}
        {% set all = result.to_dict() %}
        {% set response = all.adapter_response %}
        {% do print([all.node.name, all.status, response['_message'], response.get('code'), response.get('rows_affected'), result.batch_results] | join(' ')) %}
      {% endfor %}
    {% endmacro %}
steps:
  - dbt: "build --vars '{day: 2024-01-01}'"
