about: >
  Columns of a relation know their names, types and kinds, structs flatten, and api.Column builds and parses
  types.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/probe.sql: |
    {% macro probe() %}
      {% for c in adapter.get_columns_in_relation(api.Relation.create('warehouse', 'main', 't')) %}
        {% do print([c.name, c.column, c.quoted, c.dtype, c.data_type, c.char_size, c.numeric_precision, c.is_string(), c.is_number(), c.is_integer(), c.is_float(), c.is_numeric(), c.flatten() | map(attribute='name') | list] | join(' | ')) %}
      {% endfor %}
      {% set text = api.Column('a', 'varchar', 10) %}
      {% do print([text.data_type, text.string_size(), text.literal('x'), text.can_expand_to(api.Column('a', 'text')), text] | join(' | ')) %}
      {% do print([api.Column.from_description('n', 'numeric(12, 2)').data_type, api.Column.create('s', 'string').dtype, api.Column.string_type(5), api.Column.numeric_type('decimal', 4, none)] | join(' | ')) %}
      {% do print([adapter.get_columns_in_relation(api.Relation.create('warehouse', 'main', 'u')) | length] | join(' | ')) %}
    {% endmacro %}
steps:
  - sql: create table t (id bigint, "Full Name" varchar(9), rate decimal(6, 2), ratio double, seen timestamp, items int[], home struct(city text, zip int)); create table u (id int)
  - dbt: run-operation probe
