about: >
  JSON, YAML, set, zip and hash helpers, with their defaults on bad input.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/probe.sql: |
    {% macro probe() %}
      {% do print([tojson({'b': [1, none, true], 'a': 'é"'}), tojson({'b': 1, 'a': 2.0}, sort_keys=true), {'b': '<', 'a': 1} | tojson] | join(' | ')) %}
      {% do print([fromjson('{"a": [1, 2.5, null]}'), fromjson('{', 'bad'), fromyaml('a: [yes, 010, ~]'), fromyaml('a: [', 'bad')] | join(' | ')) %}
      {% do print([toyaml({'b': [1, {'c': none}], 'a': 'yes'}), toyaml([]), toyaml('x')] | join(' | ')) %}
      {% do print([set([1, 1, 2]) | sort, set(1, 'bad'), set_strict('aa') | list, set([1, 2]).intersection([2, 3]) | list, set([1]).union([2]) | length, (set([1, 2]) - set([1])) | list] | join(' | ')) %}
      {% do print([zip([1, 2, 3], 'ab') | list, zip(1, 2, default='bad'), zip_strict([1], [2]) | list, dict(zip('ab', [1, 2]))] | join(' | ')) %}
      {% do print([local_md5('a'), diff_of_two_dicts({'a': ['X', 'y']}, {'A': ['x']}), var.has_var('nope'), dbt_version.split('.')[0]] | join(' | ')) %}
      {% do log('quiet') %}{% do log('loud', true) %}{% do log(msg=[1], info=true) %}
    {% endmacro %}
steps:
  - dbt: run-operation probe
