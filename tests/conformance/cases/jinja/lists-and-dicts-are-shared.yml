about: >
  Lists and dicts change in place, through every name for them and inside macros, while copies and sums are
  new.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/grow.sql: "{% macro grow(items) %}{% do items.append(9) %}{% endmacro %}"
  macros/probe.sql: |
    {% macro probe() %}
      {% set a = [3, 1] %}{% set same = a %}{% set copied = a.copy() %}{% set summed = a + [0] %}
      {% do grow(same) %}{% do a.extend((5, 1)) %}{% do a.insert(0, 7) %}{% do a.remove(1) %}
      {% do print([a | string, copied, summed, a.index(9), a.count(1)] | join(' | ')) %}
      {% do print([a.pop(), a.pop(0), a.sort(reverse=true), a | string, a.reverse(), a[:], a.append(1)] | join(' | ')) %}
      {% set d = {'b': 1} %}{% do d.update(a=2) %}{% do d.update([('c', 3)]) %}{% do d.setdefault('l', []).append(1) %}
      {% do print([d | string, d.pop('b'), d.pop('z', 'no'), d.get('z'), d.keys() | list, d.items() | first, dict(d, a=0), {1: 'x'}[1]] | join(' | ')) %}
      {% do print([d.keys() | string, d.values() | string, {'items': 1}['items'], d.popitem(), [1, 2] == [1, 2], (1, 2) == [1, 2], [0] * 3, [1, 2] < [1, 3]] | join(' | ')) %}
      {% do d.clear() %}
      {% do print([d] | join(' | ')) %}
    {% endmacro %}
steps:
  - dbt: run-operation probe
