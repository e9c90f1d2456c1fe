about: A project's test materialization can call dbt's own, give it other SQL through context.update, and read its result.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/wrapper.sql: |
    {% materialization test, default %}
      {% if model.name == 'swapped' %}{% do context.update({'sql': 'select 1 as id where false'}) %}{% endif %}
      {% set returned = run_and_tell(dbt.materialization_test_default) %}
      {{ return(returned) }}
    {% endmaterialization %}

    {% macro run_and_tell(built_in) %}
      {% set returned = built_in() %}
      {% set main = load_result('main') %}
      {% set row = main.table.rows[0] %}
      {{ print([model.name, main.response | string, main.table.column_names, row.failures | int, row.should_warn,
                row.should_error, returned.relations | map(attribute='type') | join]) }}
      {{ return(returned) }}
    {% endmacro %}
  tests/passes.sql: select 1 as id where false
  tests/swapped.sql: select 1 as id
  tests/warns.sql: "{{ config(error_if='> 5', limit=2) }} select * from range(9)"
  tests/stored.sql: "{{ config(store_failures_as='view') }} select 7 as id"
steps:
  - dbt: test
  - query: select * from main_dbt_test__audit.stored
