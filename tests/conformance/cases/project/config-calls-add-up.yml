about: Several config() calls are joined into one before it meets the other layers, so +select still adds to inherited grantees and renamed meta columns add up.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models:
      +grants: {select: [boss]}
steps:
- write:
    models/a.sql: '{{ config(grants={''+select'': [''ann'']}) }}{{ config(tags=''x'') }} select 1'
    models/b.sql: '{{ config(grants={''+select'': ''ann''}) }}{{ config(grants={''+select'': ''bob''}) }} select 1'
    models/c.sql: '{{ config(grants={''select'': ''ann''}) }}{{ config(grants={''+select'': ''bob''}) }} select 1'
    models/d.sql: '{{ config(grants={''+select'': ''ann''}) }}{{ config(grants={''select'': ''bob''}) }} select 1'
    snapshots/s.sql: |-
      {% snapshot s %}{{ config(unique_key='id', strategy='check', check_cols='all', snapshot_meta_column_names={'dbt_valid_to': 'until'}) }}{{ config(snapshot_meta_column_names={'dbt_valid_from': 'since'}) }}
      select 1 as id
      {% endsnapshot %}
- dbt: ls --output json --output-keys "name config.grants"
- dbt: snapshot
- query: from s
