about: >
  Python's string methods and slices.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/probe.sql: |
    {% macro probe() %}
      {% do print(['a,b,,c'.split(','), ' a  b '.split(), 'a.b.c'.rsplit('.', 1), 'a.b.c'.split('.', maxsplit=1), 'a=b=c'.partition('='), 'a=b=c'.rpartition('='), 'a\nb'.splitlines()] | join(' | ')) %}
      {% do print(['xxaxx'.strip('x'), 'stg_a'.lstrip('stg_'), 'stg_a'.removeprefix('stg_'), 'a.sql'.removesuffix('.sql'), 'aaa'.replace('a', 'b', 2)] | join(' | ')) %}
      {% do print(["it's a_b".title(), 'aB'.capitalize(), 'aB'.swapcase(), 'ß'.upper(), 'ß'.casefold(), '7'.zfill(3), '-7'.zfill(3), 'a'.ljust(3, '.'), 'a'.rjust(3, '.'), 'a'.center(4, '.')] | join(' | ')) %}
      {% do print(['abc'.startswith(('x', 'a')), 'abc'.endswith('bc'), 'abca'.find('a', 1), 'abc'.find('z'), 'abca'.rfind('a'), 'abc'.index('c'), 'aaa'.count('aa')] | join(' | ')) %}
      {% do print(['12'.isdigit(), '1.2'.isnumeric(), 'a1'.isalnum(), 'a'.isalpha(), 'A1'.isupper(), ''.isspace(), 'a_1'.isidentifier()] | join(' | ')) %}
      {% do print(['héllo'[1], 'hello'[-3:], 'hello'[::-1], 'hello'[1:99:2], 'ab' * 2, '-'.join('abc'), 'a' 'b', 'b' in 'abc', 'B' < 'a'] | join(' | ')) %}
    {% endmacro %}
steps:
  - dbt: run-operation probe
