about: as_tuple() of a number from a query has its sign, digits and exponent, by position and by name.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/parts.sql: |
    {% macro parts() %}
      {% for number in run_query('select 12.50, -0.07, 300.0, 0.00, 2.5::double, 4::double').rows[0] %}
        {% set plain = number.as_tuple() %}
        {{ print([plain.sign, plain.digits, plain.exponent, number.normalize().as_tuple()[2]]) }}
      {% endfor %}
    {% endmacro %}
steps:
  - dbt: run-operation parts
