# Recorded on Apache Spark 4.0.1, in ANSI mode, with the session time zone UTC.

- name: everyday-1
  sql: |-
    select date_format(timestamp '2024-07-04 15:09:00', 'EEE, MMM d yyyy h:mm a') as a, date_format(date '2024-12-30', 'yyyy-MM') as b
  rows: [["Thu, Jul 4 2024 3:09 PM", "2024-12"]]
  basis: recorded

- name: everyday-2
  sql: |-
    select trunc(date '2024-08-17', 'QUARTER') as a, last_day('2023-02-10') as b, next_day('2024-08-17', 'Monday') as c
  rows: [["2024-07-01", "2023-02-28", "2024-08-19"]]
  basis: recorded

- name: everyday-3
  sql: |-
    select cast(9.99 as int) as a, cast(-9.99 as bigint) as b, try_cast('9.99' as int) as c, cast('9.99' as decimal(3, 1)) as d
  rows: [["9", "-9", null, "10.0"]]
  basis: recorded

- name: everyday-4
  sql: |-
    select try_divide(n, d) as a, n div 2 as b, n / 2 as c from values (5, 0) as t(n, d)
  rows: [[null, "2", "2.5"]]
  basis: recorded

- name: everyday-5
  sql: |-
    select p, w from (select 'to be or' as s) lateral view posexplode(split(s, ' ')) e as p, w where p > 0
  rows: [["1", "be"], ["2", "or"]]
  basis: recorded

- name: everyday-6
  sql: |-
    select k, v from (select str_to_map('utm=ads;page=2', ';', '=') as m) lateral view explode(m) as k, v
  rows: [["utm", "ads"], ["page", "2"]]
  basis: recorded

- name: everyday-7
  sql: |-
    select array_join(transform(filter(array(1, 2, 3, 4), x -> x % 2 = 0), x -> x * 10), '|') as v
  rows: [["20|40"]]
  basis: recorded

- name: everyday-8
  sql: |-
    select aggregate(array(2, 3, 4), 1, (p, x) -> p * x) as a, exists(array(1, 5), x -> x > 4) as b
  rows: [["24", "true"]]
  basis: recorded

- name: everyday-9
  sql: |-
    select regexp_extract('order-118-eu', '-(\\d+)-') as a, regexp_extract('none', '(\\d+)', 1) as b, size(regexp_extract_all('a1 b2', '\\d', 0)) as c
  rows: [["118", "", "2"]]
  basis: recorded

- name: everyday-10
  sql: |-
    select split('1.2.3', '.')[0] as a, split('1.2.3', '\\.')[2] as b, size(split('a|b', '[|]')) as c
  rows: [["", "3", "2"]]
  basis: recorded

- name: everyday-11
  sql: |-
    select greatest(1, null, 3) as a, concat_ws('-', 'a', null, 'b') as b, nvl2(null, 'x', 'y') as c, 1 <=> null as d
  rows: [["3", "a-b", "y", "false"]]
  basis: recorded

- name: everyday-12
  sql: |-
    select g, sort_array(collect_list(v))[0] as lo, size(collect_set(v)) as n from values ('a', 2), ('a', null), ('a', 2), ('b', 1) as t(g, v) group by g
  rows: [["a", "2", "1"], ["b", "1", "1"]]
  basis: recorded

- name: everyday-13
  sql: |-
    select id, rank() over (order by v desc) as r from values (1, 5), (2, null), (3, 9) as t(id, v)
  rows: [["3", "1"], ["1", "2"], ["2", "3"]]
  basis: recorded

- name: everyday-14
  sql: |-
    select to_json(named_struct('id', 1, 'tags', array('a'), 'note', null, 'price', 2.50)) as v
  rows: [["{\"id\":1,\"tags\":[\"a\"],\"price\":2.50}"]]
  basis: recorded

- name: everyday-15
  sql: |-
    select * from (select 1 as id, 10 as q1, null as q2, 30 as q3) unpivot (amount for quarter in (q1, q2, q3))
  rows: [["1", "q1", "10"], ["1", "q3", "30"]]
  basis: recorded

- name: everyday-16
  sql: |-
    select id, m, v from (select 1 as id, 10 as a, 20 as b) select_me lateral view stack(2, 'a', a, 'b', b) as m, v
  rows: [["1", "a", "10"], ["1", "b", "20"]]
  basis: recorded

- name: everyday-17
  sql: |-
    select c.id from values (1), (2), (3) as c(id) left anti join values (2) as o(id) on c.id = o.id
  rows: [["1"], ["3"]]
  basis: recorded

- name: everyday-18
  sql: |-
    select unix_timestamp('2024-03-01 10:00', 'yyyy-MM-dd HH:mm') - unix_timestamp('2024-03-01', 'yyyy-MM-dd') as a, to_date(from_unixtime(86400)) as b
  rows: [["36000", "1970-01-02"]]
  basis: recorded

- name: everyday-19
  sql: |-
    select round(2.5) as a, bround(2.5) as b, round(1234.5678, -2) as c, ceil(2.1) as d, cast(round(10 / 3, 2) as string) as e
  rows: [["3", "2", "1200", "3", "3.33"]]
  basis: recorded

- name: everyday-20
  sql: |-
    select avg(p) as a, cast(sum(p) / 3 as string) as b from values (1.10), (2.20), (4.00) as t(p)
  rows: [["2.433333", "2.433333"]]
  basis: recorded

- name: everyday-21
  sql: |-
    select substring_index('www.shop.example.io', '.', -2) as a, locate('o', 'shop.io', 4) as b, instr('abc', 'z') as c, translate('a-b_c', '-_', ' ') as d
  rows: [["example.io", "7", "0", "a bc"]]
  basis: recorded

- name: everyday-22
  sql: |-
    select lpad(cast(42 as string), 6, '0') as a, rpad('abcdef', 3, '*') as b, repeat('=', 3) as c, overlay('4111222233334444' placing '********' from 5) as d
  rows: [["000042", "abc", "===", "4111********4444"]]
  basis: recorded

- name: everyday-23
  sql: |-
    select md5(concat_ws('||', 1, 'a')) as a, sha2('a', 256) as b, base64('a') as c, crc32('a') as d
  rows: [["610af274a922b06e4dd8edfef442beab", "ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb", "YQ==", "3904355907"]]
  basis: recorded

- name: everyday-24
  sql: |-
    select weekofyear(date '2023-01-01') as a, weekday(date '2023-01-01') as b, dayofyear('2023-03-01') as c, extract(quarter from date '2023-11-01') as d
  rows: [["52", "6", "60", "4"]]
  basis: recorded

- name: everyday-25
  sql: |-
    select cast(d2 - d1 as int) as a, cast(t2 - t1 as string) as b from (select date '2024-01-01' as d1, date '2024-03-01' as d2, timestamp '2024-01-01 00:00:00' as t1, timestamp '2024-01-02 03:04:05' as t2)
  rows: [["60", "INTERVAL '1 03:04:05' DAY TO SECOND"]]
  basis: recorded

- name: everyday-26
  sql: |-
    select region, product, sum(n) as n, grouping(product) as g from values ('n', 'tea', 1), ('n', 'jam', 2) as t(region, product, n) group by region, rollup (product)
  rows: [["n", "tea", "1", "0"], ["n", null, "3", "1"], ["n", "jam", "2", "0"]]
  basis: recorded

- name: everyday-27
  sql: |-
    select parse_url(u, 'HOST') as a, parse_url(u, 'QUERY', 'utm_source') as b from values ('https://shop.io/p?utm_source=mail&x=1') as t(u)
  rows: [["shop.io", "mail"]]
  basis: recorded

- name: everyday-28
  sql: |-
    select 1 + 1 as two, two * 3 as six, cast(six as string) || '!' as text
  rows: [["2", "6", "6!"]]
  basis: recorded

- name: everyday-29
  sql: |-
    select z.a, z.b from (select explode(arrays_zip(a, b)) as z from (select array(1, 2) as a, array('x') as b))
  rows: [["1", "x"], ["2", null]]
  basis: recorded

- name: everyday-30
  sql: |-
    select json_tuple(j, 'id', 'geo') as (id, geo) from values ('{"id": 7, "geo": {"c": "NO"} }') as t(j)
  rows: [["7", "{\"c\":\"NO\"}"]]
  basis: recorded

- name: everyday-31
  sql: |-
    select '5' + 1 as a, '2024-01-05' > date '2024-01-01' as b, coalesce(null, '7', 1) + 1 as c
  rows: [["6", "true", "8"]]
  basis: recorded

- name: everyday-fails-1
  sql: |-
    select n / d as v from values (1, 0) as t(n, d)
  fails: true
  basis: recorded

- name: everyday-fails-2
  sql: |-
    select to_date('31/02/2024', 'dd/MM/yyyy') as v
  fails: true
  basis: recorded

- name: models-1
  sql: |-
    with days as (select explode(sequence(to_date('2024-01-30'), to_date('2024-02-02'))) as d), sales as (select * from values (date '2024-01-31', 10.50), (date '2024-02-02', 4.25) as t(d, amount)) select d, date_format(d, 'E') as dow, coalesce(amount, 0) as amount, sum(coalesce(amount, 0)) over (partition by trunc(d, 'MM') order by d) as mtd, round(avg(amount) over (order by d rows between 2 preceding and current row), 2) as smooth from days left join sales using (d)
  rows: [["2024-01-30", "Tue", "0.00", "0.00", null], ["2024-01-31", "Wed", "10.50", "10.50", "10.50"], ["2024-02-01", "Thu", "0.00", "0.00", "10.50"], ["2024-02-02", "Fri", "4.25", "4.25", "7.38"]]
  basis: recorded

- name: models-2
  sql: |-
    with o as (select * from values (1, '2024-01-15'), (1, '2024-03-02'), (2, '2024-01-31'), (2, '2024-02-01'), (3, '2024-02-10') as t(c, day)), f as (select c, to_date(day) as day, min(to_date(day)) over (partition by c) as first_day from o) select date_format(first_day, 'yyyy-MM') as cohort, int(months_between(trunc(day, 'month'), trunc(first_day, 'month'))) as age, count(distinct c) as n, round(100 * count(distinct c) / max(count(distinct c)) over (partition by date_format(first_day, 'yyyy-MM')), 1) as pct from f group by 1, 2
  rows: [["2024-01", "0", "2", "100.0"], ["2024-01", "2", "1", "50.0"], ["2024-01", "1", "1", "50.0"], ["2024-02", "0", "1", "100.0"]]
  basis: recorded

- name: models-3
  sql: |-
    with h as (select * from values (1, 'a', timestamp '2024-01-01 00:00:00'), (1, 'a', timestamp '2024-01-02 00:00:00'), (1, 'b', timestamp '2024-01-03 12:00:00') as t(id, plan, at)), c as (select *, not (plan <=> lag(plan) over w) as changed from h window w as (partition by id order by at)) select id, plan, cast(at as string) as valid_from, cast(coalesce(lead(at) over (partition by id order by at) - interval 1 second, timestamp '9999-12-31') as string) as valid_to, abs(hash(id, plan)) % 10 as bucket from c where changed
  rows: [["1", "a", "2024-01-01 00:00:00", "2024-01-03 11:59:59", "9"], ["1", "b", "2024-01-03 12:00:00", "9999-12-31 00:00:00", "2"]]
  basis: recorded

- name: models-4
  sql: |-
    with e as (select * from values (1, 'view', 3), (1, 'cart', 5), (1, 'home', 1), (2, 'view', 2) as t(u, step, at)) select u, array_join(transform(array_sort(collect_list(struct(at, step))), s -> s.step), ' > ') as path, array_position(transform(sort_array(collect_list(named_struct('at', at, 'step', step))), s -> s.step), 'cart') as cart_at, any(step = 'cart') as has_cart, first(step) filter (where at = 1) as landing from e group by u
  rows: [["1", "home > view > cart", "3", "true", "home"], ["2", "view", "0", "false", null]]
  basis: recorded

- name: models-5
  sql: |-
    with r as (select from_json(j, 'map<string, struct<n: int, ok: boolean>>') as m from values ('{"a": {"n": 1, "ok": true}, "b": {"n": 5} }') as t(j)) select key, value.n, coalesce(value.ok, false) as ok, size(map_filter(m, (k, v) -> v.n > 2)) as big from r, lateral explode(m)
  rows: [["a", "1", "true", "1"], ["b", "5", "false", "1"]]
  basis: recorded

- name: models-6
  sql: |-
    with p as (select * from values ('+47 (22) 55-01', ' Ann  LEE '), (null, 'bo') as t(phone, name)) select concat(left(digits, 2), repeat('*', length(digits) - 4), right(digits, 2)) as masked, element_at(parts, 1) as first_name, try_element_at(parts, 2) as last_name, case when digits rlike '^47' then 'NO' else 'other' end as country from (select regexp_replace(phone, '\\D', '') as digits, split(initcap(trim(name)), ' +') as parts from p)
  rows: [["47****01", "Ann", "Lee", "NO"], [null, "Bo", null, "other"]]
  basis: recorded

- name: models-7
  sql: |-
    with l as (select * from values (1, 3, cast(19.99 as decimal(10, 2)), 0.25), (1, 1, cast(5 as decimal(10, 2)), 0.1), (2, 2, cast(0.33 as decimal(10, 2)), null) as t(o, qty, price, off)) select o, cast(sum(qty * price * (1 - nvl(off, 0))) as decimal(12, 2)) as net, cast(sum(qty * price) / sum(qty) as string) as unit, format_number(sum(qty * price) / sum(sum(qty * price)) over () * 100, 1) as share, percentile(qty, 0.5) as mid, stddev(qty) as spread from l group by o
  rows: [["1", "49.48", "16.242500000", "99.0", "2.0", "1.4142135623730951"], ["2", "0.66", "0.330000000", "1.0", "2.0", null]]
  basis: recorded
