about: >
  A contract takes any spelling of a type, needs a data_type on every column, and creates unique and foreign
  keys.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models: {+materialized: table, +contract: {enforced: true}}
  models/parents.sql: select 1 as id, 'abcdef' as "Short Name", 1.256 as rate, [1] as items
  models/children.sql: select {{ var('parent', 1) }} as parent_id, 'x' as code
  models/untyped.sql: select 1 as id
  models/schema.yml: |
    models:
      - name: parents
        columns:
          - {name: id, data_type: int4, constraints: [{type: primary_key}]}
          - {name: Short Name, quote: true, data_type: varchar(2)}
          - {name: rate, data_type: "decimal(4, 3)"}
          - {name: items, data_type: "int[]"}
      - name: children
        constraints: [{type: check, name: has_code, expression: "code <> ''"}]
        columns:
          - {name: parent_id, data_type: int, constraints: [{type: foreign_key, to: ref('parents'), to_columns: [id]}]}
          - {name: code, data_type: text, constraints: [{type: unique}]}
      - {name: untyped, columns: [{name: id}]}
steps:
  - dbt: run
    mentions: [data_type]
  - query: from parents
  - query: select table_name, constraint_type, constraint_column_names from duckdb_constraints()
  - dbt: 'run -s children --vars "{parent: 2}"'
  - query: from children
