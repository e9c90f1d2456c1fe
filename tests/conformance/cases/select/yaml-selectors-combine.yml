about: >
  YAML selectors take unions, intersections, exclusions, depths, shorthand and other selectors; an unknown
  name is an error.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: "{{ config(tags='core') }} select 1 as id"
  models/b.sql: "{{ config(tags='core') }} select * from {{ ref('a') }}"
  models/c.sql: select * from {{ ref('b') }}, {{ ref('side') }}
  models/d.sql: select * from {{ ref('c') }}
  models/side.sql: select 1 as n
  selectors.yml: |
    selectors:
      - {name: short, definition: "tag:core+1"}
      - name: deep
        definition:
          union:
            - intersection: [{method: fqn, value: d, parents: true, parents_depth: 2}, {tag: core}]
            - {method: fqn, value: side, children: true}
            - exclude: [d]
      - name: built_on
        definition:
          union: [{method: selector, value: short}, {exclude: [{method: fqn, value: a}]}]
      - name: around
        definition: {method: fqn, value: "{{ var('around', 'b') }}", childrens_parents: true, exclude: [{tag: core}]}
steps:
  - dbt: ls --selector deep
  - dbt: ls --selector built_on
  - dbt: ls --selector around
  - dbt: ls -s selector:short,selector:deep
  - dbt: ls --selector short -s d --exclude a
  - dbt: ls --selector nightly
    mentions: [nightly]
