about: >
  The adapter lists, creates and drops schemas and relations, compares columns and runs SQL.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/probe.sql: |
    {% macro probe() %}
      {% set t, u = adapter.get_relation('warehouse', 'main', 't'), adapter.get_relation('warehouse', 'main', 'u') %}
      {% do adapter.create_schema(api.Relation.create('warehouse', 'extra')) %}
      {% do print([adapter.type(), adapter.quote('a b'), adapter.quote_as_configured('x', 'identifier'), adapter.check_schema_exists('warehouse', 'extra'), adapter.check_schema_exists('warehouse', 'nope')] | join(' | ')) %}
      {% do print([list_schemas('warehouse').columns[0].values() | sort, list_relations_without_caching(t).columns['name'].values() | sort] | join(' | ')) %}
      {% do print([adapter.get_missing_columns(t, u) | map(attribute='name') | list, get_columns_in_query('select 1 as a, 2 as "B"')] | join(' | ')) %}
      {% do print([adapter.get_column_schema_from_query('select 1.5 as a, [1] as b') | map(attribute='dtype') | list] | join(' | ')) %}
      {% set response, table = adapter.execute('select 7 as n', fetch=true) %}
      {% do print([response, table[0].n, adapter.convert_type(table, 0), load_relation(t).type] | join(' | ')) %}
      {% do adapter.truncate_relation(t) %}
      {% do alter_column_type(u, 'id', 'varchar') %}
      {% do adapter.drop_schema(api.Relation.create('warehouse', 'old')) %}
      {% do adapter.commit() %}
    {% endmacro %}
steps:
  - sql: create table t as select 1 as id, 2 as extra; create table u as select 1 as id; create schema old; create table old.x (id int)
  - dbt: run-operation probe
  - query: from t
  - query: from u
  - query: select schema_name from information_schema.schemata where catalog_name = 'warehouse'
