# Recorded on Apache Spark 4.0.1, in ANSI mode, with the session time zone UTC.

- name: json-paths
  sql: |-
    select
      get_json_object('{"a": {"b": [1, 2.50, "x"]}}', '$.a'),
      get_json_object('{"a": [{"b": 1}, {"b": 2}]}', '$.a[*].b'),
      get_json_object('{"a": [{"b": "x"}]}', '$.a[*].b'),
      get_json_object('{"a": [{"b": "x"}]}', '$.a[*].c'),
      get_json_object('{"a b": true}', "$['a b']"),
      get_json_object('{"a-b": 1}', '$.a-b'),
      get_json_object('{"a": null}', '$.a'),
      get_json_object('{"a": 1}', '$.A'),
      get_json_object('{"a": 1}', 'a'),
      get_json_object('[1, 2]', '$[1]'),
      get_json_object('[1, 2]', '$[-1]'),
      get_json_object('{"a": 1}', '$'),
      get_json_object('nope', '$.a'),
      get_json_object('{"a": 1.0}', '$.a'),
      json_array_length('[1, [2, 3]]'),
      json_array_length('{}'),
      json_array_length('nope'),
      cast(json_object_keys('{"b": 1, "a": 2}') as string),
      cast(json_object_keys('[1]') as string)
  rows: [["{\"b\":[1,2.5,\"x\"]}", "[1,2]", "\"x\"", null, "true", "1", null, null, null, "2", null, "{\"a\":1}", null, "1.0", "2", null, null, "[b, a]", null]]
  basis: recorded

- name: from-json
  sql: |-
    select
      cast(from_json('{"a": 1, "b": "x"}', 'a int, b string, c double') as string),
      cast(from_json('{"a": "1", "b": 2}', 'a int, b string') as string),
      cast(from_json('{"a": 1.5}', 'a int') as string),
      cast(from_json('{"A": 1}', 'a int') as string),
      cast(from_json('nope', 'a int') as string),
      cast(from_json('nope', 'array<int>') as string),
      cast(from_json('', 'a int') as string),
      cast(from_json(null, 'a int') as string),
      cast(from_json('[1, null]', 'array<int>') as string),
      cast(from_json('[1, "x"]', 'array<int>') as string),
      cast(from_json('{"a": 1}', 'array<struct<a: int>>') as string),
      cast(from_json('{"a": 1, "b": 2}', 'map<string, int>') as string),
      cast(from_json('{"a": {"b": [1]}, "c": null}', 'map<string, string>') as string),
      cast(from_json('{"a": {"b": true}}', 'struct<a: struct<b: boolean>, z: struct<b: int>>') as string),
      cast(from_json('{"d": "2024-03-01", "t": "2024-03-01T10:00:00+01:00"}', 'd date, t timestamp') as string),
      cast(from_json('{"p": "1.25", "q": 1.255}', 'p decimal(5, 2), q decimal(5, 2)') as string),
      cast(from_json('{"a": 1}', schema_of_json('{"a": 0}')) as string),
      schema_of_json('{"b": [1.5], "a": "x"}')
  rows: [["{1, x, null}", "{null, 2}", "{null}", "{null}", "{null}", null, null, null, "[1, null]", null, "[{1}]", "{a -> 1, b -> 2}", "{a -> {\"b\":[1]}, c -> null}", "{{true}, null}", "{2024-03-01, 2024-03-01 09:00:00}", "{1.25, 1.26}", "{1}", "STRUCT<a: STRING, b: ARRAY<DOUBLE>>"]]
  basis: recorded

- name: to-json
  sql: |-
    select
      to_json(named_struct('a', 1, 'b', null, 'c', 'x"y')),
      to_json(map('a', array(1, null), 'b', null)),
      to_json(array(named_struct('d', date '2024-03-01', 't', timestamp '2024-03-01 10:00:00'))),
      to_json(named_struct('p', 1.50, 'q', 2d, 'r', 1e10, 's', true)),
      to_json(map(1, 'a')),
      to_json(cast(null as array<int>))
  rows: [["{\"a\":1,\"c\":\"x\\\"y\"}", "{\"a\":[1,null],\"b\":null}", "[{\"d\":\"2024-03-01\",\"t\":\"2024-03-01T10:00:00.000Z\"}]", "{\"p\":1.50,\"q\":2.0,\"r\":1.0E10,\"s\":true}", "{\"1\":\"a\"}", null]]
  basis: recorded

- name: variants
  sql: |-
    select
      cast(parse_json('{"b": 1, "a": [1.50, null]}') as string),
      to_json(parse_json('{"a": 1}')),
      cast(try_parse_json('nope') as string),
      cast(parse_json('"x"') as string),
      cast(parse_json('1.9') as int),
      cast(parse_json('"12"') as int),
      cast(parse_json('null') as string),
      cast(cast(parse_json('[1, 2]') as array<int>) as string),
      cast(cast(parse_json('{"a": 1}') as struct<a: string>) as string),
      cast(cast(parse_json('{"a": 1}') as map<string, int>) as string),
      variant_get(parse_json('{"a": [1, 2]}'), '$.a[1]', 'int'),
      cast(variant_get(parse_json('{"a": [1, 2]}'), '$.a') as string),
      variant_get(parse_json('{"a": "x"}'), '$.b', 'int'),
      variant_get(parse_json('{"a": "2024-03-01"}'), '$.a', 'date'),
      is_variant_null(parse_json('null')),
      is_variant_null(variant_get(parse_json('{}'), '$.a')),
      to_json(cast('x' as variant)),
      to_json(to_variant_object(named_struct('a', 1)))
  rows: [["{\"a\":[1.5,null],\"b\":1}", "{\"a\":1}", null, "x", "1", "12", null, "[1, 2]", "{1}", "{a -> 1}", "2", "[1,2]", null, "2024-03-01", "true", "false", "\"x\"", "{\"a\":1}"]]
  basis: recorded

- name: variants-fails-1
  sql: |-
    select cast(parse_json('nope') as string)
  fails: true
  basis: recorded

- name: variants-fails-2
  sql: |-
    select variant_get(parse_json('{"a": "x"}'), '$.a', 'int')
  fails: true
  basis: recorded
