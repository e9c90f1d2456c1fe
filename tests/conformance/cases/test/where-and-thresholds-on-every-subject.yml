about: >
  Generic tests attach to sources, seeds and snapshots, take expressions for columns, and store under their alias.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    data_tests: {+schema: audit}
  seeds/codes.csv: "Code Name,n\na,1\na,2\n,3\n"
  seeds/schema.yml: |
    seeds:
      - name: codes
        data_tests:
          - unique: {arguments: {column_name: "n % 2"}, name: parity, config: {error_if: ">1", warn_if: ">0"}}
        columns:
          - name: Code Name
            quote: true
            data_tests:
              - unique: {config: {store_failures: true, alias: doubles}}
              - not_null: {config: {where: "n < {{ var('below', 3) }}"}}
              - accepted_values: {arguments: {values: ["it's", a]}}
              - relationships: {arguments: {to: "source('main', 'known')", field: code}}
          - name: n
            data_tests: [{accepted_values: {arguments: {values: [1, 2], quote: false}, config: {limit: 0}}}]
    sources: [{name: main, tables: [{name: known, columns: [{name: code, data_tests: [unique]}]}]}]
steps:
  - sql: create table known as select 'b' as code
  - dbt: build
  - query: select table_schema, table_name from information_schema.tables where table_schema not in ('pg_catalog', 'information_schema')
  - dbt: "test --vars '{below: 9}' -s test_name:not_null"
  - dbt: test -s source:*
  - dbt: test -s "source:main,test_type:generic" --indirect-selection cautious
