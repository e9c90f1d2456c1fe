about: In on-run-end, a test's result has its count and threshold as a message, an exposure has NO-OP, and a late source has none.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    flags: {source_freshness_run_project_hooks: true}
    on-run-end: "{{ tell(results) }}"
  macros/tell.sql: |
    {% macro tell(results) %}
      {% for result in results or [] %}
        {% set config = result.to_dict().node.config %}
        {{ print([result.node.name, result.message, result.failures, config.get('materialized')]) }}
        {% if config.get('materialized') == 'unit' %}{{ print(result.node.compiled_code | trim) }}{% endif %}
      {% endfor %}
    {% endmacro %}
  models/one.sql: select 1 as id
  models/schema.yml: |
    sources:
      - name: raw
        tables:
          - name: loads
            config: {loaded_at_field: loaded_at, freshness: {warn_after: {count: 1, period: day}}}
    exposures:
      - {name: board, type: dashboard, owner: {name: Ann}, depends_on: ["ref('one')"]}
    unit_tests:
      - {name: one_is_one, model: one, given: [], expect: {rows: [{id: 1}]}}
  tests/fails.sql: select 1 as id
  tests/warns.sql: "{{ config(error_if='> 5', warn_if='>= 2') }} select * from range(3)"
steps:
  - sql: create schema raw; create table raw.loads as select timestamp '2020-01-01' as loaded_at
  - dbt: build
  - dbt: source freshness
