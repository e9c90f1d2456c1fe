about: >
  Division, rounding, powers and conversions follow Python and Jinja.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/probe.sql: |
    {% macro probe() %}
      {% do print([7 / 2, 6 / 2, -7 // 2, -7 % 3, 7.5 // 2, 2 ** 10, 2 ** -1, 2 ** 70, 0.1 + 0.2, 1e3, 1e16, 1e-5, true + 1, 1_000] | join(' | ')) %}
      {% do print([2.5 | round, 3.5 | round, 2.675 | round(2), 2.1 | round(0, 'ceil'), 2.9 | round(method='floor'), 5 | round, -3 | abs] | join(' | ')) %}
      {% do print(['3.9' | int, 'x' | int, 'x' | int(7), ' 4 ' | int, '0x1f' | int(0, 16), none | int, -3.9 | int, '1e2' | float, 'x' | float, true | int] | join(' | ')) %}
      {% do print([0 or 'a', 'b' and 0, none or [], 1 < 2 < 3, 1 == 1.0, '1' == 1, not 1 in [1], 'x' if false] | join(' | ')) %}
      {% do print([[1, 2.5] | sum, ['b', 'A'] | min, range(10, 0, -3) | list, range(3), 1234567 | filesizeformat] | join(' | ')) %}
    {% endmacro %}
  models/zero.sql: "{% if execute %}{{ 1 / 0 }}{% endif %} select 1"
  models/mixed.sql: "{% if execute %}{{ 'a' + 1 }}{% endif %} select 1"
  models/ordered.sql: "{% if execute %}{{ none < 1 }}{% endif %} select 1"
steps:
  - dbt: run-operation probe
  - dbt: run
