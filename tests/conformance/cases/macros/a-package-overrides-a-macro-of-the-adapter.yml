about: A package's truncate_relation serves the whole project, though its get_quoted_csv serves only its own models.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  packages.yml: "packages: [{local: keeper}]"
  keeper/dbt_project.yml: |
    name: keeper
  keeper/macros/m.sql: |
    {% macro truncate_relation(relation) %}{{ print('kept ' ~ relation.identifier) }}{% endmacro %}
    {% macro get_quoted_csv(column_names) %}{{ print('quoted in ' ~ this.name) }}{{ return('id') }}{% endmacro %}
  keeper/models/theirs.sql: "{{ config(materialized='incremental') }} select 1 as id, 2 as size"
  models/ours.sql: "{{ config(materialized='incremental') }} select 1 as id, 2 as size"
  seeds/towns.csv: "id\n1\n"
steps:
  - dbt: deps
  - dbt: build
  - dbt: build
  - query: select 'towns' as name, id, 0 as size from towns union all select 'ours', * from ours union all select 'theirs', * from theirs
