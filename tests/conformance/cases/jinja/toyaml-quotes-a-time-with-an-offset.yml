about: toyaml puts quotes around text that YAML would read as a time, with or without an offset.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/show.sql: |
    {% macro show() %}
      {% for end in ['', '+00', '+02:00', '.25-05', 'Z', ' sharp'] %}
        {% do print(toyaml({'at': '2024-02-03 04:05:06' ~ end})) %}
      {% endfor %}
      {% do print(toyaml({'at': '2024-02-03 04:05+02:00'})) %}
    {% endmacro %}
steps:
  - dbt: run-operation show
