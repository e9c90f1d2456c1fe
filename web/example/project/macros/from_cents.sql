{# Money arrives as whole cents; reports want exact decimals. #}
{% macro from_cents(cents) -%}
    ({{ cents }} * 0.01)::decimal(12, 2)
{%- endmacro %}
