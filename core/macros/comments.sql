{# The SQL that stores descriptions in the warehouse. #}

{% macro duckdb__alter_relation_comment(relation, relation_comment) %}
  comment on {{ relation.type }} {{ relation }} is {{ dbt._comment_literal(relation_comment) }};
{% endmacro %}

{% macro duckdb__alter_column_comment(relation, column_dict) %}
  {%- set present = dbt.get_list_of_column_names(adapter.get_columns_in_relation(relation)) -%}
  {%- for name, column in column_dict.items() if dbt._is_documented_column(name, column, present) %}
    comment on column {{ relation }}.{{ dbt._column_as_written(name, column) }} is {{ dbt._comment_literal(column.description) }};
  {%- endfor %}
{% endmacro %}

{# Keeps the documented columns that exist, and warns of the rest. #}
{% macro validate_doc_columns(relation, column_dict, existing_column_names) %}
  {% set found = {} %}
  {% for name, column in column_dict.items() if dbt._is_documented_column(name, column, existing_column_names) %}
    {% do found.update({name: column}) %}
  {% endfor %}
  {% set absent = column_dict | reject('in', found) | list %}
  {% if absent %}
    {% do exceptions.warn(relation.render() ~ ' lacks these documented columns: ' ~ absent | join(', ')) %}
  {% endif %}
  {% do return(found) %}
{% endmacro %}

{# Letter case counts only for a quoted name. #}
{% macro _is_documented_column(name, column, names) %}
  {% do return(name in names if column.get('quote') else name.lower() in (names | map('lower') | list)) %}
{% endmacro %}

{% macro _comment_literal(text) %}'{{ dbt.default__escape_single_quotes(text) }}'{% endmacro %}
