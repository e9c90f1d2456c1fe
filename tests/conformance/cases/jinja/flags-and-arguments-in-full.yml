about: What flags and invocation_args_dict hold under each command, and config.get of a key that is in meta.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    flags: {fail_fast: true, indirect_selection: cautious}
  models/a.sql: |
    {{ config(meta={'owner': 'ann'}) }}
    {% for name in ['WHICH', 'EMPTY', 'FAIL_FAST', 'INDIRECT_SELECTION', 'WARN_ERROR', 'DEBUG', 'QUIET', 'INTROSPECT', 'WRITE_JSON', 'VERSION_CHECK', 'STORE_FAILURES', 'FULL_REFRESH', 'REQUIRE_SQL_HEADER_IN_TEST_CONFIGS', 'TARGET_PATH'] %}
      {% do print(execute ~ ' ' ~ name ~ '=' ~ flags[name]) if execute or name == 'WHICH' %}
    {% endfor %}
    {% for name in ['which', 'select', 'exclude', 'empty', 'event_time_start', 'event_time_end', 'full_refresh', 'store_failures', 'fail_fast', 'defer', 'resource_types', 'vars', 'target', 'indirect_selection'] if execute %}
      {% do print(name ~ '=' ~ invocation_args_dict.get(name)) %}
    {% endfor %}
    {% set window = invocation_args_dict.get('sample') %}
    {% do print('sample=' ~ window.start ~ ' to ' ~ window.end.date()) if execute and window %}
    {% do print('owner=' ~ config.get('owner')) if execute %}
    select 1 as id
  models/b.sql: "select * from {{ ref(none, 'a') }}"
steps:
  - dbt: ls
  - dbt: run -s a b --sample "1 day" --debug
  - dbt: build --event-time-start 2024-07-01 --event-time-end 2024-07-02 --store-failures --resource-type model --no-fail-fast
  - dbt: show -s a
  - dbt: "run -s a --warn-error-options '{error: [Deprecations]}'"
