about: >
  A set inside a loop ends with the iteration and one inside an if does not; namespaces, with, filter, block
  set and call blocks work. A macro defined in a model's own file cannot be called.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/each.sql: "{% macro each(items) %}{% for item in items %}{{ caller(item, loop.index) }}{% endfor %}{% endmacro %}"
  macros/probe.sql: |
    {% macro probe() %}
      {% set total = 0 %}{% set ns = namespace(total=0) %}
      {% for n in [1, 2] %}{% set total = total + n %}{% set ns.total = ns.total + n %}
        {% do print(['inside', total] | join(' | ')) %}
      {% endfor %}
      {% if true %}{% set leaked = 'yes' %}{% endif %}
      {% with hidden = 1 %}{% endwith %}
      {% set a, (b, c) = 1, (2, 3) %}
      {% set shouted | trim | upper %} a{{ b }} {% endset %}
      {% set called %}{% call(item, index) each('xy') %}{{ index }}{{ item }}{{ c }}{% endcall %}{% filter replace('a', 'b') %}aa{% endfilter %}{% endset %}
      {% do print([total, ns.total, leaked, hidden is defined, n is defined, shouted, called] | join(' | ')) %}
    {% endmacro %}
  models/local.sql: |
    {% set rate = 3 %}
    {% macro scaled(n) %}{{ n }} * {{ rate }}{% endmacro %}
    select {{ scaled(2) }} as n
steps:
  - dbt: run-operation probe
  - dbt: run
