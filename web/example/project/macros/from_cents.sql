{# Money arrives as whole cents; reports want exact decimals. #}
{% macro from_cents(cents) -%}
    round({{ cents }} * 0.01, 2)
{%- endmacro %}
