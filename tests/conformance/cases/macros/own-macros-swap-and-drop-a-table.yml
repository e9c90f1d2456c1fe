about: A project's rename_relation, drop_relation and run_hooks do the work of a rebuild, and a post-hook can read the backup.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/m.sql: |
    {% macro duckdb__rename_relation(from_relation, to_relation) %}
      {{ print('rename ' ~ from_relation.identifier ~ ' to ' ~ to_relation.identifier ~ ', a ' ~ to_relation.type) }}
      {{ return(dbt.duckdb__rename_relation(from_relation, to_relation)) }}
    {% endmacro %}
    {% macro drop_relation(relation) %}{{ print('kept ' ~ relation.identifier ~ ' outside a node: ' ~ (this is undefined)) }}{% endmacro %}
    {% macro run_hooks(hooks, inside_transaction=true) %}
      {{ print('hooks ' ~ hooks | length ~ ' ' ~ inside_transaction) }}{{ dbt.run_hooks(hooks, inside_transaction) }}
    {% endmacro %}
  models/pots.sql: |
    {{ config(materialized='table', post_hook="{% if var('size', 1) > 1 %}insert into {{ this }} from pots__dbt_backup{% endif %}") }}
    select {{ var('size', 1) }} as size
steps:
  - dbt: run
  - dbt: "run --vars '{size: 2}'"
  - query: from pots
  - query: from pots__dbt_backup
