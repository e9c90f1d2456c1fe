about: >
  merge_clauses can delete on a match, act on rows that left the source, insert chosen values or raise an
  error.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models: {+materialized: incremental, +incremental_strategy: merge, +unique_key: id}
  models/mirror.sql: |
    {{ config(merge_clauses={
      'when_matched': [{'action': 'delete', 'condition': 'DBT_INTERNAL_SOURCE.qty = 0'}, {'action': 'update', 'mode': 'by_name'}],
      'when_not_matched': [{'action': 'insert', 'mode': 'by_name'}, {'by': 'source', 'action': 'delete'}]}) }}
    select * from stock
  models/explicit.sql: |
    {{ config(merge_clauses={
      'when_matched': [{'action': 'do_nothing'}],
      'when_not_matched': [
        {'action': 'insert', 'mode': 'explicit', 'insert': {'columns': ['id', 'qty'], 'values': ['DBT_INTERNAL_SOURCE.id', '-1']}},
        {'by': 'source', 'action': 'update', 'set_expressions': {'qty': 'null'}}]}) }}
    select * from stock
  models/strict.sql: "{{ config(merge_clauses={'when_matched': [{'action': 'error', 'error_message': 'seen before'}]}) }} select * from stock"
  models/mixed.sql: "{{ config(merge_update_columns=['qty'], merge_clauses={'when_matched': [{'action': 'do_nothing'}]}) }} select * from stock"
steps:
  - sql: create table stock as from (values (1, 5), (2, 5), (3, 5)) t (id, qty)
  - dbt: run
  - sql: delete from stock; insert into stock values (1, 0), (2, 6), (4, 1)
  - dbt: run
    mentions: [seen before]
  - query: from mirror
  - query: from explicit
  - query: from strict
