# Worked out by a model, and not run on Snowflake. `basis` names the main pages for each case.

- name: orders-with-lines
  sql: |-
    with o as (select column1 as id, parse_json(column2) as doc from values (1, '{"lines": [{"sku": "a", "qty": 2, "price": 1.10}, {"sku": "b", "qty": 1, "price": 5}]}'), (2, '{"lines": []}'))
    select o.id, count(l.value) as n, sum(l.value:qty::int * l.value:price::number(10, 2)) as total, listagg(l.value:sku::string, '+') within group (order by l.index desc) as skus
    from o, lateral flatten(input => o.doc:lines, outer => true) l group by 1
  rows: [["1", "2", "7.20", "b+a"], ["2", "0", null, ""]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/flatten"

- name: share-of-total
  sql: |-
    select k, round(100.0 * n / sum(n) over (), 2) as pct, n / sum(n) over () * 100 as raw from (values ('a', 1), ('b', 2)) as t(k, n)
  rows: [["a", "33.33", "33.3333"], ["b", "66.67", "66.6667"]]
  basis: "https://docs.snowflake.com/en/sql-reference/operators-arithmetic https://docs.snowflake.com/en/sql-reference/functions/round"

- name: cohort-months
  sql: |-
    with e as (select u, d::date as d from (values (1, '2024-01-31'), (1, '2024-02-01'), (2, '2024-02-10')) as t(u, d))
    select u, to_char(date_trunc('month', min(d) over (partition by u)), 'Mon YYYY') as cohort, datediff('month', min(d) over (partition by u), d) as age from e
  rows: [["1", "Jan 2024", "0"], ["1", "Jan 2024", "1"], ["2", "Feb 2024", "0"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/datediff"

- name: fill-forward
  sql: |-
    select i, coalesce(v, last_value(v) ignore nulls over (order by i rows between unbounded preceding and 1 preceding), 0) as v from (values (1, null), (2, 2.5), (3, null)) as t(i, v)
  rows: [["1", "0.0"], ["2", "2.5"], ["3", "2.5"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions-window-syntax"

- name: local-day
  sql: |-
    select convert_timezone('UTC', 'America/New_York', ts)::date as d, count(*) from (values ('2024-03-10 04:59:00'::timestamp_ntz), ('2024-03-10 05:00:00'::timestamp_ntz)) as t(ts) group by d
  rows: [["2024-03-09", "1"], ["2024-03-10", "1"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/convert_timezone"

- name: grouped-by-a-converted-zone
  sql: |-
    select date_trunc('day', convert_timezone('Asia/Tokyo', ts))::date, count(*) from (values ('2024-01-01 16:00:00 +00:00'::timestamp_tz), ('2024-01-01 10:00:00 -08:00'::timestamp_tz)) as t(ts) group by 1
  rows: [["2024-01-02", "2"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/convert_timezone"

- name: a-surrogate-key
  sql: |-
    select md5(cast(coalesce(cast(id as text), '_null_') || '-' || coalesce(cast(d as text), '_null_') as text)) = md5('1-2024-01-01 00:00:00.000') from (select 1 as id, '2024-01-01'::timestamp as d)
  rows: [["true"]]
  basis: "https://docs.snowflake.com/en/sql-reference/data-type-conversion"

- name: a-date-spine
  sql: |-
    select d, dayname(d), iff(dayofweek(d) in (0, 6), 'weekend', 'weekday') from (select dateadd(day, row_number() over (order by null) - 1, '2024-03-01'::date) as d from table(generator(rowcount => 3))) where d < '2024-03-03'
  rows: [["2024-03-01", "Fri", "weekday"], ["2024-03-02", "Sat", "weekend"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/generator"

- name: utm-parameters
  sql: |-
    select regexp_substr(u, 'utm_source=([^&]*)', 1, 1, 'e'), parse_url(u, 1):parameters:utm_medium::varchar, split_part(split_part(u, '//', 2), '/', 1) from (values ('https://a.io/x?utm_source=&utm_medium=cpc'), ('nope')) as t(u)
  rows: [["", "cpc", "a.io"], [null, null, ""]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/regexp_substr https://docs.snowflake.com/en/sql-reference/functions/parse_url"

- name: money-in-text
  sql: |-
    select try_to_decimal(regexp_replace(s, '[$,]'), 12, 2) from (values ('$1,200.505'), ('n/a'), ('-$3')) as t(s)
  rows: [["1200.51"], [null], ["-3.00"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/to_decimal"

- name: rollup-with-grouping
  sql: |-
    select coalesce(k, 'all'), grouping(k), avg(n) from (values ('a', 1), ('a', 2), ('b', 4)) as t(k, n) group by rollup (k) having count(*) > 1
  rows: [["a", "0", "1.5"], ["all", "1", "2.333333"]]
  basis: "https://docs.snowflake.com/en/sql-reference/constructs/having"

- name: having-prefers-a-grouped-column
  sql: |-
    select upper(k) as k, sum(n) as n from (values ('a', 1), ('b', 2)) as t(k, n) group by k having k = 'a'
  rows: [["A", "1"]]
  basis: "https://docs.snowflake.com/en/sql-reference/constructs/having"

- name: where-prefers-the-column
  sql: |-
    select n * 10 as n from (values (1), (2)) as t(n) where n = 2
  rows: [["20"]]
  basis: "https://docs.snowflake.com/en/sql-reference/constructs/qualify"

- name: an-array-of-objects
  sql: |-
    select to_json(array_agg(object_construct('id', id, 'at', d)) within group (order by id)) from (values (2, null), (1, '2024-01-01'::date)) as t(id, d)
  rows: [["[{\"at\":\"2024-01-01\",\"id\":1},{\"id\":2}]"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/object_construct"

- name: object-agg-then-read
  sql: |-
    select o:a::int + o['b']::int, array_size(object_keys(o)) from (select object_agg(k, v::variant) as o from (values ('a', 1), ('b', 2), ('c', null)) as t(k, v))
  rows: [["3", "2"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/get"

- name: flatten-joined-on-a-value
  sql: |-
    select t.id, d.name from (select 1 as id, [10, 20] as tags) t, lateral flatten(t.tags) f join (values (10, 'x'), (30, 'y')) as d(id, name) on d.id = f.value
  rows: [["1", "x"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/flatten"

- name: flatten-in-exists
  sql: |-
    select id from (select 1 as id, ['a'] as r union all select 2, ['b']) t where exists (select 1 from table(flatten(t.r)) where value = 'b')
  rows: [["2"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/flatten"

- name: flatten-of-a-parsed-column
  sql: |-
    select key, value::string from (select '{"b": 1, "a": {"c": true}}' as s), lateral flatten(input => try_parse_json(lower(trim(s))))
  rows: [["a", "{\"c\":true}"], ["b", "1"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/flatten"

- name: case-on-a-variant
  sql: |-
    select case v:k when 'a' then 1 when 'b' then 2 end, case when v:n >= 10 then 'big' else 'small' end, nvl(v:z::int, -1) from (select parse_json('{"k": "b", "n": 9.5, "z": null}') as v)
  rows: [["2", "small", "-1"]]
  basis: "https://docs.snowflake.com/en/sql-reference/data-type-conversion"

- name: a-join-of-text-and-number
  sql: |-
    select a.id from (values ('01'), ('2')) as a(id) join (values (1)) as b(id) on a.id = b.id
  rows: [["01"]]
  basis: "https://docs.snowflake.com/en/sql-reference/data-type-conversion"

- name: a-union-of-date-and-timestamp
  sql: |-
    select '2024-01-01'::date union select '2024-01-01 00:00:00'::timestamp
  rows: [["2024-01-01 00:00:00"]]
  basis: "https://docs.snowflake.com/en/sql-reference/data-type-conversion"

- name: a-timestamp-between-dates
  sql: |-
    select count(*) from (values ('2024-01-31 10:00'::timestamp), ('2024-01-15 00:00'::timestamp)) as t(ts) where ts between '2024-01-01' and '2024-01-31'
  rows: [["1"]]
  basis: "https://docs.snowflake.com/en/sql-reference/data-type-conversion"

- name: a-sum-of-booleans
  sql: |-
    select sum(b::int), count_if(not b), max(b), sum(iff(b, 1, 0)) / count(*) from (values (true), (false), (false), (null)) as t(b)
  rows: [["1", "2", "true", "0.25"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/count_if"

- name: iso-weeks
  sql: |-
    select yearofweekiso(d) || '-W' || lpad(weekiso(d), 2, '0'), date_trunc('week', d), weekofyear(d) from (select '2021-01-03'::date as d)
  rows: [["2020-W53", "2020-12-28", "53"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions-date-time"

- name: age-in-years
  sql: |-
    select datediff(year, b, d) - iff(dateadd(year, datediff(year, b, d), b) > d, 1, 0), floor(months_between(d, b) / 12), floor(datediff(day, b, d) / 365.25) from (select '2000-06-15'::date as b, '2024-06-14'::date as d)
  rows: [["23", "23", "23"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/datediff"

- name: epoch-milliseconds
  sql: |-
    select to_timestamp(ms / 1000), to_timestamp(ms::varchar), dateadd(millisecond, ms, '1970-01-01'), to_date(to_timestamp(ms, 3)) from (select 1709287200500 as ms)
  rows: [["2024-03-01 10:00:00.5", "2024-03-01 10:00:00.5", "2024-03-01 10:00:00.5", "2024-03-01"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/to_timestamp"

- name: a-duration-as-text
  sql: |-
    select to_char(to_time('00:00:00') + interval '90 minutes', 'HH24:MI'), to_char(time_from_parts(0, 0, 3725)), floor(3725 / 60) || 'm'
  rows: [["01:30", "01:02:05", "62m"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/to_char"

- name: buckets-by-median
  sql: |-
    select iff(n > median(n) over (), 'high', 'low'), percentile_cont(0.9) within group (order by n) over () from (values (1), (2), (10), (11)) as t(n)
  rows: [["low", "10.7"], ["low", "10.7"], ["high", "10.7"], ["high", "10.7"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/median"

- name: distinct-after-qualify
  sql: |-
    select distinct k from (values ('a', 1), ('a', 1), ('b', null)) as t(k, n) qualify rank() over (order by n) = 1
  rows: [["a"]]
  basis: "https://docs.snowflake.com/en/sql-reference/constructs/qualify"

- name: a-recursive-path
  sql: |-
    with e as (select * from values (1, null, 'a'), (2, 1, 'b') as v(id, boss, name)),
    tree as (select id, [name] as path, 0 as depth from e where boss is null union all select e.id, array_append(tree.path, e.name), depth + 1 from e join tree on e.boss = tree.id)
    select array_to_string(path, '>'), depth from tree
  rows: [["a", "0"], ["a>b", "1"]]
  basis: "https://docs.snowflake.com/en/sql-reference/constructs/connect-by"

- name: unpivot-then-pivot
  sql: |-
    with w as (select 1 as id, 1.5 as a, 2.5 as b), l as (select * from w unpivot (v for k in (a, b)))
    select id, "'A'" + "'B'" from l pivot (max(v) for k in ('A', 'B'))
  rows: [["1", "4.0"]]
  basis: "https://docs.snowflake.com/en/sql-reference/constructs/unpivot https://docs.snowflake.com/en/sql-reference/constructs/pivot"

- name: a-scalar-subquery-in-a-date
  sql: |-
    with t as (select '2024-03-05' as s) select count(*) from t where s::date >= dateadd(day, -3, (select max(to_date(s)) from t))
  rows: [["1"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/dateadd"

- name: a-subquery-in-a-try
  sql: |-
    select try_to_number((select max(s) from (values ('12'), ('7')) as t(s))), to_date((select '2024-03-05'), 'YYYY-MM-DD')
  rows: [["7", "2024-03-05"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/to_decimal"

- name: guarded-casts
  sql: |-
    select iff(s rlike '\\d{4}-.*', s::date, null), case when n <> 0 then 1 / n end, iff(is_integer(v), v::int, null) from (values ('soon', 0), ('2024-01-02', 4)) as t(s, n), (select parse_json('"x"') as v)
  rows: [[null, null, null], ["2024-01-02", "0.25", null]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/to_date"

- name: a-guarded-constant
  sql: |-
    select case when s is null then 'none'::date else s::date end, coalesce(s::date, to_date('')) from (select '2024-01-02' as s)
  rows: [["2024-01-02", "2024-01-02"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/to_date"
