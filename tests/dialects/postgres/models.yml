# Recorded on PostgreSQL 15, with the locale C.UTF-8 and the time zone UTC.

- name: models-1
  sql: |-
    with o as (select * from (values (1, 'a', date '2024-01-05', 1999), (2, 'a', '2024-02-11', 500), (3, 'b', '2024-02-01', 1250)) as t(id, who, d, cents)) select who, min(d) as first, (sum(cents) / 100.0)::numeric(10, 2)::text as total, round(avg(cents), 1) as mean, max(d) - min(d) as span, to_char(sum(cents) / 100.0, 'FM$9,990.00') as label from o group by who
  rows: [["b", "2024-02-01", "12.50", "1250.0", "0", "$12.50"], ["a", "2024-01-05", "24.99", "1249.5", "37", "$24.99"]]
  basis: recorded

- name: models-2
  sql: |-
    with u as (select * from (values (1, timestamp '2024-01-20 10:00'), (1, '2024-03-02 08:00'), (2, '2024-02-29 23:00')) as t(id, at)), c as (select id, date_trunc('month', min(at)) as cohort from u group by id) select cohort::date, (extract(year from age(date_trunc('month', at), cohort)) * 12 + extract(month from age(date_trunc('month', at), cohort)))::int as n, count(distinct id) from u join c using (id) group by 1, 2
  rows: [["2024-01-01", "0", "1"], ["2024-01-01", "2", "1"], ["2024-02-01", "0", "1"]]
  basis: recorded

- name: models-3
  sql: |-
    with d as (select * from (values (date '2024-01-01'), ('2024-01-02'), ('2024-01-05')) as t(d)) select min(d), max(d), count(*) from (select d, d - (row_number() over (order by d))::int as island from d) as s group by island
  rows: [["2024-01-05", "2024-01-05", "1"], ["2024-01-01", "2024-01-02", "2"]]
  basis: recorded

- name: models-4
  sql: |-
    with d as (select * from (values (date '2024-01-01'), ('2024-01-02'), ('2024-01-05')) as t(d)) select d, d - row_number() over (order by d) * interval '1 day' from d
  rows: [["2024-01-01", "2023-12-31 00:00:00"], ["2024-01-02", "2023-12-31 00:00:00"], ["2024-01-05", "2024-01-02 00:00:00"]]
  basis: recorded

- name: models-5
  sql: |-
    with e as (select p::jsonb as p from (values ('{"id": 1, "lines": [{"sku": "a", "qty": 2, "price": "9.99"}, {"sku": "b", "qty": 1, "price": "0.50"}]}')) as t(p)) select (p->>'id')::int, l.value->>'sku', l.ordinality, (l.value->>'qty')::int * (l.value->>'price')::numeric from e, jsonb_array_elements(p->'lines') with ordinality as l
  rows: [["1", "a", "1", "19.98"], ["1", "b", "2", "0.50"]]
  basis: recorded

- name: models-6
  sql: |-
    select url, split_part(split_part(url, '//', 2), '/', 1), nullif(substring(url from '[?&]utm_source=([^&]*)'), ''), regexp_replace(lower(url), '^https?://(www\.)?', '') from (values ('https://WWW.x.io/a?utm_source=mail&b=1'), ('http://y.org')) as t(url)
  rows: [["https://WWW.x.io/a?utm_source=mail&b=1", "WWW.x.io", "mail", "x.io/a?utm_source=mail&b=1"], ["http://y.org", "y.org", null, "y.org"]]
  basis: recorded

- name: models-7
  sql: |-
    select k, string_agg(n::text, '>' order by n) filter (where n > 1), bool_or(n = 2), (array_agg(n order by n desc))[1:2]::text from (values ('a', 1), ('a', 2), ('a', 3), ('b', 1)) as t(k, n) group by k having count(*) >= 1
  rows: [["a", "2>3", "true", "{3,2}"], ["b", null, "false", "{1}"]]
  basis: recorded

- name: models-8
  sql: |-
    select count(*) filter (where extract(isodow from d) < 6) from generate_series('2024-03-01'::date, '2024-03-31'::date, '1 day'::interval) as d
  rows: [["21"]]
  basis: recorded

- name: models-9
  sql: |-
    select n, round(100 * (n - lag(n) over w)::numeric / nullif(lag(n) over w, 0), 1)::text || '%' from (values (1, 80), (2, 90), (3, 0), (4, 5)) as t(m, n) window w as (order by m)
  rows: [["80", null], ["90", "12.5%"], ["0", "-100.0%"], ["5", null]]
  basis: recorded

- name: models-10
  sql: |-
    select ntile(4) over (order by v), round(percent_rank() over (order by v)::numeric, 2), round(cume_dist() over (order by v)::numeric, 2) from (values (5), (7), (7), (9), (null)) as t(v)
  rows: [["1", "0.00", "0.20"], ["1", "0.25", "0.60"], ["2", "0.25", "0.60"], ["3", "0.75", "0.80"], ["4", "1.00", "1.00"]]
  basis: recorded

- name: models-11
  sql: |-
    select to_char(ts at time zone 'UTC' at time zone 'America/Chicago', 'Dy HH12:MI AM'), (ts at time zone 'UTC' at time zone 'America/Chicago')::date from (values (timestamp '2024-03-10 08:30')) as t(ts)
  rows: [["Sun 03:30 AM", "2024-03-10"]]
  basis: recorded

- name: models-12
  sql: |-
    select floor(extract(epoch from b - a) / 86400)::int, date_part('day', b - a) * 24 + date_part('hour', b - a), (b - a)::text, justify_interval(b - a)::text from (values (timestamp '2024-01-01 08:00', timestamp '2024-03-05 06:30')) as t(a, b)
  rows: [["63", "1534.0", "63 days 22:30:00", "2 mons 3 days 22:30:00"]]
  basis: recorded

- name: models-13
  sql: |-
    select coalesce(nullif(trim(s), '')::numeric, 0) * 2, s ~ '^\s*\d+(\.\d+)?$' from (values (' 1.25'), (''), (null)) as t(s)
  rows: [["2.50", "true"], ["0", "false"], ["0", null]]
  basis: recorded

- name: models-14
  sql: |-
    select case when s ~ '^\d+$' then s::int end, case when n <> 0 then 10 / n end from (values ('12', 0), ('x', 4)) as t(s, n)
  rows: [["12", null], [null, "2"]]
  basis: recorded

- name: models-15
  sql: |-
    select s::date from (values ('2024-01-05'), ('n/a')) as t(s) where s ~ '^\d{4}'
  rows: [["2024-01-05"]]
  basis: recorded

- name: models-16
  sql: |-
    select replace(replace(s, '$', ''), ',', '')::numeric(10, 2), s::money::numeric from (values ('$1,200.50')) as t(s)
  rows: [["1200.50", "1200.50"]]
  basis: recorded

- name: models-17
  sql: |-
    select ('x' || substr(md5('user-1'), 1, 8))::bit(32)::int, abs(('x' || substr(md5('user-1'), 1, 16))::bit(64)::bigint) % 100
  rows: [["-690524077", "10"]]
  basis: recorded

- name: models-18
  sql: |-
    select (select count(*) from jsonb_object_keys(j)), (select string_agg(key || '=' || value, '&' order by key) from jsonb_each_text(j)) from (values ('{"b": 2, "a": "x"}'::jsonb), ('{}')) as t(j)
  rows: [["2", "a=x&b=2"], ["0", null]]
  basis: recorded

- name: models-19
  sql: |-
    select id from (values (1, '{"tags": ["a", "b"]}'::jsonb), (2, '{"tags": []}')) as t(id, j) where exists (select 1 from jsonb_array_elements_text(j -> 'tags') as tag where tag like 'b%')
  rows: [["1"]]
  basis: recorded

- name: models-20
  sql: |-
    select t.id, x.k, x.v from (values (1, 10, 20)) as t(id, a, b) cross join lateral (values ('a', t.a), ('b', t.b)) as x(k, v)
  rows: [["1", "a", "10"], ["1", "b", "20"]]
  basis: recorded

- name: models-21
  sql: |-
    select id, unnest(array['a', 'b']) as k, unnest(array[a, b]) as v from (values (1, 10, 20)) as t(id, a, b)
  rows: [["1", "a", "10"], ["1", "b", "20"]]
  basis: recorded

- name: models-22
  sql: |-
    select date_trunc('week', d + 1)::date - 1, (date_trunc('quarter', d) + interval '3 months - 1 day')::date, to_char(d, 'YYYYMMDD')::int, d - extract(dow from d)::int from (values (date '2024-05-19')) as t(d)
  rows: [["2024-05-19", "2024-06-30", "20240519", "2024-05-19"]]
  basis: recorded

- name: models-23
  sql: |-
    select timestamp 'epoch' + n * interval '1 second', to_timestamp(ms / 1000) at time zone 'UTC', to_timestamp(ms / 1000.0) from (values (1700000000, 1700000000123)) as t(n, ms)
  rows: [["2023-11-14 22:13:20", "2023-11-14 22:13:20", "2023-11-14 22:13:20.123+00"]]
  basis: recorded

- name: models-24
  sql: |-
    select sum(x)::text, avg(x)::numeric(6, 3)::text, (sum(x * w) / sum(w))::numeric(6, 2), exp(sum(ln(x)))::numeric(8, 3) from (values (1.50, 2), (2.25, 1)) as t(x, w)
  rows: [["3.75", "1.875", "1.75", "3.375"]]
  basis: recorded

- name: models-25
  sql: |-
    select lpad(n::text, 5, '0') || '-' || upper(left(s, 1)) || right(s, -1), length(s) - length(replace(s, 'a', '')), array_length(string_to_array(s, ' '), 1) from (values (42, 'ana maria')) as t(n, s)
  rows: [["00042-Ana maria", "4", "2"]]
  basis: recorded

- name: models-26
  sql: |-
    select 'ab'::char(4) = 'ab  ', length('ab  '::char(4)), concat('ab'::char(4), '|')
  rows: [["true", "2", "ab  |"]]
  basis: recorded

- name: models-27
  sql: |-
    select percentile_cont(0.5) within group (order by b - a)::text, avg(b - a)::text, extract(epoch from avg(b - a)) / 60 from (values (timestamp '2024-01-01', timestamp '2024-01-02 01:00'), ('2024-01-01', '2024-01-01 00:30')) as t(a, b)
  rows: [["12:45:00", "12:45:00", "765.0000000000000000"]]
  basis: recorded

- name: models-28
  sql: |-
    select d <@ daterange('2024-01-01', '2024-02-01'), tsrange(d, d + 1) && tsrange('2024-01-31 12:00', null) from (values (date '2024-01-31')) as t(d)
  rows: [["true", "true"]]
  basis: recorded

- name: models-29
  sql: |-
    select x, y from (values (1, 2), (2, null)) as t(x, y) order by y desc nulls last, x limit 1
  rows: [["1", "2"]]
  basis: recorded

- name: models-30
  sql: |-
    select count(*) from (values (1), (2)) as t(n) where n::text = any (string_to_array('1,3', ','))
  rows: [["1"]]
  basis: recorded

- name: models-31
  sql: |-
    select a.id, b.id from (values (1, null::text)) as a(id, k) join (values (2, null::text)) as b(id, k) on a.k is not distinct from b.k
  rows: [["1", "2"]]
  basis: recorded

- name: models-32
  sql: |-
    select jsonb_object_agg(k, total order by k)::text from (select k, sum(n) as total from (values ('b', 1), ('a', 2), ('a', 3)) as t(k, n) group by k) as s
  rows: [["{\"a\": 5, \"b\": 1}"]]
  basis: recorded

- name: models-33
  sql: |-
    select make_date(y, m, 1) + interval '1 month' - interval '1 day', to_date(y || '-' || m, 'YYYY-MM'), (y || '-' || m || '-01')::date, to_char(to_date(m::text, 'MM'), 'FMMonth') from (values (2024, 2)) as t(y, m)
  rows: [["2024-02-29 00:00:00", "2024-02-01", "2024-02-01", "February"]]
  basis: recorded

- name: models-34
  sql: |-
    select make_date(extract(year from d)::int, 1, 1), date_part('year', d) || '-Q' || date_part('quarter', d), ceil(extract(day from d) / 7), mod(extract(month from d)::int + 8, 12) + 1 from (values (date '2024-05-19')) as t(d)
  rows: [["2024-01-01", "2024-Q2", "3", "2"]]
  basis: recorded

- name: models-35
  sql: |-
    select 1 as n from (values (1)) as t(n) where true group by () 
  rows: [["1"]]
  basis: recorded

- name: models-36
  sql: |-
    select greatest(a, b) - least(a, b), abs(a - b)::float / greatest(a, b, 1), sign(a - b), a::real / b from (values (3, 8)) as t(a, b)
  rows: [["5", "0.625", "-1.0", "0.375"]]
  basis: recorded

- name: models-37
  sql: |-
    select regexp_replace(s, '[^0-9]+', '', 'g')::bigint, regexp_replace(s, '(\d{3})\D*(\d{4})$', '***-\2'), translate(s, '()- ', '') from (values ('(555) 123-4567')) as t(s)
  rows: [["5551234567", "(555) ***-4567", "5551234567"]]
  basis: recorded

- name: models-38
  sql: |-
    select cast(ts as time) between '09:00' and '17:00', ts::time - time '09:00' > '1 hour', date_trunc('hour', ts) + (extract(minute from ts)::int / 15) * interval '15 min' from (values (timestamp '2024-01-01 10:44:10')) as t(ts)
  rows: [["true", "true", "2024-01-01 10:30:00"]]
  basis: recorded
