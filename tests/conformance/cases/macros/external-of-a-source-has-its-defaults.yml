about: A source's `external` and its partitions have dbt's own keys first, set or not. A partition with no type becomes text, and a value of the wrong type is an error.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/show.sql: |
    {% macro show() %}
      {% for node in graph.sources.values() %}{% do print(node.name ~ ' ' ~ node.external) %}{% endfor %}
    {% endmacro %}
  models/sources.yml: |
    sources:
      - name: lake
        tables:
          - name: plain
          - name: empty
            external: {}
          - name: clicks
            external:
              using: csv
              location: clicks/
              partitions: [region, {values: [1, 2], data_type: int, name: week}]
steps:
  - dbt: run-operation show
  - write:
      models/sources.yml: |
        sources:
          - name: lake
            tables:
              - name: clicks
                external: {location: clicks/, partitions: [{name: week}]}
  - dbt: run-operation show
  - write:
      models/sources.yml: |
        sources:
          - name: lake
            tables:
              - name: clicks
                external: {location: [clicks/]}
  - dbt: run-operation show
  - write:
      models/sources.yml: |
        sources:
          - name: lake
            tables:
              - name: clicks
                external: clicks/
  - dbt: run-operation show
