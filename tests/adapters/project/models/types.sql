{{ dbt.type_string() }} {{ dbt.type_int() }} {{ dbt.type_bigint() }} {{ dbt.type_float() }} {{ dbt.type_numeric() }}
{{ dbt.type_boolean() }} {{ dbt.type_timestamp() }}
({{ dbt.cast('a', 'int') }}) ({{ dbt.cast('a', 'geography') }}) ({{ dbt.cast_bool_to_text('a') }})
({{ dbt.safe_cast('a', 'int') }}) ({{ dbt.safe_cast(1, 'text') }}) ({{ dbt.safe_cast('a', 'variant') }})
({{ dbt.safe_cast("'a'", 'geography') }}) ({{ dbt.safe_cast("'struct(1 as a)'", 'struct<a int>') }})
({{ dbt.safe_cast([1, 2], 'array<int>') }}) ({{ dbt.safe_cast(["'(1)'", "'(2)'"], 'array<struct<a int>>') }})
({{ dbt.safe_cast({'a': 1}, 'json') }})
