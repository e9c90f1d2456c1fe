about: invocation_args_dict.sample is a SampleWindow, graph holds a parent's compiled code, and depends_on.macros only what a model itself calls.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/m.sql: |
    {% macro outer() %}{{ inner() }}{% endmacro %}
    {% macro inner() %}{{ dbt.type_int() }}{% endmacro %}
  models/a.sql: "{{ config(meta={'codes': {1: 'one', true: 'yes', none: 'nothing', '2': 'text'}}) }} select 1::{{ outer() }} as id, {{ dbt.string_literal('x') }} as name"
  models/b.sql: |
    {% if execute %}
      {% set parent = graph.nodes['model.shop.a'] %}
      {{ print(invocation_args_dict.sample) }}{{ print(invocation_args_dict.sample.start.day) }}
      {{ print(parent.compiled_code) }}{{ print(parent.depends_on.macros) }}{{ print(parent.meta) }}{{ print(toyaml(parent.meta)) }}
      {{ print('model.shop.a' in graph.nodes) }}{{ print(graph.nodes.items() | map('first') | sort) }}
    {% endif %}
    from {{ ref('a') }}
steps:
  - dbt: run --sample "3 days"
