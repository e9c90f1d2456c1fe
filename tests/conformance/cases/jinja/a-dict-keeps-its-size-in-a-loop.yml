about: >
  Adding or removing a key in a loop over a dict is an error, though setting a key that it has is not.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/probe.sql: |
    {% macro grows() %}{% set d = {'a': 1} %}{% for key in d %}{% do d.update(b=2) %}{% endfor %}{% endmacro %}
    {% macro shrinks() %}
      {% set d = {'a': 1, 'b': 2} %}{% for key, value in d.items() %}{% do d.pop(key) %}{% endfor %}
    {% endmacro %}
    {% macro allowed() %}
      {% set d = {'a': 1, 'b': 2} %}
      {% for key, value in d.items() %}{% do d.update({key: value + 1}) %}{% endfor %}
      {% for key in d.keys() | list %}{% do d.update({key * 2: 0}) %}{% endfor %}
      {% for key in d %}{% if loop.last %}{% do d.update(last=key) %}{% endif %}{% endfor %}
      {% for key in d %}{% do d.pop(key) %}{% break %}{% endfor %}
      {% do print(d | string) %}
    {% endmacro %}
steps:
  - dbt: run-operation grows
  - dbt: run-operation shrinks
  - dbt: run-operation allowed
