about: >
  A generic test may live in tests/generic or macros, set its own config, take defaults and extra arguments,
  apply to a whole model, or replace a built-in one.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    vars: {most: 2}
  tests/generic/at_most.sql: |
    {% test at_most(model, column_name, most=1) %}
      {{ config(severity='warn') }}
      select * from {{ model }} where {{ column_name }} > {{ most }}
    {% endtest %}
  macros/tests.sql: |
    {% macro test_as_long_as(model) %}
      select 1 where (select count(*) from {{ model }}) <> (select count(*) from {{ kwargs['other'] }})
    {% endmacro %}
    {% test not_null(model, column_name) %} select * from {{ model }} where coalesce({{ column_name }}, 1) = 1 {% endtest %}
  models/nums.sql: select unnest(array[1, 2, 3]) as n
  models/other.sql: select 1 as n
  models/schema.yml: |
    models:
      - name: nums
        data_tests:
          - as_long_as: {arguments: {other: ref('other')}}
          - unique: {arguments: {column_name: "n % 2"}}
        columns:
          - name: n
            data_tests:
              - not_null
              - at_most
              - at_most: {arguments: {most: "{{ var('most') }}"}, config: {severity: error}}
              - at_most: {arguments: {most: var('most')}, name: bare_var}
steps:
  - dbt: build
  - dbt: ls -s other
