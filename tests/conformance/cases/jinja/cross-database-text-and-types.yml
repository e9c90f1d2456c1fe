about: >
  The values and types that dbt's text, cast and type macros give on DuckDB.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/texts.sql: |
    select
      {{ dbt.concat(["'a'", "'b'", 1]) }} as joined, {{ dbt.concat(["'a'", 'null']) }} as with_null, {{ dbt.hash(1) }} as hashed,
      {{ dbt.length("'héllo'") }} as length, {{ dbt.position("'l'", "'hello'") }} as position,
      {{ dbt.replace("'aba'", "'a'", "'c'") }} as replaced, {{ dbt.right("'hello'", 2) }} as ending,
      {% for part in [1, -1, 5] %}{{ dbt.split_part("'a-b-c'", "'-'", part) }} as part{{ loop.index }},{% endfor %}
      {{ dbt.string_literal(dbt.escape_single_quotes("it's")) }} as literal, {{ dbt.safe_cast("'x'", dbt.type_int()) }} as failed_cast,
      {{ dbt.cast_bool_to_text('1 = 1') }} as truth, {{ dbt.equals('null', 'null') }} as nulls_equal
  models/types.sql: |
    select {% for name in ['string', 'int', 'bigint', 'float', 'numeric', 'boolean', 'timestamp'] %}
      {{ dbt.cast('null', dbt['type_' ~ name]()) }} as a_{{ name }},
    {% endfor %} {{ dbt.current_timestamp_backcompat() }} as backcompat
steps:
  - dbt: run
  - query: from texts
  - query: from types
  - read: target/compiled/shop/models/texts.sql
  - write:
      dbt_project.yml: |
        name: shop
        profile: shop
        flags: {duckdb_float_as_double: true, enable_truthy_nulls_equals_macro: true}
  - dbt: run
  - query: select nulls_equal, a_float from texts, types
