# Written by a model from the pages that `basis` names, in github:google/googlesql. Not run on BigQuery.

- name: substr-positions
  sql: |-
    select substr(s, 0, 2),
      substr(s, -2),
      substr(s, -9, 2),
      substr(s, 9),
      substring(s, 2, 0),
      substr(s, null),
      left(s, 9),
      right(s, 1),
      safe.substr(s, 1, -1),
      safe.left(s, -1)
    from (select 'abcd' as s)
  rows: [["ab", "cd", "ab", "", "", null, "abcd", "d", null, null]]
  basis: googlesql/docs/string_functions.md#substr googlesql/docs/string_functions.md#left

- name: a-negative-width-fails
  sql: |-
    select lpad('a', -1, '0') as v
  fails: true
  basis: googlesql/docs/string_functions.md#trim googlesql/docs/string_functions.md#lpad

- name: an-empty-padding-fails
  sql: |-
    select rpad('abc', 2, '') as v
  fails: true
  basis: googlesql/docs/string_functions.md#trim googlesql/docs/string_functions.md#lpad

- name: a-negative-repeat-fails
  sql: |-
    select repeat('a', -1) as v
  fails: true
  basis: googlesql/docs/string_functions.md#trim googlesql/docs/string_functions.md#lpad

- name: trimming-and-padding
  sql: |-
    select trim('\t a b\n\u00a0'),
      ltrim('\r\nx '),
      rtrim('xabba', 'ab'),
      lpad('abc', 2, '0'),
      rpad('a', 4, 'xy'),
      lpad('a', 3, null)
  rows: [["a b", "x ", "x", "ab", "axyx", null]]
  basis: googlesql/docs/string_functions.md#trim googlesql/docs/string_functions.md#lpad

- name: quotes-after-a-backslash
  sql: |-
    select regexp_extract("say 'hi'", r'\'(\w+)\''),
      r"a\"b\\",
      'it\'s \\' || "\"",
      to_hex(b'\'')
  rows: [["hi", "a\\\"b\\\\", "it's \\\"", "27"]]
  basis: googlesql/docs/lexical.md#string_and_bytes_literals

- name: translate-with-a-letter-twice-fails
  sql: |-
    select translate('a', 'aa', 'bc') as v
  fails: true
  basis: googlesql/docs/string_functions.md#upper googlesql/docs/string_functions.md#initcap googlesql/docs/string_functions.md#soundex googlesql/docs/string_functions.md#edit_distance

- name: letters
  sql: |-
    select upper('straße'),
      initcap("o'neil mcDONALD 2nd/x"),
      initcap('a-b c', '-'),
      initcap(''),
      reverse('añb'),
      length('añb'),
      byte_length('añb'),
      unicode(''),
      chr(0),
      translate('banana', 'an', 'o'),
      soundex('Ashcraft'),
      soundex('Pfister'),
      soundex('Lee'),
      edit_distance('café', 'cafe'),
      edit_distance('abcdef', '', max_distance => 2),
      code_points_to_string(to_code_points('añ')),
      code_points_to_string([])
  rows: [["STRASSE", "O'neil Mcdonald 2nd/X", "A-B c", "", "bña", "3", "4", "0", "", "booo", "A261", "P236", "L000", "1", "2", "añ", ""]]
  basis: googlesql/docs/string_functions.md#upper googlesql/docs/string_functions.md#initcap googlesql/docs/string_functions.md#soundex googlesql/docs/string_functions.md#edit_distance

- name: unicode-forms
  sql: |-
    select length(normalize('e\u0301')),
      regexp_replace(normalize('Crème brûlée', NFD), r'\pM', ''),
      normalize_and_casefold('Straße'),
      contains_substr('The Blue House', 'blue h'),
      contains_substr(cast(null as string), 'a')
  rows: [["1", "Creme brulee", "strasse", "true", null]]
  basis: googlesql/docs/string_functions.md#normalize googlesql/docs/string_functions.md#normalize_and_casefold

- name: instr-from-zero-fails
  sql: |-
    select instr('a', 'a', 0) as v
  fails: true
  basis: googlesql/docs/string_functions.md#instr googlesql/docs/string_functions.md#split googlesql/docs/operators.md#like_operator

- name: searching
  sql: |-
    select instr('aaa', 'aa', 1, 2),
      instr('banana', 'an', -1, 2),
      instr('banana', 'x', 2),
      strpos('abc', ''),
      array_length(split('', ',')),
      split('abc', '')[offset(2)],
      split('a,b', null) is null,
      'A' like 'a',
      '50%' like r'50\%',
      'abc' like any ('x%', '%c'),
      'abc' like all ('a%', '%x'),
      'abc' not like any ('a%', '%x'),
      'abc' not like all ('a%', '%x'),
      'abc' like any unnest(['x%', 'a%'])
  rows: [["2", "2", "0", "1", "1", "c", "true", "false", "true", "true", "false", "true", "false", "true"]]
  basis: googlesql/docs/string_functions.md#instr googlesql/docs/string_functions.md#split googlesql/docs/operators.md#like_operator

- name: a-bad-replacement-fails
  sql: |-
    select regexp_replace('a', 'a', r'\n') as v
    from (select r'(?i)[(k]=(\d)' as p)
  fails: true
  basis: googlesql/docs/string_functions.md#regexp_extract googlesql/docs/string_functions.md#regexp_extract_all googlesql/docs/string_functions.md#regexp_instr

- name: lookahead-fails
  sql: |-
    select regexp_contains('a', '(?=a)') as v
    from (select r'(?i)[(k]=(\d)' as p)
  fails: true
  basis: googlesql/docs/string_functions.md#regexp_extract googlesql/docs/string_functions.md#regexp_extract_all googlesql/docs/string_functions.md#regexp_instr

- name: regular-expressions
  sql: |-
    select regexp_extract('ab', r'(?:a)(b)'),
      regexp_extract('b', r'(a)?b'),
      regexp_extract('ab', r'x*'),
      regexp_extract('k=1', p),
      regexp_extract('ab', 'b', 3),
      array_to_string(regexp_extract_all('a1b22', r'[a-z](\d+)'), '|'),
      array_length(regexp_extract_all('abc', r'\d')),
      array_length(regexp_extract_all('abc', '.*')),
      regexp_contains('abc', '(?i)B'),
      regexp_replace('abc', '(b)', r'[\1\0]'),
      regexp_instr('a1b22', r'\d+', 1, 2),
      regexp_instr('a1b22', r'\d+', 1, 2, 1),
      regexp_instr('x 555-555', r'\d{3}-(\d{3})'),
      regexp_instr('xAa', r'(?i)a(A)', 1, 1, 1),
      regexp_instr('b', r'^(a|b)$'),
      regexp_instr('c', r'^(a|b)$'),
      regexp_instr('b', r'(a)?b'),
      regexp_instr('xab', r'(a|b)+'),
      regexp_instr('k=1', p),
      regexp_instr(cast(null as string), '(a)')
    from (select r'(?i)[(k]=(\d)' as p)
  rows: [["b", null, "", "1", null, "1|22", "0", "1", "true", "a[bb]c", "4", "6", "7", "4", "1", "0", "0", "3", "3", null]]
  basis: googlesql/docs/string_functions.md#regexp_extract googlesql/docs/string_functions.md#regexp_extract_all googlesql/docs/string_functions.md#regexp_instr

- name: format-checks-types
  sql: |-
    select format('%s', 1) as v
  fails: true
  basis: googlesql/docs/string_functions.md#format_string

- name: format-counts-arguments
  sql: |-
    select format('%d %d', 1) as v
  fails: true
  basis: googlesql/docs/string_functions.md#format_string

- name: format
  sql: |-
    select format('%05d|%-4s|%+d|%x', 42, 'ab', 7, 255),
      format("%'d", 1234567),
      format('%.2f%%', 12.345678),
      format('x%.1f', numeric '0.25'),
      format('%e', 1500.0),
      format('%*d', 4, 1),
      format('%s-%d', 'a', null),
      format('%t-%T', null, 'a'),
      format('%T', (date '2024-01-02', 2.0, numeric '3', [b'a\x01']))
  rows: [["00042|ab  |+7|ff", "1,234,567", "12.35%", "x0.3", "1.500000e+03", "   1", null, "NULL-\"a\"", "(DATE \"2024-01-02\", 2.0, NUMERIC \"3\", [b\"a\\x01\"])"]]
  basis: googlesql/docs/string_functions.md#format_string

- name: sha512-is-refused
  sql: |-
    select sha512('a') as v
  refused: true
  basis: googlesql/docs/string_functions.md#to_hex googlesql/docs/string_functions.md#from_base64 googlesql/docs/string_functions.md#to_base32 googlesql/docs/lexical.md#string_and_bytes_literals

- name: bytes
  sql: |-
    select to_hex(b'a\xff\n'),
      length(b'\xc3\xa9'),
      cast(b'\xc3\xa9' as string),
      safe_cast(b'\xff' as string),
      safe_convert_bytes_to_string(b'a\xffb'),
      to_hex(from_hex('abc')),
      cast(from_base64('YQ') as string),
      to_base32(b'abcdef'),
      cast(from_base32('MFRGGZDFMY======') as string),
      to_hex(substr(b'abcd', 2, 2) || right(b'xy', 1)),
      cast(b'ab' as string format 'hex'),
      to_hex(sha1('a')),
      length(md5('a'))
  rows: [["61ff0a", "2", "é", null, "a�b", "0abc", "a", "MFRGGZDFMY======", "abcdef", "626379", "6162", "86f7e437faa5a7fce15d1ddcb9eaeaea377667b8", "16"]]
  basis: googlesql/docs/string_functions.md#to_hex googlesql/docs/string_functions.md#from_base64 googlesql/docs/string_functions.md#to_base32 googlesql/docs/lexical.md#string_and_bytes_literals

- name: host-of-a-url
  sql: |-
    select net.host('https://user@Shop.example.com:8080/a?b=c'),
      net.host('example.com/x'),
      safe.net.host('')
  rows: [["Shop.example.com", "example.com", null]]
  basis: googlesql/docs/net_functions.md#nethost
