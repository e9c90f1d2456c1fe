# Worked out by a model, and not run on Snowflake. `basis` names the main pages for each case.

- name: paths
  sql: |-
    select
      v:A::string,
      v:a.b[1]::int,
      v['a']['b'][0],
      v:a:b[5],
      v:"x y"::string,
      v:"x y",
      get(v, k):b[n]::int,
      get_path(v, 'a.b[0]')::int,
      get_ignore_case(v, 'X Y')::string,
      json_extract_path_text('{"a": {"b": "c"}}', 'a.b'),
      t.v:a.b[0]::int + 1
    from (select parse_json('{"a": {"b": [1, 2]}, "x y": "z"}') as v, 'a' as k, 1 as n) t
  rows: [[null, "2", "1", null, "z", "\"z\"", "2", "1", "z", "c", "2"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/get"

- name: reading-and-writing
  sql: |-
    select
      parse_json('{b: 1.50, \'a\': [1,TRUE]}')::string,
      to_json(parse_json('[1,,2]')),
      to_json(parse_json(s)),
      parse_json(s):b.c::string,
      try_parse_json('{'),
      parse_json(''),
      parse_json('null') is null,
      to_json('a'::variant),
      to_json(2.00::number(5, 2)::variant) || '!',
      to_json('2024-01-02'::date::variant),
      check_json('[1]')
    from (select '{b: {"d": null, "c": 5.0}, \'a\': \'x\'}' as s)
  rows: [["{\"a\":[1,true],\"b\":1.5}", "[1,undefined,2]", "{\"a\":\"x\",\"b\":{\"c\":5,\"d\":null}}", "5", null, null, "false", "\"a\"", "2!", "\"2024-01-02\"", null]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/parse_json"

- name: bad-json-fails
  sql: |-
    select parse_json('{"a"}')
  fails: true
  basis: "https://docs.snowflake.com/en/sql-reference/functions/parse_json"

- name: casts-and-comparisons
  sql: |-
    select
      v:n::number(4, 1),
      v:n::int,
      v:s::int,
      v:t::int,
      v:d::date,
      v:z::int,
      v:s = '7',
      v:n > 9,
      v:n > v:m,
      v:m in (8, 9),
      v:m between 2 and 10,
      v:t = true,
      iff(v:t, 'y', 'n'),
      coalesce(v:nope, 'none'),
      upper(v:d) || v:m,
      typeof(v:n),
      typeof(v:m),
      typeof(v:z),
      typeof(v),
      is_integer(v:s),
      as_integer(v:m),
      as_varchar(v:m),
      strip_null_value(v:z) is null
    from (select parse_json('{"n": 10.25, "m": 9, "s": "7", "t": true, "d": "2024-01-02", "z": null}') as v)
  rows: [["10.3", "10", "7", "1", "2024-01-02", null, "true", "true", "true", "true", "true", "true", "y", "none", "2024-01-029", "DECIMAL", "INTEGER", "NULL_VALUE", "OBJECT", "false", "9", null, "true"]]
  basis: "https://docs.snowflake.com/en/sql-reference/data-type-conversion https://docs.snowflake.com/en/sql-reference/functions/typeof"

- name: variants-sort-by-value
  sql: |-
    select max(value), min(value), listagg(value, ',') within group (order by value) from table(flatten([10, 9, 100]))
  rows: [["100", "9", "9,10,100"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/array_sort"

- name: arrays
  sql: |-
    select
      array_size([1, null]),
      [1, null][1] is null,
      array_size(parse_json('{}')),
      array_construct_compact(1, null, 'a'),
      array_append(a, 'x'),
      array_prepend(a, 0),
      array_cat(a, null),
      array_insert(a, -1, 9),
      to_json(array_insert([1], 2, 9)),
      array_slice(a, -3, -1),
      array_slice(a, 3, 1),
      array_remove([5.0, 5::float, 1], 5),
      array_remove(a, 1),
      array_remove_at(a, -1),
      array_compact([1, null, parse_json('null')]),
      array_sort(array_distinct(a)),
      to_json(array_sort([10, null, 9], false)),
      array_reverse(a),
      array_max([9, 10, null]),
      array_min([]),
      array_flatten([[1], [2, 3]]),
      array_contains(2, a),
      array_contains(null, a),
      array_position(7, a),
      array_intersection(a, [1, 3]),
      array_except(a, [1, 3]),
      arrays_overlap(a, [7]),
      arrays_zip([1], ['a']),
      array_to_string([], ','),
      array_to_string([1.5, true, [2]], ','),
      to_array('a'),
      array_generate_range(3, 0, -1),
      a = [3, 1, 2, 1]
    from (select [3, 1, 2, 1] as a)
  rows: [["2", "true", null, "[1,\"a\"]", "[3,1,2,1,\"x\"]", "[0,3,1,2,1]", null, "[3,1,2,9,1]", "[1,undefined,9]", "[1,2]", "[]", "[1]", "[3,2]", "[3,1,2]", "[1]", "[1,2,3]", "[undefined,10,9]", "[1,2,1,3]", "10", null, "[1,2,3]", "true", null, null, "[3,1]", "[2,1]", "false", "[{\"$1\":1,\"$2\":\"a\"}]", "", "1.5,true,[2]", "[\"a\"]", "[3,2,1]", "true"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/array_slice https://docs.snowflake.com/en/sql-reference/functions/array_remove https://docs.snowflake.com/en/sql-reference/functions/array_sort https://docs.snowflake.com/en/sql-reference/functions/array_contains"

- name: lambdas
  sql: |-
    select
      transform(a, x -> x::int * n),
      transform([{'k': 'v'}], x -> x:k),
      to_json(transform([1, null], x number(3, 1) -> x + 0.5)),
      filter(a, x -> x >= n),
      filter(a, x int -> x > 9),
      reduce(a, 0, (total, x) -> total + x / 2),
      reduce(a, 0, (total int, x int) -> total + x),
      reduce(a, '', (text, x) -> x || text),
      reduce(a, [], (list, x) -> array_prepend(list, x)),
      reduce([], 7, (total, x) -> total + 1),
      transform(null, x -> 1)
    from (select [1, 2, 3] as a, 2 as n)
  rows: [["[2,4,6]", "[\"v\"]", "[1.5,undefined]", "[2,3]", "[]", "3.0", "6", "321", "[3,2,1]", "7", null]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/reduce"

- name: objects
  sql: |-
    select
      o,
      object_construct_keep_null('a', null),
      object_construct('a', parse_json('null'), null, 1),
      object_insert(o, 'c', [1]),
      object_insert(o, 'a', 2, true),
      object_delete(o, 'a', 'z'),
      object_pick(o, 'a'),
      object_keys(o),
      arrays_to_object(['k'], [1]),
      {}
    from (select {'b': 1, 'a': 'x', 'c': null} as o)
  rows: [["{\"a\":\"x\",\"b\":1}", "{\"a\":null}", "{\"a\":null}", "{\"a\":\"x\",\"b\":1,\"c\":[1]}", "{\"a\":2,\"b\":1}", "{\"b\":1}", "{\"a\":\"x\"}", "[\"a\",\"b\"]", "{\"k\":1}", "{}"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/object_construct https://docs.snowflake.com/en/sql-reference/functions/object_insert"

- name: an-object-of-all-columns
  sql: |-
    select object_construct(*), {t.*}, {* exclude a} from (select 1 as b, 'x' as a, null as c) t
  rows: [["{\"A\":\"x\",\"B\":1}", "{\"A\":\"x\",\"B\":1}", "{\"B\":1}"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/object_construct"

- name: a-key-twice-fails
  sql: |-
    select object_insert({'a': 1}, 'a', 2)
  fails: true
  basis: "https://docs.snowflake.com/en/sql-reference/functions/object_insert"

- name: flatten-gives-six-columns
  sql: |-
    select * replace (to_json(this) as this) from table(flatten(input => parse_json('{"a": [5, , null]}'), path => 'a'))
  rows: [["1", null, "a[0]", "0", "5", "[5,undefined,null]"], ["1", null, "a[2]", "2", "null", "[5,undefined,null]"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/flatten"

- name: flatten-twice
  sql: |-
    select o.key, i.index, i.value::int
    from (select parse_json('{"a": [1, 2], "b": [], "c": 3}') as v) t, lateral flatten(t.v) o, lateral flatten(o.value, outer => true) i
  rows: [["a", "0", "1"], ["a", "1", "2"], ["b", null, null], ["c", null, null]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/flatten"

- name: flatten-recursively
  sql: |-
    select path, key, index from table(flatten(parse_json('{"a": {"b": [7]}}'), recursive => true))
  rows: [["a", "a", null], ["a.b", "b", null], ["a.b[0]", null, "0"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/flatten"

- name: seq-tells-equal-rows-apart
  sql: |-
    select sum(f.value) from (select [1, 2] as a union all select [1, 2]) t, lateral flatten(input => t.a) f group by f.seq
  rows: [["3.0"], ["3.0"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/flatten"

- name: split-to-table
  sql: |-
    select s.index, s.value from (select 'a,b' as x) t, lateral split_to_table(t.x, ',') s
    union all select index, value from table(strtok_split_to_table('c  d'))
  rows: [["1", "a"], ["2", "b"], ["1", "c"], ["2", "d"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/split_to_table"

- name: a-left-join-keeps-no-row-without-pieces
  sql: |-
    select t.s, p.value from (values ('a'), (null)) as t(s) left join lateral split_to_table(t.s, ',') p
  rows: [["a", "a"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/split_to_table"
