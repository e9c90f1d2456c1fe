about: >
  Macros may recurse and be called through the project's name; two of one name stop the project.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/math.sql: |
    Text outside a macro is ignored.
    {% macro factorial(n) %}{{ return(1 if n < 2 else n * shop.factorial(n - 1)) }}{% endmacro %}
  models/a.sql: select {{ factorial(20) }} as n
steps:
  - dbt: run
  - query: from a
  - write:
      macros/again.sql: "{% macro factorial(n) %}0{% endmacro %}"
  - dbt: run
    mentions: [factorial]
