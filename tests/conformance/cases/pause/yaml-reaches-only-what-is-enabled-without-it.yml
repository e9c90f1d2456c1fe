about: dbt matches a YAML entry to a file before it reads the entry's `enabled`, which matters for singular tests, namesakes and repeated entries.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: select 1 as id
steps:
- write:
    tests/t.sql: select 1
    models/p.yml: |
      data_tests:
      - name: t
        config: {enabled: true}
    dbt_project.yml: |
      name: shop
      profile: shop
      data_tests: {+enabled: false}
- dbt: ls
- dbt: parse --warn-error
- write:
    tests/t.sql: null
    dbt_project.yml: |
      name: shop
      profile: shop
    models/x/b.sql: select 1
    models/y/b.sql: select 2
    models/p.yml: |
      models:
      - name: b
        config: {enabled: false}
- dbt: ls
- write:
    models/x/b.sql: select 1
    models/y/b.sql: '{{ config(enabled=false) }} select 2'
    models/p.yml: |
      models:
      - name: b
        config: {enabled: true}
    dbt_project.yml: |
      name: shop
      profile: shop
      models: {shop: {x: {+enabled: false}}}
- dbt: ls
- write:
    models/x/b.sql: select 1
    models/y/b.sql: select 2
    models/p.yml: |
      models:
      - name: b
        config: {enabled: true}
    dbt_project.yml: |
      name: shop
      profile: shop
      models: {shop: {x: {+enabled: false}}}
- dbt: ls
- write:
    models/x/b.sql: null
    models/y/b.sql: null
    dbt_project.yml: |
      name: shop
      profile: shop
    models/b.sql: '{{ config(enabled=false) }} select 2'
    models/p.yml: |
      models:
      - name: b
      - name: b
- dbt: ls --warn-error
- write:
    models/b.sql: select 2
    models/p.yml: |
      models:
      - name: b
        config: {enabled: false}
      - name: b
- dbt: ls
