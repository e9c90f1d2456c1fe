({{ dbt.concat(['a', 'b']) }}) ({{ dbt.hash('a') }}) ({{ dbt.length('a') }}) ({{ dbt.position("'x'", 'a') }})
({{ dbt.replace('a', "'x'", "'y'") }}) ({{ dbt.right('a', 2) }}) ({{ dbt.string_literal('a') }})
({{ dbt.escape_single_quotes("it's") }}) ({{ dbt.equals('a', 'b') }})
{% if target.type != 'databricks' %}
  {# dbt-databricks puts a comment into this SQL. #}
  ({{ dbt.split_part('a', "','", 2) }}) ({{ dbt.split_part('a', "','", -1) }})
{% endif %}
