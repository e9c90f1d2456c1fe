# Written by a model from the pages that `basis` names, in github:google/googlesql. Not run on BigQuery.

- name: aliases-come-before-columns
  sql: |-
    select mod(n, 2) as n, sum(n) as total from unnest([struct(1 as n), struct(3), struct(4)]) group by n having total > 3 and n = 1
  rows: [["1", "4"]]
  basis: googlesql/docs/query-syntax.md#alias_visibility

- name: qualify-takes-aliases
  sql: |-
    select n, rank() over (order by n) as place from unnest([3, null, 5]) as n qualify place <= 2
  rows: [[null, "1"], ["3", "2"]]
  basis: googlesql/docs/query-syntax.md#qualify_clause

- name: where-takes-no-alias
  sql: |-
    select 1 as n from unnest([1]) where n = 1
  fails: true
  basis: googlesql/docs/query-syntax.md#alias_visibility

- name: the-select-list-takes-no-alias
  sql: |-
    select 1 as n, n + 1
  fails: true
  basis: googlesql/docs/query-syntax.md#alias_visibility

- name: union-needs-all-or-distinct
  sql: |-
    select 1 union select 1
  fails: true
  basis: googlesql/docs/query-syntax.md#set_operators

- name: union-by-name
  sql: |-
    select 1 as a, 2 as b union all by name select 4 as b, 3 as a
  rows: [["1", "2"], ["3", "4"]]
  basis: googlesql/docs/query-syntax.md#by_name_or_corresponding

- name: union-by-name-needs-the-same-columns
  sql: |-
    select 1 as a union all by name select 4 as b
  fails: true
  basis: googlesql/docs/query-syntax.md#by_name_or_corresponding

- name: full-union-by-name
  sql: |-
    select 1 as a full outer union all by name select 4 as b full union all by name select 4 as b
  rows: [["1", null], [null, "4"], [null, "4"]]
  basis: googlesql/docs/query-syntax.md#by_name_or_corresponding

- name: union-does-not-mix-text-and-numbers
  sql: |-
    select 1 union all select 'a'
  fails: true
  basis: googlesql/docs/conversion_rules.md#supertypes

- name: star-with-except-and-replace
  sql: |-
    select t.* except (b) replace (a + 1 as a), s.*, from (select 1 as a, 2 as b, 3 as c) as t, unnest([struct(9 as z)]) as s
  rows: [["2", "3", "9"]]
  basis: googlesql/docs/query-syntax.md#select_except

- name: words-that-are-not-reserved
  sql: |-
    select date, timestamp, offset, user, value, key, top, start, view, sample, format, values, position, week
    from (select 1 date, 2 timestamp, 3 offset, 4 user, 5 value, 6 key, 7 top, 8 start, 9 view, 10 sample, 11 format, 12 values, 13 position, 14 week) output
    where offset = 3 order by offset, date
  rows: [["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14"]]
  basis: googlesql/docs/lexical.md#reserved_keywords

- name: paths-in-backticks
  sql: |-
    create schema `raw-data`;
    create table `raw-data.orders-2024` as select 1 as id;
    select a.id + b.id from `raw-data`.`orders-2024` as a join `raw-data.orders-2024` as b using (id)
  rows: [["2"]]
  basis: googlesql/docs/lexical.md#table_names

- name: wildcard-tables
  sql: |-
    create schema logs;
    create table logs.events_20240101 as select 1 as id;
    create table logs.events_20240102 as select 2 as id;
    create table logs.other as select 3 as id;
    select *, _table_suffix from `logs.events_*` where _TABLE_SUFFIX >= '20240101'
  rows: [["1", "20240101"], ["2", "20240102"]]
  basis: googlesql/docs/query-syntax.md#from_clause

- name: aggregates-with-modifiers
  sql: |-
    select format('%t', array_agg(s order by n desc)),
      format('%t', array_agg(distinct s ignore nulls order by s desc)),
      format('%t', array_agg(s ignore nulls order by n desc limit 2)),
      string_agg(s order by n limit 2),
      any_value(s having min n),
      max_by(n, s),
      count(distinct s),
      approx_count_distinct(s),
      to_json_string(approx_top_count(s, 1)),
      to_json_string(approx_top_sum(s, n, 2)),
      format('%t', approx_quantiles(n, 2)),
      bit_xor(n),
      variance(n)
    from unnest([struct(1 as n, 'a' as s), (2, 'b'), (3, null), (4, 'a')])
  rows: [["[a, NULL, b, a]", "[b, a]", "[a, b]", "a,b", "a", "2", "2", "2", "[{\"value\":\"a\",\"count\":2}]", "[{\"value\":\"a\",\"sum\":5},{\"value\":null,\"sum\":3}]", "[1, 2, 4]", "4", "1.66666666666667"]]
  basis: googlesql/docs/aggregate-function-calls.md googlesql/docs/aggregate_functions.md#array_agg

- name: aggregates-of-no-rows
  sql: |-
    select array_agg(n) is null, string_agg('a'), sum(n), logical_and(n > 0), approx_quantiles(n, 2) is null, approx_count_distinct(n), corr(n, n)
    from unnest(array<int64>[]) as n
  rows: [["true", null, null, null, "true", "0", null]]
  basis: googlesql/docs/aggregate_functions.md

- name: windows
  sql: |-
    select n, last_value(s) over w, last_value(s ignore nulls) over w, percentile_disc(n, 0.5) over (),
      sum(n) over (order by n range between 1 preceding and current row), array_length(array_agg(n) over w), lag(n, 1, 0) over w
    from unnest([struct(1 as n, 'a' as s), (2, null), (4, 'c'), (8, null)]) window w as (order by n)
  rows: [["1", "a", "a", "2", "1", "1", "0"], ["2", null, "a", "2", "3", "2", "1"], ["4", "c", "c", "2", "4", "3", "2"], ["8", null, "c", "2", "8", "4", "4"]]
  basis: googlesql/docs/navigation_functions.md googlesql/docs/window-function-calls.md#def_window_frame

- name: rollup
  sql: |-
    select s, sum(n), grouping(s) from unnest([struct(1 as n, 'a' as s), (2, 'b')]) group by rollup (s)
  rows: [["a", "1", "0"], ["b", "2", "0"], [null, "3", "1"]]
  basis: googlesql/docs/query-syntax.md#group_by_rollup

- name: pipes
  sql: |-
    with sales as (select * from unnest([struct('tea' as item, 2 as n), ('tea', 5), ('jam', 1), ('oat', 9)]))
    from sales as s
    |> extend n * 10 as cents
    |> where s.item != 'oat'
    |> left join (select 'tea' as item, 'drink' as sort) as sorts using (item)
    |> aggregate sum(cents) as cents, count(*) as orders group by item, sorts.sort
    |> set cents = cents + 1
    |> rename item as product
    |> drop orders
    |> order by cents desc
    |> limit 1
    |> union all (select 'none', null, 0)
  rows: [["tea", "drink", "71"], ["none", null, "0"]]
  basis: googlesql/docs/pipe-syntax.md

- name: a-pipe-filters-on-a-window
  sql: |-
    select n from unnest([3, 1, 2]) as n |> as t |> where row_number() over (order by t.n desc) = 1 |> select n + 1
  rows: [["4"]]
  basis: googlesql/docs/pipe-syntax.md#where_pipe_operator

- name: group-by-all-with-qualify
  sql: |-
    select s, sum(n) as total from unnest([struct(1 as n, 'a' as s), (2, 'b'), (3, 'a')]) group by all qualify rank() over (order by total desc) = 1
  rows: [["a", "4"]]
  basis: googlesql/docs/query-syntax.md#group_by_all

- name: a-join-after-with-offset
  sql: |-
    select s, t from unnest(['a', 'b']) as s with offset left join unnest(['x']) as t with offset using (offset)
  rows: [["a", "x"], ["b", null]]
  basis: googlesql/docs/query-syntax.md#unnest_operator

- name: strings-side-by-side
  sql: |-
    select 'a' "b"
  rows: [["ab"]]
  basis: googlesql/docs/lexical.md#string_and_bytes_literals

- name: the-least-of-floats-with-a-nan
  sql: |-
    select is_nan(min(n)), min(if(is_nan(n), null, n)) from unnest([1.5, cast('nan' as float64), 2]) as n
  rows: [["true", "1.5"]]
  basis: googlesql/docs/aggregate_functions.md#min

- name: group-by-subquery-alias
  sql: |-
    with e as (select [1,2] as a union all select [2,1] union all select [5])
    select (select max(x) from unnest(a) x) as m, count(*) as n from e group by m having m > 0
  rows: [["2", "2"], ["5", "1"]]
  basis: googlesql/docs/query-syntax.md#group_by_clause

- name: array-agg-star-except
  sql: |-
    with t as (select 1 id, 'a' s, 1 v union all select 1, 'b', 2)
    select id, array_agg(t order by v desc limit 1)[offset(0)].* except (id) from t group by id
  rows: [["1", "b", "2"]]
  basis: googlesql/docs/query-syntax.md#select_expression_star

- name: nested-unnest
  sql: |-
    with o as (select [struct(1 as id, ['a','b'] as tags), struct(2, ['c'])] as items)
    select i.id, tag from o cross join unnest(items) i cross join unnest(i.tags) tag
  rows: [["1", "a"], ["1", "b"], ["2", "c"]]
  basis: googlesql/docs/arrays.md

- name: pivot-names
  sql: |-
    select _2023, _2024 from (select 2023 y, 1 v union all select 2024, 2) pivot (sum(v) for y in (2023, 2024))
  rows: [["1", "2"]]
  basis: googlesql/docs/query-syntax.md#pivot_operator

- name: order-nulls
  sql: |-
    select s from unnest(['b', null, 'a']) s order by s limit 1
  rows: [[null]]
  basis: googlesql/docs/query-syntax.md#order_by_clause

- name: recursive
  sql: |-
    with recursive t as (select 1 as n, 'a' as p union all select n + 1, concat(p, 'b') from t where n < 3) select * from t
  rows: [["1", "a"], ["2", "ab"], ["3", "abb"]]
  basis: googlesql/docs/recursive-ctes.md

- name: date-string-compare-column
  sql: |-
    select d > s from (select date '2024-01-02' d, '2024-01-01' s)
  fails: true
  basis: googlesql/docs/conversion_rules.md#literal_coercion

- name: safe-cast-agg
  sql: |-
    select safe_cast(max(s) as int64), safe_divide(sum(1), countif(s = 'q')), safe.parse_date('%Y', min(s)) from unnest(['2020', '2021']) s
  rows: [["2021", null, "2020-01-01"]]
  basis: googlesql/docs/functions-reference.md

- name: grouped-expression-inside-another
  sql: |-
    select date_trunc(d, month) m, format_date('%b', date_trunc(d, month)), sum(1) over (order by date_trunc(d, month)) from unnest([date '2024-01-05', '2024-01-06']) d group by date_trunc(d, month)
  rows: [["2024-01-01", "Jan", "1"]]
  basis: googlesql/docs/query-syntax.md#group_by_clause

- name: percentiles-that-respect-nulls
  sql: |-
    select distinct percentile_cont(n, 0.1 respect nulls) over (), percentile_cont(n, 0.5 respect nulls) over (), percentile_cont(n, 0 respect nulls) over (),
      percentile_disc(n, 0.5 respect nulls) over (), cast(percentile_cont(cast(n as numeric), 0.25) over () as string)
    from unnest([4, null, 1, 10]) as n
  rows: [["1", "2.5", null, "1", "2.5"]]
  basis: googlesql/docs/navigation_functions.md#percentile_cont googlesql/docs/navigation_functions.md#percentile_disc

- name: structs-have-no-order
  sql: |-
    select max(struct(1 as n))
  fails: true
  basis: googlesql/docs/data-types.md#orderable_data_types

- name: nan-sorts-first
  sql: |-
    with t as (select * from unnest([1.5, cast('nan' as float64), null, 1.5, -2]) as n)
    select format('%t', array(select distinct n from t order by n)), format('%t', array_agg(n ignore nulls order by n desc)),
      (select max(near) from (select count(*) over (order by n range between 4 preceding and current row) as near from t))
    from t
  rows: [["[NULL, nan, -2.0, 1.5]", "[1.5, 1.5, -2.0, nan]", "3"]]
  basis: googlesql/docs/data-types.md#floating_point_semantics

- name: order-by-a-grouped-float
  sql: |-
    select n / 2 as half, avg(n) as mean from unnest([4, 2, 2]) as n group by half order by mean desc, 1 limit 1
  rows: [["2", "4"]]
  basis: googlesql/docs/query-syntax.md#order_by_clause

- name: distinct-floats-of-each-row-in-order
  sql: |-
    select format('%t', array(select distinct x / 2 as half from unnest(a) as x order by half desc limit 2))
    from unnest([struct([1, 3, 3, 2] as a), struct([8])])
  rows: [["[1.5, 1.0]"], ["[4.0]"]]
  basis: googlesql/docs/array_functions.md#array

- name: order-by-null
  sql: |-
    select row_number() over (order by null), n from (select null as n) order by n
  rows: [["1", null]]
  basis: googlesql/docs/query-syntax.md#order_by_clause

- name: lag-takes-no-negative-offset
  sql: |-
    select lag(n, -1) over (order by n) from unnest([1, 2]) as n
  fails: true
  basis: googlesql/docs/navigation_functions.md#lag

- name: error-raises
  sql: |-
    select if(n > 1, error('too large'), n) from unnest([1, 2]) as n
  fails: true
  basis: googlesql/docs/debugging_functions.md#error

- name: ignore-nulls-after-a-call-in-a-window
  sql: |-
    select n, last_value(nullif(n, 2) ignore nulls) over w as a, last_value(1 + safe.abs(nullif(n, 2)) ignore nulls) over w as b, first_value(if(n = 1, null, n) ignore nulls) over w as c, last_value(nullif(n, 2) respect nulls) over w as d from unnest([1, 2]) as n window w as (order by n)
  rows: [["1", "1", "2", null, "1"], ["2", "1", "2", "2", null]]
  basis: "googlesql/docs/navigation_functions.md#last_value"

- name: ignore-nulls-after-an-aggregate
  sql: |-
    select k, last_value(max(n) ignore nulls) over (order by k) as a, last_value(count(*) ignore nulls) over (order by k) as b from unnest([struct(1 as k, 5 as n), (2, null)]) group by k
  rows: [["1", "5", "1"], ["2", "5", "1"]]
  basis: "googlesql/docs/navigation_functions.md#last_value"

- name: ignore-nulls-after-a-call-in-an-aggregate
  sql: |-
    select array_length(array_agg(if(n > 1, struct(n), null) ignore nulls)) as a, array_length(array_agg(distinct nullif(n, 1) ignore nulls order by nullif(n, 1))) as b from unnest([1, 2]) as n
  rows: [["1", "1"]]
  basis: "googlesql/docs/aggregate_functions.md#array_agg"

- name: respect-nulls-after-a-call
  sql: |-
    select distinct percentile_disc(n, abs(0) respect nulls) over () as v from unnest([1, null]) as n
  rows: [[null]]
  basis: "googlesql/docs/navigation_functions.md#percentile_disc"

- name: model-cohorts
  sql: |-
    with o as (select * from unnest([struct(1 as u, date '2024-01-31' as d), (1, '2024-02-01'), (2, '2024-01-05')])), f as (select *, date_trunc(min(d) over (partition by u), month) as cohort from o) select format_date('%Y-%m', cohort) as c, date_diff(d, cohort, month) as age, count(distinct u) as n, round(safe_divide(count(distinct u), max(count(distinct u)) over (partition by min(cohort))), 2) as r from f group by 1, 2
  rows: [["2024-01", "0", "2", "1"], ["2024-01", "1", "1", "0.5"]]
  basis: "googlesql/docs/date_functions.md#date_diff"

- name: model-attribution
  sql: |-
    with t as (select * from unnest(array<struct<u int64, k int64, ch string>>[(1, 1, null), (1, 2, 'ads'), (1, 3, 'mail'), (2, 1, null)])), g as (select u, array_agg(if(ch is null, null, struct(ch, k)) ignore nulls order by k limit 1)[safe_offset(0)] as f, string_agg(ch, ' > ' order by k) as path from t group by u) select u, f.ch, g.f.k, path from g
  rows: [["1", "ads", "2", "ads > mail"], ["2", null, null, null]]
  basis: "googlesql/docs/aggregate_functions.md#array_agg"
