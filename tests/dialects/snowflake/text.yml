# Worked out by a model, and not run on Snowflake. `basis` names the main pages for each case.

- name: cutting-and-padding
  sql: |-
    select
      substr('abcdef', 0, 2),
      substr('abcdef', -2),
      substr('abcdef', -9, 4),
      substr('abcdef', 3, -1),
      substring('abcdef', n, n),
      left('abc', -1),
      right('abc', n),
      right(12345, 2),
      lpad(7, 3, '0'),
      lpad('abcd', 2),
      rpad('a', 4, 'xy'),
      lpad('a', null),
      insert('abcdef', 2, 3, 'X'),
      trim('\ta ') = '\ta',
      ltrim('xyaxy', 'yx'),
      trim('--a--', '-')
    from (select 2 as n)
  rows: [["ab", "ef", "", "", "bc", "", "bc", "45", "007", "ab", "axyx", null, "aXef", "true", "axy", "a"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/substr https://docs.snowflake.com/en/sql-reference/functions/lpad"

- name: changing-text
  sql: |-
    select
      concat_ws('-', 'a', 1, true),
      concat_ws('-', 'a', null),
      concat('a', 1.5, '2024-01-02'::date),
      replace('banana', 'an'),
      replace('a', 'a', null),
      translate('abc', 'ab', 'x'),
      initcap('o''neil mc-GEE'),
      initcap('ab cd|ef', '|'),
      initcap(''),
      reverse('añb'),
      reverse(''),
      repeat('ab', 2) || space(1) || '!',
      ascii('A'),
      ascii(''),
      unicode('é'),
      chr(8364),
      len(12.5),
      octet_length('é')
  rows: [["a-1-true", null, "a1.52024-01-02", "ba", null, "xc", "O'neil Mc-Gee", "Ab cd|Ef", "", "bña", "", "abab !", "65", "0", "233", "€", "4", "2"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/concat_ws https://docs.snowflake.com/en/sql-reference/functions/translate https://docs.snowflake.com/en/sql-reference/functions/initcap"

- name: searching
  sql: |-
    select
      'a_' like 'a\\_',
      'a_' like 'a!_' escape '!',
      'a_' like 'a\\_' escape '\\',
      'Cat' ilike any ('d%', 'c%'),
      'cat' like all ('c%', '%x'),
      'cat' not ilike 'C%',
      123 like '1%',
      startswith('abc', 'ab'),
      position('b' in 'abcb'),
      position('b', 'abcb', 3),
      split('a,,b', ','),
      split('ab', ''),
      split('a', null),
      split_part(null, ',', 1),
      split_part('a,b', d, n),
      strtok('a..b@c', '.@', 2),
      strtok('', ''),
      strtok_to_array('a  b'),
      editdistance('café', 'cafe'),
      editdistance('kitten', 'sitting', 2),
      jarowinkler_similarity('MARTHA', 'marhta'),
      soundex('Ashcraft'),
      soundex('Lee')
    from (select ',' as d, 2 as n)
  rows: [["false", "true", "true", "true", "false", "false", "true", "true", "2", "4", "[\"a\",\"\",\"b\"]", "[\"ab\"]", null, null, "b", "b", null, "[\"a\",\"b\"]", "1", "2", "96", "A261", "L000"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/like_any https://docs.snowflake.com/en/sql-reference/functions/strtok"

- name: regular-expressions
  sql: |-
    select
      'abc' rlike 'b',
      'abc' not regexp 'a.*',
      regexp_like('ABC', 'a.c', 'ci'),
      rlike('a\nb', 'a.b', 's'),
      regexp_substr('ab', 'x'),
      regexp_substr('a1 b22 c333', '[0-9]+', 3, 2),
      regexp_substr('k=v', '(\\w)=(\\w)', 1, 1, 'e'),
      regexp_substr('k=v', '(\\w)=(\\w)', 1, 1, 'c', 2),
      regexp_substr('k=v', '=\\w', 1, 1, 'e'),
      regexp_substr('<a><b>', '<.*?>'),
      regexp_substr('a1', p),
      regexp_substr_all('a1 b22', '[[:digit:]]+'),
      regexp_substr_all('a', 'x'),
      regexp_count('a\na', '^a', 1, 'm'),
      regexp_count('abc', ''),
      regexp_instr('a1 b22', '\\d+', 1, 2),
      regexp_instr('a1 b22', '\\d+', 1, 2, 1),
      regexp_instr('abc', 'x'),
      regexp_instr('x k=v', '\\w=(\\w)', 1, 1, 0, 'e'),
      regexp_replace('a1b2c3', '\\d'),
      regexp_replace('a1b2c3', '\\d', '#', 1, 2),
      regexp_replace('a1b2c3', '\\d', '#', 3),
      regexp_replace('ab', '(a)(b)', '\\2\\1'),
      regexp_replace('ab', 'a', '\\.'),
      regexp_replace('ab', 'a', null)
    from (select '\\d' as p)
  rows: [["false", "false", "true", "true", null, "333", "k", "v", "=v", "<a><b>", "1", "[\"1\",\"22\"]", "[]", "2", "0", "5", "7", "0", "5", "abc", "a1b#c3", "a1b#c#", "ba", ".b", null]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions-regexp https://docs.snowflake.com/en/sql-reference/functions/regexp_substr https://docs.snowflake.com/en/sql-reference/functions/regexp_replace"

- name: lookahead-fails
  sql: |-
    select regexp_like('ab', 'a(?=b)')
  fails: true
  basis: "https://docs.snowflake.com/en/sql-reference/functions-regexp"

- name: a-text-that-is-always-null-stays-text
  sql: |-
    create table t as select nullif('', '') || 'a' as s;
    select coalesce(s, 'none') from t
  rows: [["none"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/concat_ws"

- name: too-long-for-its-type-fails
  sql: |-
    select 'abc'::varchar(2)
  fails: true
  basis: "https://docs.snowflake.com/en/sql-reference/data-type-conversion"

- name: encodings
  sql: |-
    select
      md5(1),
      left(sha1('abc'), 8),
      left(sha2('abc', 256), 8),
      hex_encode('hi?'),
      hex_decode_string('6869'),
      try_hex_decode_string('zz'),
      base64_encode('hi'),
      replace(base64_encode('hello world', 8, '+/_'), '\n', ' '),
      base64_decode_string('aGk='),
      to_binary('hi', 'utf-8')::varchar,
      uuid_string('6ba7b810-9dad-11d1-80b4-00c04fd430c8', 'python.org'),
      try_cast('abc' as char(2))
  rows: [["c4ca4238a0b923820dcc509a6f75849b", "a9993e36", "ba7816bf", "68693F", "hi", null, "aGk=", "aGVsbG8g d29ybGQ_", "hi", "6869", "886313e1-3b8a-5372-9b90-0c9aee199e5d", null]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/base64_encode https://docs.snowflake.com/en/sql-reference/functions/try_cast"

- name: addresses
  sql: |-
    select
      u:host::string,
      u:port::string,
      u:path::string,
      u:parameters:q::string,
      u:fragment::string,
      parse_url('https://example.org/'):path::string,
      parse_url('example.org', 1):error::string,
      parse_ip('10.0.1.5/24', 'INET'):ipv4::int,
      parse_ip('10.0.1.5/24', 'INET'):ipv4_range_end::int,
      parse_ip('10.0.1.5', 'inet'):family::int,
      parse_ip('2001:db8::1/32', 'INET'):hex_ipv6::string,
      parse_ip('2001:db8::1/32', 'INET'):hex_ipv6_range_end::string,
      parse_ip('nope', 'INET', 1):error is not null
    from (select parse_url('https://example.org:8080/a/b?q=1&r=2#top') as u)
  rows: [["example.org", "8080", "a/b", "1", "top", "", "scheme not specified", "167772421", "167772671", "4", "20010DB8000000000000000000000001", "20010DB8FFFFFFFFFFFFFFFFFFFFFFFF", "true"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/parse_url https://docs.snowflake.com/en/sql-reference/functions/parse_ip"
