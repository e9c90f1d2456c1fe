{% macro pair(a, b=a ~ '!') %}{{ a }}/{{ b }}{% endmacro %}
{% macro typed(a: str, b: Dict[str, int] = {'k': 1}) %}{{ a }}{{ b }}{% endmacro %}
{% macro rest(first) %}{{ first }} {{ varargs }} {{ kwargs }}{% endmacro %}
{% macro same(value) %}dropped{{ return(value) }}{% endmacro %}
{% macro shadow(table=table) %}{{ table is defined }}{% endmacro %}
{% macro framed(mark='*') %}{{ mark }}{{ caller() }}{{ mark }}{% endmacro %}
{% macro each(items) %}{% for item in items %}{{ caller(item) }}{% endfor %}{% endmacro %}
{% macro optional() %}{{ caller() if caller else 'alone' }}{% endmacro %}
{% macro through_call() %}{% call framed() %}{{ return('inner') }}{% endcall %}after{% endmacro %}
{% macro grow(items) %}{% do items.append(items | length) %}{% endmacro %}
{% macro fresh(items=[]) %}{% do items.append(1) %}{{ items }}{% endmacro %}
{% macro peek() %}{{ outer is defined }}{% endmacro %}
{% macro depth(n) %}{% if n %}{{ return(1 + depth(n - 1)) }}{% endif %}{{ return(0) }}{% endmacro %}
{% macro endless() %}{{ endless() }}{% endmacro %}
{% macro nothing_there() %}{{ return(none.table) }}{% endmacro %}
{% macro deep(value) %}{{ value.a.b }}ok{% endmacro %}
{% macro bad_filter() %}{{ return(1) }}{{ 1 | nope }}{% endmacro %}
{% macro shout(found) %}{{ found.group(0) | upper }}{% endmacro %}
