about: >
  enabled can follow a var; a disabled model keeps its table, cannot be selected, and may ref what does not
  exist; text is no boolean.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/extra.sql: "{{ config(materialized='table', enabled=var('extras', true)) }} select 1 as id"
  models/dead.sql: "{{ config(enabled=false) }} select * from {{ ref('absent') }}, {{ source('no', 'where') }}"
  models/kept.sql: select 1 as id {% if var('extras', true) %} from {{ ref('extra') }} {% endif %}
steps:
  - dbt: run
  - dbt: 'run --vars "{extras: false}"'
  - dbt: 'run -s extra --vars "{extras: false}"'
    mentions: [extra]
  - query: from extra
  - dbt: 'run --vars "{extras: ''false''}"'
