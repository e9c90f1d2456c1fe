# Recorded on PostgreSQL 15, with the locale C.UTF-8 and the time zone UTC.

- name: joining-text-1
  sql: |-
    select
      'a' || null,
      'a' || 1 || true,
      1.50 || 'x',
      'on ' || date '2024-03-04',
      concat('a', null, 1, true, 2.50, 3::float8),
      concat_ws(',', 'a', null, '', false),
      concat_ws(null, 'a', 'b'),
      format('%s has %s%%', 'a', 5),
      format('%I.%I', 'My table', 'user'),
      format('%L, %L, %s|', 'o''k', null, null),
      format('%2$s %1$s %s', 'a', 'b'),
      format('|%5s|%-5s|', 'a', 'b')
  rows: [[null, "a1true", "1.50x", "on 2024-03-04", "a1t2.503", "a,,f", null, "a has 5%", "\"My table\".\"user\"", "'o''k', NULL, |", "b a b", "|    a|b    |"]]
  basis: recorded

- name: joining-text-2
  sql: |-
    select
      quote_ident('plain'),
      quote_literal('a\b'),
      quote_nullable(null),
      E'a\tb\\',
      $$it's$$,
      U&'\00e9'
  rows: [["plain", "E'a\\\\b'", "NULL", "a\tb\\", "it's", "é"]]
  basis: recorded

- name: joining-text-3-fails
  sql: |-
    select 1 || 2
  fails: true
  basis: recorded

- name: joining-text-4-fails
  sql: |-
    select format('%d', 1)
  fails: true
  basis: recorded

- name: parts-of-text-1
  sql: |-
    select
      substring(s from 2 for 3),
      substring(s for 3),
      substring(s from minus for 6),
      substr(s, zero, 3),
      substr(s, minus, 2),
      substr(s, minus),
      left(s, minus),
      right(s, minus),
      overlay(s placing 'XY' from 2),
      overlay(s placing 'XY' from 2 for 4),
      position('h' in s),
      strpos(s, '')
    from (values ('warehouse', -2, 0)) as t(s, minus, zero)
  rows: [["are", "war", "war", "wa", "", "warehouse", "warehou", "rehouse", "wXYehouse", "wXYouse", "5", "1"]]
  basis: recorded

- name: parts-of-text-2
  sql: |-
    select
      split_part('a,b,c', ',', -1),
      split_part('a,b,c', ',', 9),
      split_part(s, '', 1),
      trim(both 'we' from s),
      trim(leading from '  a ') || '|',
      trim(from '  a '),
      trim(E' a\t'),
      rtrim('1.500', '0'),
      lpad(s, 4, '*'),
      lpad('7', 3, '0'),
      rpad('a', 4, 'xy'),
      lpad('a', 4, '')
    from (values ('warehouse', -2, 0)) as t(s, minus, zero)
  rows: [["c", "", "warehouse", "arehous", "a |", "a", "a\t", "1.5", "ware", "007", "axyx", "a"]]
  basis: recorded

- name: parts-of-text-3
  sql: |-
    select
      repeat('ab', minus),
      translate(s, 'eho', 'EH'),
      replace(s, '', 'x'),
      reverse(s),
      starts_with(s, 'ware'),
      s ^@ 'w'
    from (values ('warehouse', -2, 0)) as t(s, minus, zero)
  rows: [["", "warEHusE", "warehouse", "esuoheraw", "true", "true"]]
  basis: recorded

- name: parts-of-text-4-fails
  sql: |-
    select substr(s, 2, minus) from (values ('warehouse', -2, 0)) as t(s, minus, zero)
  fails: true
  basis: recorded

- name: parts-of-text-5-fails
  sql: |-
    select length(123) from (values ('warehouse', -2, 0)) as t(s, minus, zero)
  fails: true
  basis: recorded

- name: parts-of-text-6-fails
  sql: |-
    select left(12345, 2) from (values ('warehouse', -2, 0)) as t(s, minus, zero)
  fails: true
  basis: recorded

- name: letters-and-codes-1
  sql: |-
    select
      upper('straße é'),
      lower('ÉA'),
      initcap('éCOLE de_la 1st x-ray'),
      initcap(''),
      length('héé'),
      octet_length('héé'),
      bit_length('a'),
      ascii('é'),
      chr(233),
      to_hex(-1),
      to_hex(-1::bigint),
      'B' < 'a'
  rows: [["STRAßE É", "éa", "École De_La 1st X-Ray", "", "3", "5", "8", "233", "é", "ffffffff", "ffffffffffffffff", "true"]]
  basis: recorded

- name: letters-and-codes-2
  sql: |-
    select
      'b' collate "C" > 'B',
      md5('a'),
      md5('a')::uuid::text,
      encode(decode('6162', 'hex'), 'escape'),
      encode('\x00ff5c'::bytea, 'escape'),
      convert_from(decode('w6k=', 'base64'), 'UTF8'),
      encode(repeat('a', 60)::bytea, 'base64'),
      get_byte('ab'::bytea, 1),
      length('é'::bytea)
  rows: [["true", "0cc175b9c0f1b6a831c399e269772661", "0cc175b9-c0f1-b6a8-31c3-99e269772661", "ab", "\\000\\377\\\\", "é", "YWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFh\nYWFh", "98", "2"]]
  basis: recorded

- name: like-and-similar-to-1
  sql: |-
    select
      '50%' like '50\%',
      'a_b' like 'a\_b',
      'axb' like 'a\_b',
      'a%' like 'a!%' escape '!',
      'a\b' like 'a\b' escape '',
      'É' ilike 'é',
      'abc' ~~ 'a%',
      'abc' !~~* 'A%',
      'abc' like all (array['a%', '%c']),
      'abc' not like all (array['x%', '%c']),
      'abc' not like any (array['x%', '%c']),
      'abc' not ilike all (array['x%', 'y%'])
  rows: [["true", "true", "false", "true", "true", "true", "true", "false", "true", "false", "true", "true"]]
  basis: recorded

- name: like-and-similar-to-2
  sql: |-
    select
      'abc' like any ('{x%,a%}'),
      'abc' ~ any (array['^x', 'c$']),
      'abc' similar to 'a',
      'abc' similar to '%(b|d)%',
      'a.c' similar to 'a.c',
      'abc' similar to 'a.c',
      'a1' not similar to '[a-z]\d{1,2}'
  rows: [["true", "true", "false", "true", "true", "false", "false"]]
  basis: recorded

- name: like-and-similar-to-3-fails
  sql: |-
    select 123 like '1%'
  fails: true
  basis: recorded

- name: regular-expressions-1
  sql: |-
    select
      regexp_replace('a1b2', '\d', 'x'),
      regexp_replace('a1b2', '\d', 'x', 'g'),
      regexp_replace('ab', '(a)(b)', '\2\1\&'),
      regexp_replace('ab', 'A', '\n', 'i'),
      regexp_replace('hello', 'l*', '-', 'g'),
      regexp_replace('a b', '(\w*)', '<\1>', 'g'),
      regexp_replace('abab', 'a|ab', 'x'),
      regexp_replace('a cat', '\mcat\M', 'dog'),
      regexp_replace('a cat', '\bcat', 'dog'),
      regexp_replace('é-1', '\W', '', 'g'),
      regexp_replace('a1b2c3', '\d', 'x', 1, 2),
      regexp_replace('a1b2c3', '\d', 'x', 3, 0)
  rows: [["axb2", "axbx", "baab", "\\nb", "-h-e--o-", "<a><> <b><>", "xab", "a dog", "a cat", "é1", "a1bxc3", "a1bxcx"]]
  basis: recorded

- name: regular-expressions-2
  sql: |-
    select
      regexp_replace(E'a\nb', '^', '> ', 'gn'),
      E'a\nb' ~ 'a.b',
      'ABC' ~* 'b',
      'ABC' ~ '(?i)b',
      regexp_match('ab', '(a)(x)?')::text,
      regexp_match('ab', 'x')::text,
      regexp_match('ab', 'b')::text,
      regexp_count('a1b22', '\d'),
      regexp_count('a1b22', '\d', 3),
      regexp_instr('a1b22', '\d+', 1, 2),
      regexp_instr('a1b22', '\d+', 1, 2, 1),
      regexp_substr('a1b22', '\d+', 1, 2)
  rows: [["> a\n> b", "true", "true", "true", "{a,NULL}", null, "{b}", "3", "2", "4", "6", "22"]]
  basis: recorded

- name: regular-expressions-3
  sql: |-
    select
      regexp_substr('k=v', '(\w)=(\w)', 1, 1, '', 2),
      regexp_like('Abc', '^a', 'i'),
      regexp_split_to_array('a, b,c', ',\s*')::text,
      regexp_split_to_array('abc', '')::text,
      substring('foobar' from 'o.b'),
      substring('<a><b>' from '<(.*?)>'),
      substring('https://x.io/a' from '^https?://([^/]+)'),
      regexp_split_to_array('a b  c', '\s*')::text
  rows: [["v", "true", "{a,b,c}", "{a,b,c}", "oob", "a", "x.io", "{a,b,c}"]]
  basis: recorded

- name: regular-expressions-4
  sql: |-
    select regexp_replace('a1', p, '#') from (values ('\d')) as t(p)
  rows: [["a#"]]
  basis: recorded

- name: regular-expressions-5-refused
  sql: |-
    select substring('foobar' from '%#"o_b#"%' for '#')
  refused: true
  basis: recorded
