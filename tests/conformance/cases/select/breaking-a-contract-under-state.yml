about: >
  Against saved state, dropping a contracted column warns for an unversioned model and is an error for a
  versioned one.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models: {+contract: {enforced: true}}
  models/loose.sql: select 1 as id
  models/firm.sql: select 1 as id
  models/loose.yml: |
    models: [{name: loose, columns: [{name: id, data_type: int}, {name: n, data_type: int}]}]
  models/firm.yml: |
    models: [{name: firm, columns: [{name: id, data_type: int}], versions: [{v: 1}]}]
steps:
  - dbt: parse --target-path before
  - write:
      models/loose.yml: |
        models: [{name: loose, columns: [{name: id, data_type: int}]}]
  - dbt: ls --state before -s state:modified.contract
    mentions: [breaking]
  - write:
      models/firm.yml: |
        models: [{name: firm, columns: [{name: id, data_type: text}], versions: [{v: 1}]}]
  - dbt: ls --state before -s state:modified
    mentions: [breaking]
