about: deps takes a package's local path from the root project, writes a lock with its hash, and follows it once packages.yml
  names nothing.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  packages.yml: |
    packages:
      - local: libs/outer
  libs/outer/dbt_project.yml: |
    name: outer_lib
  libs/outer/packages.yml: |
    packages:
      - local: libs/inner
  libs/inner/dbt_project.yml: |
    name: inner_lib
  libs/inner/models/deep.sql: |
    select 1 as id
  libs/extra/dbt_project.yml: |
    name: extra_lib
  libs/extra/models/spare.sql: |
    select 2 as id
steps:
  - dbt: deps --lock
  - read: package-lock.yml
  - dbt: ls
  - dbt: deps
  - dbt: ls
  - dbt: deps --add-package libs/extra --source local
  - read: packages.yml
  - read: package-lock.yml
  - dbt: ls
  - write:
      packages.yml: |
        packages: []
  - dbt: deps
  - read: package-lock.yml
  - write:
      packages.yml: |
        packages:
          - local: libs/inner
          - local: libs/twin
      libs/twin/dbt_project.yml: |
        name: inner_lib
  - dbt: deps
