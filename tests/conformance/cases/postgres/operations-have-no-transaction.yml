about: >
  What an operation, on-run-start or on-run-end writes is kept, with or without a commit.
warehouse: postgres
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    on-run-start: insert into notes values ('start')
    on-run-end: "{% do run_query(\"insert into notes values ('end, by run_query')\") %} insert into notes values ('end')"
  macros/notes.sql: |
    {% macro uncommitted() %}{% do run_query("insert into notes values ('uncommitted')") %}{% endmacro %}
    {% macro committed() %}
      {% do run_query("insert into notes values ('before'); commit") %}
      {% do run_query("insert into notes values ('after')") %}
    {% endmacro %}
  models/one.sql: select 1 as id
steps:
  - sql: create table notes (note text)
  - dbt: run-operation uncommitted
  - dbt: run-operation committed
  - dbt: run
  - query: select * from notes
