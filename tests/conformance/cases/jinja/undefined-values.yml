about: >
  An undefined name renders as nothing and iterates as empty; taking its attribute or calling it fails the
  model when it runs.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/blank.sql: select '{{ nope }}{{ {}.nope }}{{ [1][5] }}{{ none.nope }}{% for x in nope %}x{% endfor %}' as a, '{{ nope | default("d") }} {{ "" | default("d", true) }} {{ nope | length }} {{ nope == none }} {{ nope ~ "x" }}' as b
  models/attribute.sql: select '{{ nope.deeper }}' as a
  models/called.sql: select '{{ nope() }}' as a
  models/added.sql: select '{% if execute %}{{ nope + 1 }}{% endif %}' as a
  models/none_loop.sql: select '{% if execute %}{% for x in none %}{% endfor %}{% endif %}' as a
steps:
  - dbt: run
    mentions: [nope]
  - query: from blank
  - write:
      models/filtered.sql: select '{{ 1 | nope }}' as a
  - dbt: parse
    mentions: [nope]
