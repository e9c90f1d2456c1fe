about: >
  Commas separate the conditions of require-dbt-version only in one string, and each condition is held to dbt's
  spelling of a version, even under --no-version-check.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    require-dbt-version: ">=1.0.0,<2.0.0"
  models/a.sql: select 1 as id
steps:
  - dbt: parse
  - write:
      dbt_project.yml: |
        name: shop
        profile: shop
        require-dbt-version: [">=1.0.0,<2.0.0"]
  - dbt: parse --no-version-check
  - write:
      dbt_project.yml: |
        name: shop
        profile: shop
        require-dbt-version: ">=1.0.0, <2.0.0"
  - dbt: parse --no-version-check
  - write:
      dbt_project.yml: |
        name: shop
        profile: shop
        require-dbt-version: ">=1.0.0,"
  - dbt: parse --no-version-check
  - write:
      dbt_project.yml: |
        name: shop
        profile: shop
        require-dbt-version: ""
  - dbt: parse --no-version-check
  - write:
      dbt_project.yml: |
        name: shop
        profile: shop
        require-dbt-version: []
  - dbt: parse --no-version-check
  - write:
      dbt_project.yml: |
        name: shop
        profile: shop
        require-dbt-version: ">=01.0.0"
  - dbt: parse --no-version-check
  - write:
      dbt_project.yml: |
        name: shop
        profile: shop
        require-dbt-version: ">=1.0.0rc1+build.7"
  - dbt: parse --no-version-check
  - write:
      dbt_project.yml: |
        name: shop
        profile: shop
        require-dbt-version: ">=1.0.0_rc1"
  - dbt: parse --no-version-check
  - write:
      dbt_project.yml: |
        name: shop
        profile: shop
        require-dbt-version: [null]
  - dbt: parse --no-version-check
  - write:
      dbt_project.yml: |
        name: shop
        profile: shop
        require-dbt-version: 1.12
  - dbt: parse --no-version-check
