# Written by a model from the pages that `basis` names, in github:google/googlesql. Not run on BigQuery.

- name: a-path-starts-with-a-dollar
  sql: |-
    select json_value(j, 'price') as v
    from (select r'{"price": 19.50, "ok": true, "none": null, "a.b": "1 \"2\"", "list": [1.0, {"k": "v 3"}, null]}' as j)
  fails: true
  basis: googlesql/docs/json_functions.md#json_value googlesql/docs/json_functions.md#json_query

- name: values-from-a-string
  sql: |-
    select json_value(j, '$.price'),
      'x' || json_value(j, '$.price'),
      json_value(j, '$.ok'),
      json_value(j, '$.none'),
      json_value(j, '$."a.b"'),
      json_extract_scalar(j, "$['a.b']"),
      json_query(j, '$.list'),
      json_query(j, '$.list[1].k'),
      json_query(j, '$.none'),
      json_value('not json', '$.a'),
      array_to_string(json_query_array(j, '$.list'), '|'),
      json_value_array(j, '$.list') is null,
      json_query_array(j, '$.ok') is null,
      array_length(json_value_array('[]'))
    from (select r'{"price": 19.50, "ok": true, "none": null, "a.b": "1 \"2\"", "list": [1.0, {"k": "v 3"}, null]}' as j)
  rows: [["19.5", "x19.50", "true", null, "1 \"2\"", "1 \"2\"", "[1.0,{\"k\":\"v 3\"},null]", "\"v 3\"", null, null, "1.0|{\"k\":\"v 3\"}|null", "true", "true", "0"]]
  basis: googlesql/docs/json_functions.md#json_value googlesql/docs/json_functions.md#json_query

- name: a-number-is-no-string
  sql: |-
    select string(j.half) as v
    from (select json '{"none": null, "list": [1, 2], "text": "7", "half": 0.5}' as j, 1 as n, 'text' as key)
  fails: true
  basis: googlesql/docs/json_functions.md#int64 googlesql/docs/json_functions.md#lax_int64 googlesql/docs/operators.md#json_subscript_operator

- name: json-cannot-be-compared
  sql: |-
    select j.half = j.half as v
    from (select json '{"none": null, "list": [1, 2], "text": "7", "half": 0.5}' as j, 1 as n, 'text' as key)
  fails: true
  basis: googlesql/docs/json_functions.md#int64 googlesql/docs/json_functions.md#lax_int64 googlesql/docs/operators.md#json_subscript_operator

- name: values-from-json
  sql: |-
    select json_type(j.none),
      j.none is null,
      j.missing.deeper is null,
      j.list[-1] is null,
      int64(j['list'][n]),
      json_value(j[key]),
      safe.int64(j.text),
      safe.int64(j.half),
      lax_int64(j.text),
      lax_int64(j.half),
      float64(j.half),
      lax_bool(j.half),
      lax_string(j.list),
      (select sum(int64(item)) from unnest(json_query_array(j.list)) as item),
      safe.parse_json('{') is null
    from (select json '{"none": null, "list": [1, 2], "text": "7", "half": 0.5}' as j, 1 as n, 'text' as key)
  rows: [["null", "false", "true", "true", "2", "7", null, null, "7", "1", "0.5", "true", null, "3", "true"]]
  basis: googlesql/docs/json_functions.md#int64 googlesql/docs/json_functions.md#lax_int64 googlesql/docs/operators.md#json_subscript_operator

- name: json-of-values
  sql: |-
    select to_json_string(struct(2.0 as z, numeric '1.5' as n, 9007199254740993 as big, b'a' as b, [date '2024-01-02'] as d, null as e)),
      to_json_string(timestamp '2024-01-02 03:04:05'),
      to_json_string((1, 'a"b')),
      to_json_string(cast(null as string)),
      to_json_string(array<int64>[]),
      to_json_string(to_json(struct(1 as z, numeric '1.5' as a))),
      to_json_string(parse_json('{"b": {"y": [], "x": {}}, "a": [2, 1]}')),
      to_json_string(json_object('b', 1, 'a', null, 'b', 2)),
      to_json_string(json_array(1, 'a', [true]))
  rows: [["{\"z\":2,\"n\":\"1.5\",\"big\":\"9007199254740993\",\"b\":\"YQ==\",\"d\":[\"2024-01-02\"],\"e\":null}", "\"2024-01-02T03:04:05Z\"", "{\"\":1,\"\":\"a\\\"b\"}", "null", "[]", "{\"a\":1.5,\"z\":1}", "{\"a\":[2,1],\"b\":{\"x\":{},\"y\":[]}}", "{\"a\":null,\"b\":1}", "[1,\"a\",[true]]"]]
  basis: googlesql/docs/json_functions.md#json_encodings googlesql/docs/json_functions.md#json_object

- name: keys
  sql: |-
    select array_to_string(json_keys(j), ' '),
      array_to_string(json_keys(j, 1), ' '),
      array_length(json_keys(j.a))
    from (select json '{"b": {"c": {"d": 1}}, "a": [{"x": 1}]}' as j)
  rows: [["a b b.c b.c.d", "a b", "0"]]
  basis: googlesql/googlesql/compliance/testdata/json_queries.test

- name: changing-json
  sql: |-
    select to_json_string(json_set(j, '$.b.c', 'x', '$.list[3]', 4)),
      to_json_string(json_remove(j, '$.a', '$.list[0]', '$.z.z')),
      to_json_string(json_strip_nulls(j)),
      to_json_string(json_strip_nulls(j, include_arrays => false)),
      to_json_string(json_array_append(j, '$.list', [2, 3], '$.a', 'x'))
    from (select json '{"a": null, "list": [1, null]}' as j)
  rows: [["{\"a\":null,\"b\":{\"c\":\"x\"},\"list\":[1,null,null,4]}", "{\"list\":[null]}", "{\"list\":[1]}", "{\"list\":[1,null]}", "{\"a\":[\"x\"],\"list\":[1,null,2,3]}"]]
  basis: googlesql/docs/json_functions.md#json_set googlesql/docs/json_functions.md#json_remove googlesql/docs/json_functions.md#json_strip_nulls googlesql/docs/json_functions.md#json_array_append
