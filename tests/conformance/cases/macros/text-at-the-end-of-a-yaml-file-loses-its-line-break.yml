about: dbt trims a YAML file before reading it, so a block of text keeps its last line break only if something follows it.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    vars:
      first: |
        a
      last: |
        b
  macros/tell.sql: |
    {% macro tell() %}
      {{ print([var('first'), var('last')]) }}
      {% for node in graph.nodes.values() %}{{ print([node.name, node.description]) }}{% endfor %}
    {% endmacro %}
  models/first.sql: select 1 as id
  models/last.sql: select 1 as id
  models/schema.yml: |
    models:
      - name: first
        description: >
          The first one.
      - name: last
        description: >
          The last one.
steps:
  - dbt: run-operation tell
