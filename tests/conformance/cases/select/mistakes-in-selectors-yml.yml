about: dbt refuses a selectors.yml with a misplaced key or a value of the wrong type, whatever the command, but takes any text as a yes for `children`.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: select 1 as id
  models/b.sql: from {{ ref('a') }}
steps:
- write:
    selectors.yml: |
      selectors: [{name: s, definition: 'fqn:*', exclude: [b]}]
- dbt: ls --selector s
  mentions:
  - exclude
- write:
    selectors.yml: |
      selectors: [{name: s, definition: a, default: 'true'}]
- dbt: ls
  mentions:
  - default
- write:
    selectors.yml: |
      selectors: [{name: s, definition: {method: fqn, value: '*', exclude: b}}]
- dbt: ls --selector s
  mentions:
  - exclude
- write:
    selectors.yml: |
      selectors: [{name: s, definition: {method: fqn, value: a, children: "{{ false }}"}}]
- dbt: ls --selector s
- write:
    selectors.yml: |
      selector: [{name: s, definition: a}]
- dbt: ls
  mentions:
  - selector
- write:
    selectors.yml: |
      # none yet
- dbt: ls
- write:
    selectors.yml: |
      selectors:
- dbt: ls
- write:
    selectors.yml: |
      selectors: [{name: s}]
- dbt: parse
  mentions:
  - definition
