# Recorded on Apache Spark 4.0.1, in ANSI mode, with the session time zone UTC.

- name: array-access
  sql: |-
    select
      array(1, 2)[0],
      array(1, 2)[null],
      cast(null as array<int>)[3],
      try_element_at(array(1, 2), -3),
      get(array(1, 2), 1),
      get(array(1, 2), -1),
      get(array(1, 2), 2),
      size(array()),
      size(cast(null as array<int>)),
      cardinality(map(1, 2)),
      array_size(array(1, null)),
      cast(slice(array(1, 2, 3, 4), 2, 2) as string),
      cast(slice(array(1, 2, 3, 4), -2, 5) as string),
      cast(slice(array(1, 2, 3, 4), -9, 7) as string),
      cast(slice(array(1, 2, 3, 4), 2, 0) as string),
      cast(array(named_struct('a', 1), named_struct('a', 2)).a as string),
      cast(array(1, 2.5) as string),
      cast(array(1, '2') as string)
  rows: [["1", null, null, null, "2", null, null, "0", null, "1", "2", "[2, 3]", "[3, 4]", "[]", "[]", "[1, 2]", "[1.0, 2.5]", "[1, 2]"]]
  basis: recorded

- name: array-access-fails-1
  sql: |-
    select array(1, 2)[-1]
  fails: true
  basis: recorded

- name: array-access-fails-2
  sql: |-
    select array(1, 2)[2]
  fails: true
  basis: recorded

- name: array-access-fails-3
  sql: |-
    select element_at(array(1, 2), 0)
  fails: true
  basis: recorded

- name: array-access-fails-4
  sql: |-
    select element_at(array(1, 2), 3)
  fails: true
  basis: recorded

- name: array-access-fails-5
  sql: |-
    select element_at(array(1, 2), -3)
  fails: true
  basis: recorded

- name: array-access-fails-6
  sql: |-
    select try_element_at(array(1, 2), 0)
  fails: true
  basis: recorded

- name: array-access-fails-7
  sql: |-
    select cast(slice(array(1, 2), 0, 1) as string)
  fails: true
  basis: recorded

- name: array-access-fails-8
  sql: |-
    select cast(slice(array(1, 2), 1, -1) as string)
  fails: true
  basis: recorded

- name: array-searches
  sql: |-
    select
      array_contains(array(1, null), 1),
      array_contains(array(1, null), 2),
      array_contains(array(1, 2), 2.0),
      array_contains(array(1, 2), cast(null as int)),
      array_position(array('a', 'b'), 'b'),
      array_position(array('a', 'b'), 'z'),
      array_position(array('a', null), cast(null as string)),
      arrays_overlap(array(1, 2), array(2, 3)),
      arrays_overlap(array(1, null), array(3)),
      arrays_overlap(array(1), array(3)),
      array_max(array(1, null, 3)),
      array_min(array('b', 'a'))
  rows: [["true", null, "true", null, "2", "0", null, "true", null, "false", "3", "a"]]
  basis: recorded

- name: array-changes
  sql: |-
    select
      cast(array_append(array(1), null) as string),
      cast(array_append(cast(null as array<int>), 1) as string),
      cast(array_prepend(array(1), 0) as string),
      cast(array_insert(array(1, 2), 2, 9) as string),
      cast(array_insert(array(1, 2), 5, 9) as string),
      cast(array_insert(array(1, 2), -1, 9) as string),
      cast(array_insert(array(1, 2), -5, 9) as string),
      cast(array_compact(array(1, null)) as string),
      cast(array_distinct(array(3, null, 1, 3, null)) as string),
      cast(array_remove(array(1, null, 2, 1), 1) as string),
      cast(array_union(array(3, 1, 3), array(2, 1, null)) as string),
      cast(array_intersect(array(3, 1, null, 3), array(null, 1, 3)) as string),
      cast(array_except(array(3, 1, null, 3), array(1)) as string),
      cast(array_repeat('a', 2) as string),
      cast(array_repeat(null, -1) as string),
      array_join(array('a', null, 'b'), '-'),
      array_join(array('a', null), '-', '?'),
      array_join(array(1.5d, 2d), ','),
      array_join(array(), ','),
      cast(concat(array(1), array(2, 3)) as string),
      cast(concat(array(1), cast(null as array<int>)) as string),
      cast(array(1) || array(2.5) as string),
      cast(flatten(array(array(1), array(2, 3))) as string),
      cast(flatten(array(array(1), null)) as string),
      cast(reverse(array(1, null, 2)) as string),
      cast(sort_array(array(2, null, 1)) as string),
      cast(sort_array(array(2, null, 1), false) as string),
      cast(array_sort(array(2, null, 1)) as string),
      cast(sort_array(array(named_struct('a', 2, 'b', 'x'), named_struct('a', null, 'b', 'y'))) as string),
      cast(arrays_zip(array(1, 2), array('a')) as string),
      cast(sequence(1, 4) as string),
      cast(sequence(3, 1) as string),
      cast(sequence(0, 10, 5) as string),
      cast(sequence(date '2024-01-31', date '2024-04-30', interval 1 month) as string),
      cast(sequence(date '2024-01-02', date '2024-01-01') as string),
      cast(sequence(timestamp '2024-01-01 00:00:00', timestamp '2024-01-01 01:00:00', interval 30 minutes) as string)
  rows: [["[1, null]", null, "[0, 1]", "[1, 9, 2]", "[1, 2, null, null, 9]", "[1, 2, 9]", "[9, null, null, 1, 2]", "[1]", "[3, null, 1]", "[null, 2]", "[3, 1, 2, null]", "[3, 1, null]", "[3, null]", "[a, a]", "[]", "a-b", "a-?", "1.5,2.0", "", "[1, 2, 3]", null, "[1.0, 2.5]", "[1, 2, 3]", null, "[2, null, 1]", "[null, 1, 2]", "[2, 1, null]", "[1, 2, null]", "[{null, y}, {2, x}]", "[{1, a}, {2, null}]", "[1, 2, 3, 4]", "[3, 2, 1]", "[0, 5, 10]", "[2024-01-31, 2024-02-29, 2024-03-31, 2024-04-30]", "[2024-01-02, 2024-01-01]", "[2024-01-01 00:00:00, 2024-01-01 00:30:00, 2024-01-01 01:00:00]"]]
  basis: recorded

- name: array-changes-fails-1
  sql: |-
    select cast(sequence(1, 5, -1) as string)
  fails: true
  basis: recorded

- name: lambdas
  sql: |-
    select
      cast(transform(array(1, 2), x -> x / 2) as string),
      cast(transform(array('a', 'b'), (x, i) -> concat(x, i)) as string),
      cast(transform(array(array(1), array(2, 3)), a -> transform(a, x -> x + size(a))) as string),
      cast(filter(array(1, null, 3), x -> x > 1) as string),
      cast(filter(array(5, 6, 7), (x, i) -> i % 2 = 0) as string),
      exists(array(1, 2), x -> x > 1),
      exists(array(1, null), x -> x > 1),
      exists(array(), x -> x is null),
      forall(array(2, null), x -> x > 1),
      forall(array(0, null), x -> x > 1),
      aggregate(array(1, 2, 3), 0, (total, x) -> total + x),
      aggregate(array(1, 2, 3), 0, (total, x) -> total + x, total -> total * 10),
      reduce(array('a', 'b'), '', (text, x) -> concat(x, text)),
      aggregate(array('ab', 'c'), 0, (total, x) -> total + length(x)),
      aggregate(array(1, 2), named_struct('n', 0, 's', 0), (a, x) -> named_struct('n', a.n + 1, 's', a.s + x), a -> a.s / a.n),
      aggregate(cast(null as array<int>), 0, (total, x) -> total + x),
      cast(zip_with(array(1, 2), array(10), (a, b) -> a + b) as string),
      cast(array_sort(array('bb', 'a', 'cc', 'd'), (l, r) -> length(r) - length(l)) as string),
      cast(array_sort(array(1, 3, 2), (l, r) -> case when l > r then -1 when l < r then 1 else 0 end) as string)
  rows: [["[0.5, 1.0]", "[a0, b1]", "[[2], [4, 5]]", "[3]", "[5, 7]", "true", null, "false", null, "false", "6", "60", "ba", "3", "1.5", null, "[11, null]", "[bb, cc, a, d]", "[3, 2, 1]"]]
  basis: recorded

- name: maps
  sql: |-
    select
      map('a', 1)['z'],
      map(1, 'a')[1],
      map('a', 1).a,
      element_at(map('a', 1), 'a'),
      try_element_at(map('a', 1), 'z'),
      cast(map() as string),
      cast(map('a', 1, 'b', 2.5) as string),
      cast(map_keys(map('b', 1, 'a', 2)) as string),
      cast(map_values(map('b', 1, 'a', 2)) as string),
      cast(map_entries(map('b', 1)) as string),
      map_contains_key(map('b', null), 'b'),
      cast(map_from_arrays(array('a', 'b'), array(1, 2)) as string),
      cast(map_from_entries(array(struct('a', 1), struct('b', 2))) as string),
      cast(map_concat(map('a', 1), map('b', 2)) as string),
      cast(map_filter(map('a', 1, 'b', 2), (k, v) -> v > 1) as string),
      cast(transform_keys(map('a', 1), (k, v) -> upper(k)) as string),
      cast(transform_values(map('a', 1), (k, v) -> v + 1) as string),
      cast(map_zip_with(map('a', 1, 'b', 2), map('b', 3, 'c', 4), (k, l, r) -> coalesce(l, 0) + coalesce(r, 0)) as string),
      cast(str_to_map('a=1&b&c=x=y', '&', '=') as string)
  rows: [[null, "a", "1", "1", null, "{}", "{a -> 1.0, b -> 2.5}", "[b, a]", "[1, 2]", "[{b, 1}]", "true", "{a -> 1, b -> 2}", "{a -> 1, b -> 2}", "{a -> 1, b -> 2}", "{b -> 2}", "{A -> 1}", "{a -> 2}", "{a -> 1, b -> 5, c -> 4}", "{a -> 1, b -> null, c -> x=y}"]]
  basis: recorded

- name: maps-fails-1
  sql: |-
    select cast(map('a', 1, 'a', 2) as string)
  fails: true
  basis: recorded

- name: maps-fails-2
  sql: |-
    select cast(map(null, 1) as string)
  fails: true
  basis: recorded

- name: maps-fails-3
  sql: |-
    select cast(map_concat(map('a', 1), map('a', 2)) as string)
  fails: true
  basis: recorded

- name: structs
  sql: |-
    select
      struct(1, 'a').col2,
      struct(1 as a, 'x' as b).b,
      named_struct('a', named_struct('b', 2)).A.b,
      named_struct('a', 1)['a'],
      named_struct('a', 1) = named_struct('a', 1),
      named_struct('a', cast(null as int)) is null
  rows: [["a", "x", "2", "1", "true", "false"]]
  basis: recorded
