about: >
  dbt's macros for text, types, aggregates and sets.
warehouse: postgres
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/texts.sql: |
    select
      {{ dbt.concat(['word', "'!'"]) }} as joined, {{ dbt.hash('word') }} as hashed, {{ dbt.length('word') }} as size,
      {{ dbt.position("','", 'word') }} as comma, {{ dbt.replace('word', "','", "';'") }} as replaced,
      {{ dbt.right('word', 2) }} as ending, {{ dbt.split_part('word', "','", 2) }} as second,
      {{ dbt.split_part('word', "','", -1) }} as last, {{ dbt.string_literal(dbt.escape_single_quotes("it's")) }} as quoted,
      {{ dbt.cast_bool_to_text('id > 1') }} as is_late, {{ dbt.safe_cast('id', dbt.type_string()) }} as id_text,
      {{ dbt.cast('id', dbt.type_bigint()) }} as big, {{ dbt.cast('id', dbt.type_float()) }} / 4 as quarter,
      {{ dbt.cast('id', dbt.type_numeric()) }} as exact, {{ dbt.cast('id', dbt.type_boolean()) }} as flag
    from words
  models/totals.sql: |
    select
      {{ dbt.listagg('word', "'|'", 'order by id desc') }} as listed, {{ dbt.listagg('word', "'|'", 'order by id', 1) }} as first,
      {{ dbt.bool_or('id > 2') }} as has_late, {{ dbt.any_value('id') }} as some_id,
      {{ dbt.array_concat(dbt.array_append(dbt.array_construct([1]), 2), dbt.array_construct([3])) }}::text as items
    from words
  models/sets.sql: select id from words {{ dbt.except() }} select 1 {{ dbt.intersect() }} select 1
steps:
  - sql: create table words (id int, word text); insert into words values (1, 'a,b,c'), (2, 'é'), (3, null)
  - dbt: run
  - query: select * from texts
  - query: select * from totals
  - query: select * from sets
