about: >
  flags, invocation_args_dict and selected_resources describe the command.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: |
    {% if execute %}
    {% do print([flags.WHICH, flags.FULL_REFRESH, flags.STORE_FAILURES, flags.FAIL_FAST, flags.EMPTY, should_full_refresh(), selected_resources | sort] | join(' | ')) %}
    {% do print([invocation_args_dict.which, invocation_args_dict.select | list, invocation_args_dict.vars, invocation_id | length, schema, database] | join(' | ')) %}
    {% endif %}
    select 1 as id
  models/b.sql: select 1 as id
steps:
  - dbt: 'run -s a --full-refresh --vars "{n: 1}"'
  - dbt: build -x --empty --store-failures
  - dbt: compile -s a
