# Recorded on PostgreSQL 15, with the locale C.UTF-8 and the time zone UTC.

- name: arrays-1
  sql: |-
    select
      n[1],
      n[0],
      n[-1],
      n[9],
      n[2:3]::text,
      n[:2]::text,
      n[3:]::text,
      n[-1:1]::text,
      grid[2][1],
      grid[1]::text,
      s::text,
      grid::text
    from (values (array[1, 2, null, 2], array['a', 'b c', ''], array[[1, 2], [3, 4]], null::int[])) as t(n, s, grid, nothing)
  rows: [["1", null, null, null, "{2,NULL}", "{1,2}", "{NULL,2}", "{1}", "3", null, "{a,\"b c\",\"\"}", "{{1,2},{3,4}}"]]
  basis: recorded

- name: arrays-2
  sql: |-
    select
      array[true, false]::text,
      array[1.5, 2.5]::text,
      array[date '2024-01-01']::text,
      array[timestamp '2024-01-01']::text,
      array['null', 'a"b', 'c\d']::text,
      cardinality(grid),
      cardinality(nothing),
      array_length(grid, 2),
      array_length(n, 2),
      array_lower(n, 1),
      array_ndims(grid),
      array_dims(grid)
    from (values (array[1, 2, null, 2], array['a', 'b c', ''], array[[1, 2], [3, 4]], null::int[])) as t(n, s, grid, nothing)
  rows: [["{t,f}", "{1.5,2.5}", "{2024-01-01}", "{\"2024-01-01 00:00:00\"}", "{\"null\",\"a\\\"b\",\"c\\\\d\"}", "4", null, "2", null, "1", "2", "[1:2][1:2]"]]
  basis: recorded

- name: arrays-3
  sql: |-
    select
      (n || 5)::text,
      (0 || n)::text,
      (n || nothing)::text,
      (nothing || nothing)::text,
      (n || '{7}')::text,
      (n || null)::text,
      (nothing || 1)::text,
      array_append(s, 'z')::text,
      array_prepend('z', s)::text,
      array_append(n, null)::text,
      array_remove(n, null)::text,
      array_replace(n, 2, 9)::text
    from (values (array[1, 2, null, 2], array['a', 'b c', ''], array[[1, 2], [3, 4]], null::int[])) as t(n, s, grid, nothing)
  rows: [["{1,2,NULL,2,5}", "{0,1,2,NULL,2}", "{1,2,NULL,2}", null, "{1,2,NULL,2,7}", "{1,2,NULL,2}", "{1}", "{a,\"b c\",\"\",z}", "{z,a,\"b c\",\"\"}", "{1,2,NULL,2,NULL}", "{1,2,2}", "{1,9,NULL,9}"]]
  basis: recorded

- name: arrays-4
  sql: |-
    select
      array_position(n, null),
      array_position(n, 2, 3),
      array_position(s, 'x'),
      array_positions(n, 2)::text,
      array_fill(0, array[3])::text,
      trim_array(n, 1)::text,
      array_to_string(n, '-'),
      array_to_string(array[]::int[], '-'),
      array_to_string(array[null::int], '-'),
      array_to_string(grid, s[1]),
      string_to_array('a,,b', ',', '')::text,
      string_to_array('', ',')::text
    from (values (array[1, 2, null, 2], array['a', 'b c', ''], array[[1, 2], [3, 4]], null::int[])) as t(n, s, grid, nothing)
  rows: [["3", "4", null, "{2,4}", "{0,0,0}", "{1,2,NULL}", "1-2-2", "", "", "1a2a3a4", "{a,NULL,b}", "{}"]]
  basis: recorded

- name: arrays-5
  sql: |-
    select
      string_to_array('ab', null)::text,
      string_to_array('ab', '')::text,
      string_to_array('1,2', ',')::int[]::text,
      '{1, 2}'::int[] = array[1, 2],
      ('{a,"b,c",NULL}'::text[])[2],
      array['2024-01-01']::date[] = array[date '2024-01-01'],
      n @> array[2],
      n @> array[null::int],
      n @> '{1,2}',
      array[1] <@ n,
      s && '{a,z}',
      s && array[]::text[]
    from (values (array[1, 2, null, 2], array['a', 'b c', ''], array[[1, 2], [3, 4]], null::int[])) as t(n, s, grid, nothing)
  rows: [["{a,b}", "{ab}", "{1,2}", "true", "b,c", "true", "true", "false", "true", "true", "true", "false"]]
  basis: recorded

- name: arrays-6
  sql: |-
    select
      2 = any (n),
      3 = any (n),
      3 <> all (n),
      3 > all (array[]::int[]),
      1 = any (nothing),
      'a' = any ('{a,b}'),
      2 = any ('{1,2}'),
      'a' = any (s),
      array(select x from unnest(n) as x where x is not null order by x desc)::text,
      array(select 1 where false)::text
    from (values (array[1, 2, null, 2], array['a', 'b c', ''], array[[1, 2], [3, 4]], null::int[])) as t(n, s, grid, nothing)
  rows: [["true", null, null, "true", null, "true", "true", "true", "{2,2,1}", "{}"]]
  basis: recorded

- name: arrays-7-refused
  sql: |-
    select array_cat(n, array[1.5])::text from (values (array[1, 2, null, 2], array['a', 'b c', ''], array[[1, 2], [3, 4]], null::int[])) as t(n, s, grid, nothing)
  refused: true
  basis: recorded

- name: series-1
  sql: |-
    select generate_series(10, 1, -4) / 3
  rows: [["3"], ["2"], ["0"]]
  basis: recorded

- name: series-2
  sql: |-
    select * from generate_series(0.5, 1.6, 0.5)
  rows: [["0.5"], ["1.0"], ["1.5"]]
  basis: recorded

- name: series-3
  sql: |-
    select * from generate_series(3, 1)
  rows: []
  basis: recorded

- name: series-4-fails
  sql: |-
    select * from generate_series(1, 3, 0)
  fails: true
  basis: recorded

- name: series-5
  sql: |-
    select d from generate_series('2024-01-31'::date, '2024-04-01', '1 month') as g(d)
  rows: [["2024-01-31 00:00:00+00"], ["2024-02-29 00:00:00+00"], ["2024-03-29 00:00:00+00"]]
  basis: recorded

- name: series-6
  sql: |-
    select d from generate_series('2024-01-01'::timestamp, '2024-01-01 02:00', '1 hour') as d
  rows: [["2024-01-01 00:00:00"], ["2024-01-01 01:00:00"], ["2024-01-01 02:00:00"]]
  basis: recorded

- name: series-7
  sql: |-
    select g.g, generate_series from generate_series(1, 2) as g, generate_series(1, 1)
  rows: [["1", "1"], ["2", "1"]]
  basis: recorded

- name: series-8
  sql: |-
    select n, i from (values (0), (2)) as t(n) left join lateral generate_series(1, n) as i on true
  rows: [["0", null], ["2", "1"], ["2", "2"]]
  basis: recorded

- name: series-9
  sql: |-
    select n, i from (values (0), (2)) as t(n), generate_series(1, t.n) as i
  rows: [["2", "1"], ["2", "2"]]
  basis: recorded

- name: series-10
  sql: |-
    select date '2024-01-01' + i from generate_series(0, 1) as i
  rows: [["2024-01-01"], ["2024-01-02"]]
  basis: recorded

- name: series-11
  sql: |-
    select * from generate_series(5, 6) with ordinality
  rows: [["5", "1"], ["6", "2"]]
  basis: recorded

- name: rows-from-arrays-1
  sql: |-
    select unnest(array[1, 2, 3]), unnest(array['a', 'b'])
  rows: [["1", "a"], ["2", "b"], ["3", null]]
  basis: recorded

- name: rows-from-arrays-2
  sql: |-
    select id, unnest(a) from (values (1, array[7, 8]), (2, '{}'), (3, null)) as t(id, a)
  rows: [["1", "7"], ["1", "8"]]
  basis: recorded

- name: rows-from-arrays-3
  sql: |-
    select * from unnest(array[1, 2], array['a']) as t(n, s)
  rows: [["1", "a"], ["2", null]]
  basis: recorded

- name: rows-from-arrays-4
  sql: |-
    select * from unnest(array[1, 2], array['a']) with ordinality as t(n, s, i)
  rows: [["1", "a", "1"], ["2", null, "2"]]
  basis: recorded

- name: rows-from-arrays-5
  sql: |-
    select unnest(array[[1, 2], [3, 4]])
  rows: [["1"], ["2"], ["3"], ["4"]]
  basis: recorded

- name: rows-from-arrays-6
  sql: |-
    select unnest(a) as tag, count(*) from (values (array['x', 'y']), (array['x'])) as t(a) group by 1
  rows: [["x", "2"], ["y", "1"]]
  basis: recorded

- name: rows-from-arrays-7
  sql: |-
    select trim(unnest(string_to_array(s, ','))) as tag, sum(n) from (values ('x, y', 1), ('y', 2)) as t(s, n) group by tag
  rows: [["x", "1"], ["y", "3"]]
  basis: recorded

- name: rows-from-arrays-8
  sql: |-
    select k, unnest(array_agg(n)) from (values ('a', 1), ('a', 2)) as t(k, n) group by k
  rows: [["a", "1"], ["a", "2"]]
  basis: recorded

- name: rows-from-arrays-9
  sql: |-
    select unnest(a), row_number() over () from (values (array[7, 8])) as t(a)
  rows: [["7", "1"], ["8", "1"]]
  basis: recorded

- name: rows-from-arrays-10
  sql: |-
    select distinct unnest(array[2, 1, 2]) as n order by n limit 1
  rows: [["1"]]
  basis: recorded

- name: rows-from-arrays-11
  sql: |-
    select a[i], i from (values (array['x', 'y'])) as t(a), generate_subscripts(a, 1) as i
  rows: [["x", "1"], ["y", "2"]]
  basis: recorded

- name: rows-from-arrays-12
  sql: |-
    select string_to_table('a,b', ',')
  rows: [["a"], ["b"]]
  basis: recorded

- name: rows-from-arrays-13
  sql: |-
    select (regexp_matches(s, '(\d)', 'g'))[1] from (values ('a1b2'), ('none')) as t(s)
  rows: [["1"], ["2"]]
  basis: recorded

- name: rows-from-arrays-14
  sql: |-
    select (regexp_matches(s, '(\d)'))[1] from (values ('a1b2'), ('none')) as t(s)
  rows: [["1"]]
  basis: recorded

- name: rows-from-arrays-15
  sql: |-
    select unnest(array['1', '2'])::int + 1, initcap(unnest(array['a b', 'c']))
  rows: [["2", "A B"], ["3", "C"]]
  basis: recorded

- name: rows-from-arrays-16
  sql: |-
    select id, x from (values (1, array[1, 2]), (2, array[1])) as t(id, a) left join unnest(a) as x on x > 1
  rows: [["1", "2"], ["2", null]]
  basis: recorded

- name: rows-from-arrays-17
  sql: |-
    select id, (select sum(x) from unnest(a) as x) from (values (1, array[1, 2]), (2, '{}')) as t(id, a)
  rows: [["1", "3"], ["2", null]]
  basis: recorded
