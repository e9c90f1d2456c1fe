# Written by a model from the pages that `basis` names, in github:google/googlesql. Not run on BigQuery.

- name: a-negative-offset-fails
  sql: |-
    select a[offset(-1)] as v
    from (select ['a', 'b', 'c'] as a, 1 as n, cast(null as array<string>) as nothing, '+' as glue)
  fails: true
  basis: googlesql/docs/operators.md#array_subscript_operator googlesql/docs/array_functions.md#array_slice

- name: arrays-cannot-be-compared
  sql: |-
    select a = a as v
    from (select ['a', 'b', 'c'] as a, 1 as n, cast(null as array<string>) as nothing, '+' as glue)
  fails: true
  basis: googlesql/docs/operators.md#array_subscript_operator googlesql/docs/array_functions.md#array_slice

- name: items
  sql: |-
    select a[offset(n)],
      a[safe_offset(n - 2)],
      a[safe_ordinal(0)],
      a[offset(null)],
      nothing[offset(5)],
      array_first(a) || array_last(a),
      array_to_string(array_slice(a, -2, 9), ''),
      array_to_string(array_reverse(a) || ['z'], glue),
      array_to_string([], ','),
      array_to_string(nothing, ','),
      array_length(array_concat(a, []))
    from (select ['a', 'b', 'c'] as a, 1 as n, cast(null as array<string>) as nothing, '+' as glue)
  rows: [["b", null, null, null, null, "ac", "bc", "c+b+a+z", "", null, "3"]]
  basis: googlesql/docs/operators.md#array_subscript_operator googlesql/docs/array_functions.md#array_slice

- name: in-unnest
  sql: |-
    select 2 in unnest([1, 2]),
      3 in unnest([1, null]),
      3 not in unnest(cast(null as array<int64>)),
      null in unnest(array<int64>[]),
      (1, 'a') in ((1, 'a'), (2, 'b')),
      (1, 'a') in (select as struct 1, 'a'),
      (1, 'a') in (select (1, 'b'))
  rows: [["true", null, "true", "false", "true", "true", "false"]]
  basis: googlesql/docs/operators.md#in_operators

- name: structs
  sql: |-
    select struct(1 as a, 'x' as b).B,
      struct<d date, n numeric>('2024-01-02', 1.5).d + 1,
      (7, 8)[offset(1)],
      [struct(1 as a, 2 as b), struct(3 as b, 4 as a)][offset(1)].a,
      cast(struct(1 as a) as struct<z string>).z,
      struct(1, null) = struct(1, null),
      struct(1, null) = struct(2, null),
      struct(null as a) is null
  rows: [["x", "2024-01-03", "8", "3", "1", null, "false", "false"]]
  basis: googlesql/docs/data-types.md#struct_type googlesql/docs/operators.md#struct_subscript_operator

- name: structs-are-united-by-position
  sql: |-
    select s.a, s.b from (select struct(1 as a, 2 as b) as s union all select struct(3 as b, 4 as a))
  rows: [["1", "2"], ["3", "4"]]
  basis: googlesql/docs/query-syntax.md#set_operators

- name: star-over-unnest
  sql: |-
    select * from unnest([struct('a' as k, 1 as v), ('b', 2)]) as pair with offset order by offset
  rows: [["a", "1", "0"], ["b", "2", "1"]]
  basis: googlesql/docs/query-syntax.md#unnest_operator

- name: unnest-of-null-has-no-rows
  sql: |-
    select count(*) from unnest(cast(null as array<int64>))
  rows: [["0"]]
  basis: googlesql/docs/query-syntax.md#unnest_operator

- name: a-path-with-offset
  sql: |-
    select tags, place from (select struct(['x', 'y'] as tags) as post) as t, t.post.tags with offset place
  rows: [["x", "0"], ["y", "1"]]
  basis: googlesql/docs/query-syntax.md#unnest_operator

- name: left-join-unnest-with-a-condition
  sql: |-
    with t as (select 1 as id, [1, 5, 7] as a union all select 2, [2] union all select 3, null)
    select id, n, place from t left join unnest(a) as n with offset as place on n > 4 and n != id + 6
  rows: [["1", "5", "1"], ["2", null, null], ["3", null, null]]
  basis: googlesql/docs/query-syntax.md#correlated_join

- name: an-item-hides-a-column-of-its-name
  sql: |-
    select tag from (select 'column' as tag, ['item'] as tags), unnest(tags) as tag
  rows: [["item"]]
  basis: googlesql/docs/query-syntax.md#range_variables

- name: a-table-hides-a-column-of-its-name
  sql: |-
    with region as (select 'north' as region) select to_json_string(region), region.region from region
  rows: [["{\"region\":\"north\"}", "north"]]
  basis: googlesql/docs/query-syntax.md#ambiguous_aliases

- name: a-row-that-a-left-join-lacks-is-null
  sql: |-
    select a.id, to_json_string(b) from (select 1 as id union all select 2) as a left join (select 1 as id) as b on a.id = b.id
  rows: [["1", "{\"id\":1}"], ["2", "null"]]
  basis: googlesql/docs/query-syntax.md#left_join

- name: select-as-struct
  sql: |-
    with pairs as (select as struct n, n * 2 as twice from unnest([1, 2]) as n)
    select twice, pairs.n, (select as struct 1 as a, 2 as b).b,
      to_json_string(array(select as struct x, place from unnest([5, 6, 7]) as x with offset as place where place >= n order by place desc))
    from pairs
  rows: [["2", "1", "2", "[{\"x\":7,\"place\":2},{\"x\":6,\"place\":1}]"], ["4", "2", "2", "[{\"x\":7,\"place\":2}]"]]
  basis: googlesql/docs/query-syntax.md#select_as_struct

- name: select-as-value
  sql: |-
    select as value array_agg(t order by version desc limit 1)[offset(0)]
    from (select 1 as id, 1 as version union all select 1, 2) as t group by id
  rows: [["1", "2"]]
  basis: googlesql/docs/query-syntax.md#select_as_value

- name: array-subqueries
  sql: |-
    select id, format('%t', array(select x from unnest(a) as x where x > 1 order by x desc limit 2)),
      (select sum(x) from t.a as x), exists(select 1 from unnest(a) as x where x = id)
    from (select 1 as id, [1, 3, 2, 4] as a union all select 2, [] union all select 3, null) as t
  rows: [["1", "[4, 3]", "10", "true"], ["2", "[]", null, "false"], ["3", "[]", null, "false"]]
  basis: googlesql/docs/subqueries.md#array_subquery_concepts

- name: a-scalar-subquery-of-two-rows-fails
  sql: |-
    select (select x from unnest([1, 2]) as x)
  fails: true
  basis: googlesql/docs/subqueries.md#scalar_subquery_concepts

- name: a-table-holds-an-empty-array-for-null
  sql: |-
    create table t as select cast(null as array<int64>) as a;
    insert into t values (null);
    select array_length(a) from t
  rows: [["0"], ["0"]]
  basis: googlesql/docs/data-types.md#array_nulls

- name: float-literal-in-a-struct-becomes-numeric
  sql: |-
    select p * 3 = numeric '0.3' as v from unnest([struct(numeric '0.1' as p), struct(0.1)])
  rows: [["true"], ["true"]]
  basis: "googlesql/docs/conversion_rules.md#literal_coercion"

- name: string-literal-in-a-struct-becomes-a-date
  sql: |-
    select id, s.d + 1 as v from unnest([struct(1 as id, struct(date '2024-01-31' as d) as s), (2, struct('2024-02-01')), (3, null)])
  rows: [["1", "2024-02-01"], ["2", "2024-02-02"], ["3", null]]
  basis: "googlesql/docs/conversion_rules.md#literal_coercion"

- name: safe-cast-of-an-array-is-null-as-a-whole
  sql: |-
    select safe_cast(['1', 'x'] as array<int64>) is null as a, array_length(safe_cast(['1', null] as array<int64>)) as b, array_length(safe_cast([] as array<int64>)) as c, safe_cast([struct('1.5' as n)] as array<struct<n int64>>) is null as d
  rows: [["true", "2", "0", "true"]]
  basis: "googlesql/docs/conversion_functions.md#safe_casting"

- name: safe-cast-of-a-struct-is-null-as-a-whole
  sql: |-
    select s, safe_cast(struct(1, s) as struct<a int64, b int64>).a as v from unnest(['2', 'x', null]) as s
  rows: [["2", "1"], ["x", null], [null, "1"]]
  basis: "googlesql/docs/conversion_functions.md#safe_casting"
