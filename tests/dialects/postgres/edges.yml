# Recorded on PostgreSQL 15, with the locale C.UTF-8 and the time zone UTC.

- name: hashes-money-and-ranges-1
  sql: |-
    select
      'xff'::bit(8)::int,
      'xffffffff'::bit(32)::int,
      'xffffffff'::bit(32)::bigint,
      ('x' || md5('a'))::bit(64)::bigint,
      '($1,200.505)'::money::numeric::text,
      5 <@ int4range(1, 5),
      int4range(1, 5, '[]') @> 5,
      daterange(null, '2024-01-01') @> date '1999-01-01',
      numrange(1.5, 2) @> null::numeric,
      int4range(1, 1) && int4range(0, 5),
      int4range(1, 3) && int4range(3, 5),
      int4range(1, 3, '[]') && int4range(3, null)
  rows: [["255", "-1", "4294967295", "919145239626757800", "-1200.51", "false", "true", "true", null, "false", "false", "true"]]
  basis: recorded

- name: hashes-money-and-ranges-2-fails
  sql: |-
    select int4range(3, 1) @> 2
  fails: true
  basis: recorded

- name: fixed-width-text-1
  sql: |-
    select
      c = 'ab ',
      c::text = 'ab ',
      c like 'ab',
      c::text like 'ab',
      octet_length(c),
      format('%s|', c),
      concat(c::text, '|'),
      upper(c) || '|'
    from (select 'ab'::char(4) as c) as t
  rows: [["true", "false", "false", "true", "4", "ab  |", "ab|", "AB|"]]
  basis: recorded

- name: nulls-without-a-type-1
  sql: |-
    select
      null + 1,
      null::int + null,
      null / 2.0,
      null || null,
      1 = null,
      round(null, 2),
      abs(null),
      length(null),
      date_trunc('day', null::date),
      extract(year from null::date),
      greatest(null, null),
      coalesce(null, null)
  rows: [[null, null, null, null, null, null, null, null, null, null, null, null]]
  basis: recorded

- name: nulls-without-a-type-2
  sql: |-
    select
      array[null, 1]::text,
      (array[]::text[] || 'a'::text)::text,
      concat(null),
      to_char(null::timestamp, 'YYYY'),
      cast(null as numeric) + 1.5,
      cast(null as jsonb) ->> 'a',
      cast(null as interval)::text,
      null::text[] @> array['a'],
      substring(null::text from 1 for 2),
      regexp_replace(null, 'a', 'b'),
      split_part(null, ',', 1),
      nullif(null, 1)
  rows: [["{NULL,1}", "{a}", "", null, null, null, null, null, null, null, null, null]]
  basis: recorded

- name: nulls-without-a-type-3
  sql: |-
    select
      null like 'a',
      1 in (null),
      date '2024-01-01' - null,
      jsonb_build_object('a', null)::text,
      string_to_array(null, ',')::text,
      lpad(null, 2, '0'),
      case when true then null end is null,
      null::int / 0,
      array['a'] = array[null],
      array[null]::int[]::text,
      json_array_element_text('[1, "a"]', 1),
      encode(repeat('a', 55)::bytea, 'base64')
  rows: [[null, null, null, "{\"a\": null}", null, null, "true", null, "false", "{NULL}", "a", "YWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYQ=="]]
  basis: recorded

- name: nulls-without-a-type-4
  sql: |-
    create temp table t as select cast(null as text) || s as v from (values ('a')) as u(s); select coalesce(v, 'none') from t
  rows: [["none"]]
  basis: recorded

- name: spellings-1
  sql: |-
    select
      cast(1 as double precision) / 2,
      cast('a' as character varying(5)),
      cast('2024-01-05' as timestamp without time zone),
      cast('2024-01-05 10:00:00.6' as timestamp(0) with time zone),
      pg_catalog.lower('A'),
      '1'::"numeric",
      1::decimal(5, 2)::text,
      '{1}'::int array = array[1],
      cast('{a}' as varchar(5)[])::text,
      timestamp '2024-01-05' + interval '1' month,
      timestamp '2024-01-05' + '1 hour 30 minutes'::interval * 2,
      date '2024-01-05' + integer '7'
  rows: [["0.5", "a", "2024-01-05 00:00:00", "2024-01-05 10:00:01+00", "a", "1", "1.00", "true", "{a}", "2024-02-05 00:00:00", "2024-01-05 03:00:00", "2024-01-12"]]
  basis: recorded

- name: spellings-2
  sql: |-
    select
      interval '1 DAY'::text,
      interval '1day'::text,
      interval '1 month' + date '2024-01-31',
      extract(YEAR from timestamp '2024-01-05'),
      extract('year' from timestamp '2024-01-05'),
      extract(years from interval '2 years'),
      extract(epoch from '1 hour'::interval),
      date_part('dow', '2024-01-05'::date),
      current_date - interval '1 day' < now(),
      substring('abcdef', 2),
      substring('abcdef', '[c-d]+'),
      substr('abcdef', 2::bigint::int, 2)
  rows: [["1 day", "1 day", "2024-02-29 00:00:00", "2024", "2024", "2", "3600.000000", "5.0", "true", "bcdef", "cd", "bc"]]
  basis: recorded

- name: spellings-3
  sql: |-
    select
      char_length('a'),
      trim('x' from 'xax'),
      1 != 2,
      not true is null,
      true and null,
      1 + 2 * 3 % 4,
      'a' || 1 + 2,
      - 1 :: int,
      5 / 2 :: float,
      .5 + 1.,
      1e-2::text,
      ceiling(1.2)
  rows: [["1", "a", "true", "true", null, "3", "a3", "-1", "2.5", "1.5", "0.01", "2"]]
  basis: recorded

- name: spellings-4
  sql: |-
    select
      text(5),
      int4('5') + float8(1) / 2,
      "left"('abc', 1),
      timestamptz '2024-01-05' = date '2024-01-05',
      (array[1, 2])[1] + (array['1'])[1]::int,
      '12:00'::time + '1 hour',
      bool 't',
      true > false,
      levenshtein is null from (select 1 as levenshtein) as t
  rows: [["5", "5.5", "a", "true", "2", "13:00:00", "true", "true", "false"]]
  basis: recorded

- name: spellings-5-refused
  sql: |-
    select 1::pg_catalog.int4
  refused: true
  basis: recorded

- name: spellings-6-refused
  sql: |-
    select trim(both from ' a ', ' ')
  refused: true
  basis: recorded

- name: spellings-7-refused
  sql: |-
    select concat_ws(',', variadic array['a', 'b'])
  refused: true
  basis: recorded

- name: spellings-8-refused
  sql: |-
    select '1 day'::interval day
  refused: true
  basis: recorded

- name: columns-in-odd-places-1-refused
  sql: |-
    select to_char(d, f) from (values (date '2024-01-05', 'YYYY')) as t(d, f)
  refused: true
  basis: recorded

- name: columns-in-odd-places-2-refused
  sql: |-
    select date_part(p, d) from (values (date '2024-01-05', 'year'), ('2024-01-05', 'dow')) as t(d, p)
  refused: true
  basis: recorded

- name: columns-in-odd-places-3-refused
  sql: |-
    select s like p, s ~ p, s similar to p from (values ('a%', 'a\%')) as t(s, p)
  refused: true
  basis: recorded

- name: columns-in-odd-places-4
  sql: |-
    select s like p, s ~ p, regexp_replace(s, p, r, 'g') from (values ('a%', 'a\%', '<\&\n>')) as t(s, p, r)
  rows: [["true", "true", "<a%\\n>"]]
  basis: recorded

- name: columns-in-odd-places-5
  sql: |-
    select round(avg(n), 2)::text, to_char(avg(n), '990.0'), avg(n)::int, avg(n)::float8::text, max(d)::text::date, initcap(min(s)), jsonb_build_object('n', sum(n))::text from (values (1, date '2024-01-05', 'a b'), (2, null, null)) as t(n, d, s)
  rows: [["1.50", "   1.5", "2", "1.5", "2024-01-05", "A B", "{\"n\": 3}"]]
  basis: recorded

- name: columns-in-odd-places-6
  sql: |-
    select (select max(n) from (values (2)) as u(n)) / n::numeric, (select '2024-01-05'::text)::date, to_char((select 1.5), '9.9'), array_remove(array[1, 2], (select 1))::text from (values (3)) as t(n)
  rows: [["0.66666666666666666667", "2024-01-05", " 1.5", "{2}"]]
  basis: recorded

- name: columns-in-odd-places-7
  sql: |-
    select n, (select x.n / t.n::numeric from (values (1)) as x(n)) from (values (3)) as t(n)
  rows: [["3", "0.33333333333333333333"]]
  basis: recorded

- name: columns-in-odd-places-8
  sql: |-
    select s::date, count(*) from (values ('2024-01-05'), ('1/5/2024')) as t(s) group by s::date order by s::date
  rows: [["2024-01-05", "2"]]
  basis: recorded

- name: columns-in-odd-places-9
  sql: |-
    select j ->> 'a', count(*) from (values ('{"a": 1}'::jsonb), ('{"a": 1}')) as t(j) group by j ->> 'a' having j ->> 'a' = '1'
  rows: [["1", "2"]]
  basis: recorded

- name: columns-in-odd-places-10
  sql: |-
    select j, count(*) from (values ('{"a": 1, "b": 2}'::jsonb), ('{"b":2,"a":1}')) as t(j) group by 1
  rows: [["{\"a\": 1, \"b\": 2}", "2"]]
  basis: recorded

- name: columns-in-odd-places-11
  sql: |-
    select (s::jsonb -> 'a' ->> 'b')::numeric / 3 > 0, max(s) from (values ('{"a": {"b": 1}}')) as t(s) group by s
  rows: [["true", "{\"a\": {\"b\": 1}}"]]
  basis: recorded

- name: columns-in-odd-places-12
  sql: |-
    select k, k || '/' || to_char(sum(n) / count(*)::numeric, 'FM0.00'), array_to_string(array_agg(n), k), array_remove(array_agg(n), max(n))::text, max(n) = any (array_agg(n)) from (values ('a', 1), ('a', 2)) as t(k, n) group by k
  rows: [["a", "a/1.50", "1a2", "{1}", "true"]]
  basis: recorded

- name: columns-in-odd-places-13
  sql: |-
    select a.s from (values ('2024-01-05')) as a(s) left join (values (date '2024-01-05', 2)) as b(d, n) on a.s::date = b.d and 4 / b.n = 2
  rows: [["2024-01-05"]]
  basis: recorded

- name: columns-in-odd-places-14
  sql: |-
    select id, n from (values (1, array[1, 2])) as a(id, l) left join (values (2), (3)) as b(n) on b.n = any (a.l)
  rows: [["1", "2"]]
  basis: recorded

- name: columns-in-odd-places-15
  sql: |-
    select n from (values (1), (2)) as t(n) where n = any (select unnest(array[2]))
  rows: [["2"]]
  basis: recorded

- name: columns-in-odd-places-16
  sql: |-
    select n from (values (1), (2)) as t(n) where n = any (array(select 2))
  rows: [["2"]]
  basis: recorded

- name: columns-in-odd-places-17
  sql: |-
    select n from (values (1), (2)) as t(n) where n in (values (2), (3))
  rows: [["2"]]
  basis: recorded

- name: columns-in-odd-places-18
  sql: |-
    select sum(n) over (order by n) / sum(n) over ()::numeric, lag(d) over (order by n) - d, coalesce(lag(n / 3.0, 1, 0) over (order by n), 0) from (values (1, date '2024-01-05'), (2, '2024-01-01')) as t(n, d)
  rows: [["0.33333333333333333333", null, "0"], ["1.00000000000000000000", "4", "0.33333333333333333333"]]
  basis: recorded

- name: columns-in-odd-places-19
  sql: |-
    select avg(i) over (order by n)::text, sum(i) over ()::text, jsonb_agg(n) over (order by n)::text from (values (1, interval '1 day'), (2, '2 hours')) as t(n, i)
  rows: [["1 day", "1 day 02:00:00", "[1]"], ["13:00:00", "1 day 02:00:00", "[1, 2]"]]
  basis: recorded

- name: columns-in-odd-places-20
  sql: |-
    select count(t.*), count(u.*), count(u) from (values (1), (2)) as t(n) left join (values (1)) as u(n) on u.n = t.n
  rows: [["2", "1", "1"]]
  basis: recorded

- name: columns-in-odd-places-21
  sql: |-
    select u is null from (values (1), (2)) as t(n) left join (values (1)) as u(n) on u.n = t.n
  rows: [["false"], ["true"]]
  basis: recorded

- name: columns-in-odd-places-22
  sql: |-
    select to_jsonb(u)::text from (values (1), (2)) as t(n) left join (values (1)) as u(n) on u.n = t.n
  rows: [["{\"n\": 1}"], [null]]
  basis: recorded

- name: columns-in-odd-places-23
  sql: |-
    select md5(t::text), md5(row(a, b)::text) from (values (1, 'x y')) as t(a, b)
  rows: [["4ccb3a056f942e0b72152dc5a53faae0", "4ccb3a056f942e0b72152dc5a53faae0"]]
  basis: recorded

- name: columns-in-odd-places-24
  sql: |-
    select s from (values ('b'), ('B'), ('a'), ('_')) as t(s) order by s limit 2
  rows: [["B"], ["_"]]
  basis: recorded

- name: columns-in-odd-places-25
  sql: |-
    select 1 from (values (1)) as t(n) where exists (select from (values (1)) as u(n) where u.n = t.n)
  rows: [["1"]]
  basis: recorded

- name: columns-in-odd-places-26
  sql: |-
    select n from (values (1)) as t(n) for update
  rows: [["1"]]
  basis: recorded

- name: columns-in-odd-places-27
  sql: |-
    select k from (values ('1/5/2024', 1.5::float8, 2)) as t(k, f, n) group by k, f having max(k)::date = to_date(k, 'MM/DD/YYYY') and f::text = '1.5' and avg(n) / sum(f)::numeric > 1
  rows: [["1/5/2024"]]
  basis: recorded

- name: tables-1
  sql: |-
    create temp table t (id serial primary key, amount numeric, code char(3), name varchar(3), doc jsonb, tags text[], at timestamptz default now()); insert into t (amount, code, name, doc, tags) values (1.005, 'a', 'abc', '{"b":1,"a":2}', '{x,y}'), (10, 'b', 'a', '[]', array['z']); select id, amount / 3, code = 'a', doc, tags[1] from t
  rows: [["1", "0.33500000000000000000", "true", "{\"a\": 2, \"b\": 1}", "x"], ["2", "3.3333333333333333", "false", "[]", "z"]]
  basis: recorded

- name: tables-2
  sql: |-
    create temp table t (n int, d numeric(5, 1), s text); insert into t values (1.5, 1.25, 5), ('2', '3', true); select * from t
  rows: [["2", "1.3", "5"], ["2", "3.0", "true"]]
  basis: recorded

- name: tables-3
  sql: |-
    create temp table t as select 1 / 3.0 as third, coalesce(1.50, 0) as mixed; create index on t (third); analyze t; select round(third * 3, 2)::text, mixed * 2 from t
  rows: [["1.00", "3.00"]]
  basis: recorded
