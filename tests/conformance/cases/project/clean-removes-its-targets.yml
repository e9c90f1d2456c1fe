about: >
  clean removes the folders in clean-targets, and refuses one that holds source files.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    clean-targets: [target, scratch]
  models/a.sql: select 1 as id
  scratch/note.txt: gone soon
steps:
  - dbt: compile
  - read: target/compiled/shop/models/a.sql
  - dbt: clean
  - read: target/compiled/shop/models/a.sql
  - read: scratch/note.txt
  - write:
      dbt_project.yml: |
        name: shop
        profile: shop
        clean-targets: [models]
  - dbt: clean
  - read: models/a.sql
