about: >
  An error raised while running fails one model and one raised while parsing stops the project; a warning
  fails only under --warn-error.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/checks.sql: |
    {% macro outer_check() %}{{ inner_check() }}{% endmacro %}
    {% macro inner_check() %}{% if execute or var('early', false) %}{{ exceptions.raise_compiler_error('rate is too high') }}{% endif %}{% endmacro %}
  models/raises.sql: "{{ outer_check() }} select 1 as id"
  models/warns.sql: "{% if execute %}{{ exceptions.warn('rate looks odd') }}{% endif %} select 1 as id"
  models/unfinished.sql: "{% if execute %}{{ exceptions.raise_not_implemented('no such export') }}{% endif %} select 1 as id"
  models/tried.sql: "{% if execute %}{{ try_or_compiler_error('not a day', modules.datetime.date, 2024, 2, 30) }}{% endif %} select 1 as id"
steps:
  - dbt: run
    mentions: [rate is too high, inner_check, outer_check, rate looks odd, no such export, not a day]
  - dbt: run -s warns --warn-error
  - dbt: 'run -s warns --vars "{early: true}"'
    mentions: [rate is too high]
