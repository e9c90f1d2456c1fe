{% for type in ['string', 'text', 'varchar', 'integer', 'int', 'INT64', 'long', 'number', 'numeric', 'float', 'double precision'] %}
  {% set column = api.Column.create('Name', type) %}
  {{ column.quoted }} {{ column.dtype }} {{ column.data_type }} {{ column.literal(1) }} {{ column.is_string() }}
  {{ column.is_integer() }} {{ column.is_numeric() }} {{ column.is_float() }} {{ column.is_number() }}
{% endfor %}
{{ api.Column('a', 'date') }} {{ api.Column.numeric_type('numeric', 10, 2) }} {{ api.Column.string_type(5) }}
