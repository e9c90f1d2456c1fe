about: dbt refuses a second group, macro entry or source of one name, even a disabled source, and an exclude without an include.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: select 1 as id
steps:
- write:
    models/p.yml: |
      groups: [{name: g, owner: {name: x}}, {name: g, owner: {name: y}}]
    macros/m.sql: '{% macro m() %}{% endmacro %}'
- dbt: parse
  mentions:
  - two groups
- write:
    models/p.yml: |
      macros: [{name: m}, {name: m}]
    macros/m.sql: '{% macro m() %}{% endmacro %}'
- dbt: parse
  mentions:
  - twice
- write:
    models/p.yml: |
      sources: [{name: r, config: {enabled: false}, tables: [{name: t}]}, {name: r, tables: [{name: t}]}]
    macros/m.sql: '{% macro m() %}{% endmacro %}'
- dbt: parse
  mentions:
  - two sources
- write:
    models/p.yml: |
      models: [{name: a, versions: [{v: 1, columns: [{exclude: [x]}]}]}]
    macros/m.sql: '{% macro m() %}{% endmacro %}'
- dbt: parse
  mentions:
  - include
- write:
    models/p.yml: |
      models: [{name: a, columns: [{name: id, data_tests: [{unique: {config: {tags: [1]}}}]}]}]
    macros/m.sql: '{% macro m() %}{% endmacro %}'
- dbt: parse
  mentions:
  - tags
