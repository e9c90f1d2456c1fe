# Recorded on Apache Spark 4.0.1, in ANSI mode, with the session time zone UTC.

- name: parts-of-text
  sql: |-
    select
      substring('warehouse', 5),
      substr('warehouse', -3),
      substring('warehouse', -12, 5),
      substring('warehouse', 3, -1),
      substring('warehouse', 20),
      substring('warehouse' from 2 for 3),
      substring('héllo', 2, 2),
      substring('abc', null),
      left('abc', 2),
      right('abc', 2),
      right('abc', -1),
      right('abc', 9),
      substring_index('a.b.c', '.', 2),
      substring_index('a.b.c', '.', -1),
      substring_index('a.b.c', '.', 0),
      substring_index('a.b.c', '.', 9),
      substring_index('a.b.c', '', 1),
      split_part('a,b,c', ',', -1),
      split_part('a,b,c', ',', 4),
      split_part('a,b,c', '', 1),
      overlay('warehouse' placing '_' from 5),
      overlay('warehouse' placing 'XX' from 2 for 0),
      overlay('warehouse', 'XX', 2, 5),
      elt(2, 'a', 'b')
  rows: [["house", "use", "wa", "", "", "are", "él", null, "ab", "bc", "", "abc", "a.b", "c", "", "a.b.c", "", "c", "", "a,b,c", "ware_ouse", "wXXarehouse", "wXXuse", "b"]]
  basis: recorded

- name: parts-of-text-fails-1
  sql: |-
    select split_part('a,b,c', ',', 0)
  fails: true
  basis: recorded

- name: parts-of-text-fails-2
  sql: |-
    select elt(3, 'a', 'b')
  fails: true
  basis: recorded

- name: searching-text
  sql: |-
    select
      instr('banana', 'na'),
      instr('banana', ''),
      locate('na', 'banana', 4),
      locate('na', 'banana', 0),
      locate('', 'banana', 3),
      locate('x', 'banana'),
      locate('a', 'banana', null),
      position('na' in 'banana'),
      position('na', 'banana', 4),
      find_in_set('b', 'a,b,c'),
      find_in_set('a,b', 'a,b,c'),
      find_in_set('z', 'a,b,c'),
      contains('abc', 'b'),
      startswith('abc', ''),
      endswith('abc', null),
      'abc' like 'a_c',
      'a%c' like 'a\%c',
      'a_c' like 'a/_c' escape '/',
      'a\\c' like 'a\\\\c',
      'ABC' ilike 'a%',
      'abc' not like all ('a%', '%z'),
      'abc' ilike any ('A%', 'z'),
      like('abc', 'a%'),
      12 like '1%'
  rows: [["3", "1", "5", "0", "1", "0", "0", "3", "5", "2", "0", "0", "true", "true", null, "true", "true", "true", "true", "true", "false", "true", "true", "true"]]
  basis: recorded

- name: searching-text-fails-1
  sql: |-
    select 'abc' like 'a\\bc'
  fails: true
  basis: recorded

- name: changing-text
  sql: |-
    select
      concat('a', 1, 2.50),
      concat(),
      concat_ws('-', 'a', null, 'b'),
      concat_ws(null, 'a', 'b'),
      concat_ws('-', array('a', null), 'b', 3),
      concat_ws('-'),
      concat_ws('-', null),
      upper('straße'),
      lcase('ÀB'),
      initcap('  hello  wORLD\tx'),
      initcap('o\'neil 3rd'),
      trim('  a  '),
      length(trim('\ta\n')),
      length(trim('\u00a0a')),
      trim('xy', 'xyaxy'),
      trim(both 'x' from 'xax'),
      trim(leading from '  a '),
      trim(trailing 'x' from 'xax'),
      ltrim('x', 'xxa'),
      rtrim('x', 'axx'),
      btrim('xax', 'x'),
      lpad('7', 3, '0'),
      lpad('hello', 2, '0'),
      lpad('a', 3),
      lpad('a', 3, ''),
      rpad('a', 4, 'xy'),
      rpad('a', -1, 'x'),
      lpad(7, 3, 0),
      repeat('ab', 2),
      repeat('ab', -1),
      space(2),
      reverse('héllo'),
      replace('banana', 'an'),
      replace('banana', '', 'x'),
      replace('banana', 'a', null),
      translate('banana', 'abn', 'AB'),
      translate('aa', 'aa', 'xy'),
      mask('AbC-12 é'),
      mask('AbC-12', 'Q', null, 'd', '*')
  rows: [["a12.50", "", "a-b", null, "a-b-3", "", "", "STRASSE", "àb", "  Hello  World\tx", "O'neil 3rd", "a", "3", "2", "a", "a", "a ", "xa", "a", "a", "a", "007", "he", "  a", "a", "axyx", "", "007", "abab", "", "  ", "olléh", "ba", "banana", null, "BAAA", "xx", "XxX-nn x", "QbQ*dd"]]
  basis: recorded

- name: measuring-text
  sql: |-
    select
      length('héllo '),
      len(''),
      char_length(null),
      octet_length('héllo'),
      bit_length('é'),
      ascii(''),
      ascii('é'),
      chr(65),
      char(321),
      chr(-1),
      levenshtein('kitten', 'sitting'),
      levenshtein('é', 'e'),
      levenshtein('kitten', 'sitting', 2),
      soundex('Robert'),
      soundex('Ashcraft'),
      soundex('Tymczak'),
      soundex('Pfister'),
      soundex(''),
      soundex('1a'),
      luhn_check('79927398713'),
      luhn_check('79927398714'),
      luhn_check('x')
  rows: [["6", "0", null, "6", "16", "0", "233", "A", "A", "", "3", "1", "-1", "R163", "A261", "T522", "P236", "", "1a", "true", "false", "false"]]
  basis: recorded

- name: regular-expressions
  sql: |-
    select
      regexp_extract('ab12cd34', '([a-z]+)(\\d+)', 2),
      regexp_extract('ab12', '\\d+', 0),
      regexp_extract('ab', '(\\d+)'),
      regexp_extract('ab', '(a)(x)?', 2),
      regexp_extract(null, '(a)'),
      regexp_extract('ab', '(?<first>a)b'),
      cast(regexp_extract_all('a1b22', '(\\d+)') as string),
      cast(regexp_extract_all('a1b', '([a-z])(\\d)?', 2) as string),
      cast(regexp_extract_all('ab', '\\d', 0) as string),
      regexp_replace('a1b22', '\\d', '#'),
      regexp_replace('a1b22', '\\d', '#', 3),
      regexp_replace('a.b', '\\.', '\\$'),
      regexp_replace('ab', '(a)', '$0$1\\\\'),
      regexp_replace('ab', '(a)', '\\1'),
      regexp_replace('abc', '', '-'),
      regexp_replace('a  b', '\\s+', ' '),
      regexp_replace('a-b!', '\\p{Punct}', ''),
      regexp_replace('aé1', '[^\\p{Alpha}]', ''),
      regexp_replace('aé1', '\\p{L}', ''),
      regexp_replace('a:b', '[[:alpha:]]', ''),
      regexp_replace('ab', 'a', null),
      regexp_substr('a12', '\\d+'),
      regexp_substr('a', '\\d+'),
      regexp_count('a1b22', '\\d'),
      regexp_instr('ab12', '\\d'),
      regexp_instr('ab', '\\d'),
      'abc' regexp 'B',
      'abc' not rlike '^b',
      'a\nb' rlike 'a.b',
      'ab\n' rlike 'b$',
      rlike('a.c', '\\Q.\\E'),
      'a1' rlike '\d',
      cast(split('a1b22c', '\\d+') as string),
      cast(split('a,b,,', ',') as string),
      cast(split('a,b,c', ',', 2) as string),
      cast(split('a1b22c3d', '\\d+', 3) as string),
      cast(split('abc', '') as string),
      cast(split('a.b', '.') as string),
      cast(split('a|b', '\\|') as string),
      cast(split('a|b', '|') as string),
      cast(split('', ',') as string),
      cast(split(',a', ',') as string),
      cast(split(null, ',') as string)
  rows: [["12", "12", "", "", null, "a", "[1, 22]", "[1, ]", "[]", "a#b##", "a1b##", "a$b", "aa\\b", "1b", "-a-b-c-", "a b", "ab", "a", "1", "b", null, "12", null, "3", "3", "0", "false", "true", "false", "true", "true", "false", "[a, b, c]", "[a, b, , ]", "[a, b,c]", "[a, b, c3d]", "[a, b, c]", "[, , , ]", "[a, b]", "[a, |, b, ]", "[]", "[, a]", null]]
  basis: recorded

- name: regular-expressions-fails-1
  sql: |-
    select regexp_extract('ab12', '\\d+')
  fails: true
  basis: recorded

- name: regular-expressions-fails-2
  sql: |-
    select regexp_extract('ab', '(a)', 3)
  fails: true
  basis: recorded

- name: regular-expressions-fails-3
  sql: |-
    select 'a' rlike '('
  fails: true
  basis: recorded

- name: regular-expressions-refused-1
  sql: |-
    select regexp_replace('abc', 'b*', '-')
  refused: true
  basis: recorded

- name: formats-of-numbers
  sql: |-
    select
      format_number(1234.5, 0),
      format_number(1235.5, 0),
      format_number(-0.125d, 2),
      format_number(1234567, 2),
      format_number(0.5, 3),
      format_number(1, -1),
      format_number(1234.567, '#,###.##'),
      format_number(0.5, '0.00'),
      format_string('%5s|%-5s|%.2f|%,d|%x|%%', 'a', 'b', 1.005d, 1234567, 255),
      format_string('%s %s %s', 1.5d, null, true),
      format_string('%2$s %1$s', 'a', 'b'),
      format_string('%08.3f|%+d', 3.14159d, 5),
      to_char(1234.5, '9,999.99'),
      to_char(5, '000'),
      to_char(12, '9999'),
      to_char(-12.5, '99.9S'),
      to_char(0.5, '9.99'),
      to_char(78.12, '$99.99'),
      to_char(12345, '99'),
      to_char(1.25, '9.9'),
      to_char(-5, '9'),
      to_char(-5, '99PR'),
      to_char(12, '9,999'),
      to_char(5, 'MI99'),
      to_char(date '2024-03-01', 'yyyy/MM'),
      to_number('1,234.50', '9,999.99'),
      to_number('$78.12', '$99.99'),
      to_number('12-', '99S'),
      to_number('<5>', '9PR'),
      to_number('-12', 'S999'),
      try_to_number('1234', '99'),
      try_to_number('12', '000'),
      try_to_number('12', '9,999'),
      try_to_number('1234', '9,999'),
      try_to_number('1.234', '9.99'),
      try_to_number('-1', '9')
  rows: [["1,234", "1,236", "-0.12", "1,234,567.00", "0.500", null, "1,234.57", "0.50", "    a|b    |1.01|1,234,567|ff|%", "1.5 null true", "b a", "0003.142|+5", "1,234.50", "005", "  12", "12.5-", "0.50", "$78.12", "##", "#.#", "5", " <5>", "   12", "  5", "2024/03", "1234.50", "78.12", "-12", "-5", "-12", null, null, "12", null, null, null]]
  basis: recorded

- name: formats-of-numbers-fails-1
  sql: |-
    select printf('%d', 'a')
  fails: true
  basis: recorded

- name: formats-of-numbers-fails-2
  sql: |-
    select to_number('abc', '999')
  fails: true
  basis: recorded

- name: encodings
  sql: |-
    select
      base64('dabble'),
      length(base64(repeat('a', 100))),
      cast(unbase64('ZGFiYmxl') as string),
      cast(unbase64('YQ') as string),
      hex('é'),
      cast(unhex('4142') as string),
      hex(unhex('zz')),
      hex(unhex('abc')),
      hex(encode('é', 'utf-8')),
      decode(x'c3a9', 'UTF-8'),
      hex(to_binary('4142')),
      hex(to_binary('QUI=', 'base64')),
      hex(to_binary('AB', 'utf-8')),
      hex(try_to_binary('zz', 'hex')),
      length(x'4142'),
      hex(concat(x'41', x'42')),
      url_encode('a b&c/é*~'),
      url_decode('a+b%26c'),
      try_url_decode('%zz'),
      length(uuid())
  rows: [["ZGFiYmxl", "138", "dabble", "a", "C3A9", "AB", null, "0ABC", "C3A9", "é", "4142", "4142", "4142", null, "2", "4142", "a+b%26c%2F%C3%A9*%7E", "a b&c", null, "36"]]
  basis: recorded

- name: encodings-fails-1
  sql: |-
    select url_decode('%zz')
  fails: true
  basis: recorded

- name: urls
  sql: |-
    select
      parse_url('https://me:pw@x.io:8080/a/b?q=1&r=a%20b#top', 'HOST'),
      parse_url('https://me:pw@x.io:8080/a/b?q=1&r=a%20b#top', 'PATH'),
      parse_url('https://me:pw@x.io:8080/a/b?q=1&r=a%20b#top', 'QUERY'),
      parse_url('https://me:pw@x.io:8080/a/b?q=1&r=a%20b#top', 'QUERY', 'r'),
      parse_url('https://me:pw@x.io:8080/a/b?q=1&r=a%20b#top', 'REF'),
      parse_url('https://me:pw@x.io:8080/a/b?q=1&r=a%20b#top', 'PROTOCOL'),
      parse_url('https://me:pw@x.io:8080/a/b?q=1&r=a%20b#top', 'FILE'),
      parse_url('https://me:pw@x.io:8080/a/b?q=1&r=a%20b#top', 'AUTHORITY'),
      parse_url('https://me:pw@x.io:8080/a/b?q=1&r=a%20b#top', 'USERINFO'),
      parse_url('https://x.io', 'PATH'),
      parse_url('https://x.io', 'QUERY'),
      parse_url('https://x.io?a=1', 'QUERY', 'b'),
      parse_url('x.io/a', 'HOST'),
      parse_url('https://x.io', 'host'),
      try_parse_url('https://x.io/a b', 'HOST')
  rows: [["x.io", "/a/b", "q=1&r=a%20b", "a%20b", "top", "https", "/a/b?q=1&r=a%20b", "me:pw@x.io:8080", "me:pw", "", null, null, null, null, null]]
  basis: recorded

- name: urls-fails-1
  sql: |-
    select parse_url('https://x.io/a b', 'HOST')
  fails: true
  basis: recorded

- name: floats-in-formats
  sql: |-
    select
      format_string('%.2f %.1f %f', double('-inf'), double('nan'), 0.5d)
  rows: [["-Infinity NaN 0.500000"]]
  basis: recorded
