# Recorded on PostgreSQL 15, with the locale C.UTF-8 and the time zone UTC.

- name: reading-json-1
  sql: |-
    select
      j,
      j -> 'a',
      j ->> 'a',
      j ->> k,
      j ->> 'n',
      j ->> 'b',
      j ->> '0',
      j ->> 0,
      j ->> 'a.b',
      j ->> 'nope',
      j -> 'b' -> 'c' ->> 1,
      j -> 'b' -> 'c' -> -1
    from (values ('{"b": {"c": [1, 2.50, {"d": null}]}, "a": "x, y", "n": 10.0, "0": true, "a.b": 1}'::jsonb, 'a')) as t(j, k)
  rows: [["{\"0\": true, \"a\": \"x, y\", \"b\": {\"c\": [1, 2.50, {\"d\": null}]}, \"n\": 10.0, \"a.b\": 1}", "\"x, y\"", "x, y", "x, y", "10.0", "{\"c\": [1, 2.50, {\"d\": null}]}", "true", null, "1", null, "2.50", "{\"d\": null}"]]
  basis: recorded

- name: reading-json-2
  sql: |-
    select
      j -> 'b' -> 'c' -> 2 -> 'd',
      j -> 'b' -> 'c' -> 2 ->> 'd',
      j -> 'b' -> 'c' -> '0',
      j #> '{b,c,-1}',
      j #>> '{b,c,0}',
      j #>> array['b', 'c'],
      j['b']['c'][0],
      jsonb_extract_path_text(j, 'b', 'c', '1'),
      jsonb_extract_path(j, 'b'),
      (j ->> 'n')::numeric + 1,
      (j -> 'n')::int,
      (j -> '0')::boolean
    from (values ('{"b": {"c": [1, 2.50, {"d": null}]}, "a": "x, y", "n": 10.0, "0": true, "a.b": 1}'::jsonb, 'a')) as t(j, k)
  rows: [["null", null, null, "{\"d\": null}", "1", "[1, 2.50, {\"d\": null}]", "1", "2.50", "{\"c\": [1, 2.50, {\"d\": null}]}", "11.0", "10", "true"]]
  basis: recorded

- name: reading-json-3
  sql: |-
    select
      (j -> 'a')::text,
      jsonb_typeof(j -> 'n'),
      jsonb_typeof(j -> '0'),
      jsonb_typeof(j #> '{b,c,2,d}'),
      jsonb_array_length(j -> 'b' -> 'c'),
      j ? 'c',
      j ?| array['z', 'a'],
      j ?& array['z', 'a'],
      j ?& '{a,b}',
      '["a", 1]'::jsonb ? 'a',
      j @> '{"c": [1]}',
      j @> '{"b": {"c": [2.5]}, "n": 10}'
    from (values ('{"b": {"c": [1, 2.50, {"d": null}]}, "a": "x, y", "n": 10.0, "0": true, "a.b": 1}'::jsonb, 'a')) as t(j, k)
  rows: [["\"x, y\"", "number", "boolean", "null", "3", "false", "true", "false", "true", "true", "false", "true"]]
  basis: recorded

- name: reading-json-4
  sql: |-
    select
      '[1, 2]'::jsonb @> '1',
      '{"n": 10}' <@ j,
      j -> 'a' = '"x, y"',
      j ->> 'a' = 'x, y',
      '{"a":1,"b":2}'::jsonb = '{"b": 2, "a": 1}'
    from (values ('{"b": {"c": [1, 2.50, {"d": null}]}, "a": "x, y", "n": 10.0, "0": true, "a.b": 1}'::jsonb, 'a')) as t(j, k)
  rows: [["true", "true", "true", "true", "true"]]
  basis: recorded

- name: reading-json-5-fails
  sql: |-
    select jsonb_array_length(j) from (values ('{"b": {"c": [1, 2.50, {"d": null}]}, "a": "x, y", "n": 10.0, "0": true, "a.b": 1}'::jsonb, 'a')) as t(j, k)
  fails: true
  basis: recorded

- name: reading-json-6-fails
  sql: |-
    select (j -> 'a')::int from (values ('{"b": {"c": [1, 2.50, {"d": null}]}, "a": "x, y", "n": 10.0, "0": true, "a.b": 1}'::jsonb, 'a')) as t(j, k)
  fails: true
  basis: recorded

- name: reading-json-7-fails
  sql: |-
    select k -> 'a' from (values ('{"b": {"c": [1, 2.50, {"d": null}]}, "a": "x, y", "n": 10.0, "0": true, "a.b": 1}'::jsonb, 'a')) as t(j, k)
  fails: true
  basis: recorded

- name: json-against-jsonb-1
  sql: |-
    select
      '{"bb":1,  "a":2, "a":3}'::json::text,
      '{"bb":1,  "a":2, "a":3}'::jsonb::text,
      '{"bb":1,"c":[{"z":1,"y":{}}]}'::json::jsonb::text,
      '{"a":{"z":1,"y":2}}'::json ->> 'a',
      '{"a": {"z": 1, "y": 2}}'::json ->> 'a',
      '{"a":{"z":1,"y":2}}'::jsonb ->> 'a',
      '{"k":"a}{\"b:,"}'::jsonb::text,
      '[1e2, -1.5e-7, 1.25E+1, 12345678901234567890123]'::jsonb::text,
      '"\u00e9"'::jsonb #>> '{}'
  rows: [["{\"bb\":1,  \"a\":2, \"a\":3}", "{\"a\": 3, \"bb\": 1}", "{\"c\": [{\"y\": {}, \"z\": 1}], \"bb\": 1}", "{\"z\":1,\"y\":2}", "{\"z\": 1, \"y\": 2}", "{\"y\": 2, \"z\": 1}", "{\"k\": \"a}{\\\"b:,\"}", "[100, -0.00000015, 12.5, 12345678901234567890123]", "é"]]
  basis: recorded

- name: json-against-jsonb-2-fails
  sql: |-
    select '{bad'::jsonb
  fails: true
  basis: recorded

- name: json-against-jsonb-3-fails
  sql: |-
    select ''::json
  fails: true
  basis: recorded

- name: making-json-1
  sql: |-
    select
      json_build_object('b', 1, 'a', null, 'c', array[1, 2])::text,
      jsonb_build_object('b', 1.50, 'a', null, 'cc', jsonb_build_array('x', true))::text,
      jsonb_build_object()::text,
      json_build_array(1, 'a', null)::text,
      to_json('a"b'::text)::text,
      to_jsonb(timestamp '2024-01-05 10:00')::text,
      to_jsonb(timestamptz '2024-01-05 10:00+01')::text,
      to_json(array[date '2024-01-05'])::text,
      to_jsonb(array['a', null])::text,
      to_jsonb(5::float8)::text,
      to_jsonb(null::int),
      to_json(interval '1 month')::text
  rows: [["{\"b\" : 1, \"a\" : null, \"c\" : [1,2]}", "{\"a\": null, \"b\": 1.50, \"cc\": [\"x\", true]}", "{}", "[1, \"a\", null]", "\"a\\\"b\"", "\"2024-01-05T10:00:00\"", "\"2024-01-05T09:00:00+00:00\"", "[\"2024-01-05\"]", "[\"a\", null]", "5", null, "\"1 mon\""]]
  basis: recorded

- name: making-json-2
  sql: |-
    select
      array_to_json(array[[1], [2]])::text,
      row_to_json(row(1, 'a'))::text
  rows: [["[[1],[2]]", "{\"f1\":1,\"f2\":\"a\"}"]]
  basis: recorded

- name: making-json-3
  sql: |-
    select row_to_json(t)::text, to_jsonb(t)::text, to_jsonb(t.*) ->> 'id' from (values ('x', 1)) as t(name, id)
  rows: [["{\"name\":\"x\",\"id\":1}", "{\"id\": 1, \"name\": \"x\"}", "1"]]
  basis: recorded

- name: making-json-4
  sql: |-
    select json_agg(n order by n)::text, jsonb_agg(n order by n desc)::text, json_object_agg(k, n)::text, jsonb_object_agg(k, n)::text from (values ('b', 1), ('a', null)) as t(k, n)
  rows: [["[1, null]", "[null, 1]", "{ \"b\" : 1, \"a\" : null }", "{\"a\": null, \"b\": 1}"]]
  basis: recorded

- name: making-json-5
  sql: |-
    select json_agg(t order by n)::text, jsonb_agg(jsonb_build_object('n', n) order by n)::text from (values (1), (2)) as t(n)
  rows: [["[{\"n\":1}, \n {\"n\":2}]", "[{\"n\": 1}, {\"n\": 2}]"]]
  basis: recorded

- name: making-json-6
  sql: |-
    select jsonb_agg(n), coalesce(jsonb_agg(n), '[]')::text from (values (1)) as t(n) where n > 1
  rows: [[null, "[]"]]
  basis: recorded

- name: making-json-7-fails
  sql: |-
    select jsonb_build_object('a')
  fails: true
  basis: recorded

- name: making-json-8-fails
  sql: |-
    select jsonb_build_object(null::text, 1)
  fails: true
  basis: recorded

- name: changing-jsonb-1
  sql: |-
    select
      j || '{"a": 2, "0": 1}',
      j || '[1]'::jsonb,
      '[1]'::jsonb || '[]'::jsonb || '2'::jsonb,
      j - 'a',
      j - array['a', 'b'],
      '["a", "b", 1]'::jsonb - 'a',
      '["a", "b"]'::jsonb - -1,
      j #- '{b,c,0}',
      j #- '{x,y}',
      jsonb_set(j, '{a}', '"x"'),
      jsonb_set(j, '{b,c,1}', '9'),
      jsonb_set(j, '{b,c,7}', '9')
    from (values ('{"a": 1, "b": {"c": [1, 2], "d": null}}'::jsonb)) as t(j)
  rows: [["{\"0\": 1, \"a\": 2, \"b\": {\"c\": [1, 2], \"d\": null}}", "[{\"a\": 1, \"b\": {\"c\": [1, 2], \"d\": null}}, 1]", "[1, 2]", "{\"b\": {\"c\": [1, 2], \"d\": null}}", "{}", "[\"b\", 1]", "[\"a\"]", "{\"a\": 1, \"b\": {\"c\": [2], \"d\": null}}", "{\"a\": 1, \"b\": {\"c\": [1, 2], \"d\": null}}", "{\"a\": \"x\", \"b\": {\"c\": [1, 2], \"d\": null}}", "{\"a\": 1, \"b\": {\"c\": [1, 9], \"d\": null}}", "{\"a\": 1, \"b\": {\"c\": [1, 2, 9], \"d\": null}}"]]
  basis: recorded

- name: changing-jsonb-2
  sql: |-
    select
      jsonb_set(j, '{b,e}', to_jsonb(5)),
      jsonb_set(j, '{z}', '1', false),
      jsonb_set(j, '{x,y}', '1'),
      jsonb_set(j, '{a}', null),
      jsonb_strip_nulls(j),
      json_strip_nulls('[{"a": null, "b": 1}, null]')::text,
      jsonb_pretty(j),
      jsonb_insert(j, '{b,c,1}', '9'),
      jsonb_path_query_first(j, '$.b.c[0]'),
      jsonb_path_query_array(j, '$.b.c[*]'),
      jsonb_path_exists(j, '$.b.z')
    from (values ('{"a": 1, "b": {"c": [1, 2], "d": null}}'::jsonb)) as t(j)
  rows: [["{\"a\": 1, \"b\": {\"c\": [1, 2], \"d\": null, \"e\": 5}}", "{\"a\": 1, \"b\": {\"c\": [1, 2], \"d\": null}}", "{\"a\": 1, \"b\": {\"c\": [1, 2], \"d\": null}}", null, "{\"a\": 1, \"b\": {\"c\": [1, 2]}}", "[{\"b\":1},null]", "{\n    \"a\": 1,\n    \"b\": {\n        \"c\": [\n            1,\n            2\n        ],\n        \"d\": null\n    }\n}", "{\"a\": 1, \"b\": {\"c\": [1, 9, 2], \"d\": null}}", "1", "[1, 2]", "false"]]
  basis: recorded

- name: rows-from-json-1
  sql: |-
    select e, e ->> 'a' from jsonb_array_elements('[{"a": 1.0}, null, 2]') as e
  rows: [["{\"a\": 1.0}", "1.0"], ["null", null], ["2", null]]
  basis: recorded

- name: rows-from-json-2
  sql: |-
    select value, e.value ->> 'a' from jsonb_array_elements('[{"a": 1}]') as e
  rows: [["{\"a\": 1}", "1"]]
  basis: recorded

- name: rows-from-json-3
  sql: |-
    select * from jsonb_array_elements_text('["a", null, 1.50, [1, 2]]') with ordinality as t(v, i)
  rows: [["a", "1"], [null, "2"], ["1.50", "3"], ["[1, 2]", "4"]]
  basis: recorded

- name: rows-from-json-4
  sql: |-
    select value from json_array_elements_text('["a"]')
  rows: [["a"]]
  basis: recorded

- name: rows-from-json-5
  sql: |-
    select key, value from jsonb_each('{"b": 1, "a": {"c": "x"}}')
  rows: [["a", "{\"c\": \"x\"}"], ["b", "1"]]
  basis: recorded

- name: rows-from-json-6
  sql: |-
    select e.key, e.value from (values ('{"b": null, "a": "x"}'::jsonb)) as t(j), jsonb_each_text(j) as e
  rows: [["a", "x"], ["b", null]]
  basis: recorded

- name: rows-from-json-7
  sql: |-
    select k from jsonb_object_keys('{"b": 1, "a": 2}') as k
  rows: [["a"], ["b"]]
  basis: recorded

- name: rows-from-json-8
  sql: |-
    select jsonb_array_elements(j -> 'items') ->> 'sku' from (values ('{"items": [{"sku": "a"}, {"sku": "b"}]}'::jsonb), ('{}')) as t(j)
  rows: [["a"], ["b"]]
  basis: recorded

- name: rows-from-json-9-refused
  sql: |-
    select (jsonb_each_text('{"a": 1}')).*
  refused: true
  basis: recorded

- name: rows-from-json-10
  sql: |-
    select (jsonb_each_text('{"a": 1}')).key
  rows: [["a"]]
  basis: recorded

- name: rows-from-json-11
  sql: |-
    select * from jsonb_to_recordset('[{"a": 1, "b": "x", "c": [1]}, {"a": 2}]') as t(a int, b text, c jsonb)
  rows: [["1", "x", "[1]"], ["2", null, null]]
  basis: recorded

- name: rows-from-json-12
  sql: |-
    select r.* from (values ('{"a": "2024-01-05", "n": 1.5}'::jsonb)) as t(j) cross join lateral jsonb_to_record(j) as r(a date, n numeric)
  rows: [["2024-01-05", "1.5"]]
  basis: recorded

- name: rows-from-json-13
  sql: |-
    select jsonb_path_query('{"a": [{"b": 1}, {"b": 2}]}', '$.a[*].b')
  rows: [["1"], ["2"]]
  basis: recorded

- name: rows-from-json-14-fails
  sql: |-
    select * from jsonb_array_elements('{}')
  fails: true
  basis: recorded

- name: json-paths-1
  sql: |-
    select
      jsonb_path_query_array(j, '$.items.sku'),
      jsonb_path_query_array(j, '$.items[*] ? (@.n > 1).sku'),
      jsonb_path_query_array(j, '$.items ? (@.sku == "a" || @.ok == true && @.n >= 2).n'),
      jsonb_path_query_first(j, '$.items[last]'),
      jsonb_path_query_array(j, '$.items[0].*'),
      j @? '$.items[*] ? (@ == 7)',
      jsonb_path_query_array(null::jsonb, '$'),
      jsonb_pretty(j)
    from (values ('{"items": [{"sku": "a", "n": 1}, {"sku": "b", "n": 2.50, "ok": true}, 7], "e": {}, "f": [[]]}'::jsonb)) as t(j)
  rows: [["[\"a\", \"b\"]", "[\"b\"]", "[1, 2.50]", "7", "[1, \"a\"]", "true", null, "{\n    \"e\": {\n    },\n    \"f\": [\n        [\n        ]\n    ],\n    \"items\": [\n        {\n            \"n\": 1,\n            \"sku\": \"a\"\n        },\n        {\n            \"n\": 2.50,\n            \"ok\": true,\n            \"sku\": \"b\"\n        },\n        7\n    ]\n}"]]
  basis: recorded
