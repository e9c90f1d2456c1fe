about: >
  A package with restrict-access lends only its public models, and an ephemeral model cannot be public.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  packages.yml: |
    packages: [{local: dbt_packages/books}]
  dbt_packages/books/dbt_project.yml: |
    name: books
    restrict-access: true
  dbt_packages/books/models/open.sql: "{{ config(access='public') }} select * from {{ ref('guarded') }}"
  dbt_packages/books/models/guarded.sql: select 1 as id
  models/reader.sql: select * from {{ ref('books', 'open') }}
steps:
  - dbt: run
  - write:
      models/reader.sql: select * from {{ ref('books', 'guarded') }}
  - dbt: parse
    mentions: [guarded]
  - write:
      models/reader.sql: "{{ config(access='public', materialized='ephemeral') }} select 1"
  - dbt: parse
    mentions: [ephemeral]
