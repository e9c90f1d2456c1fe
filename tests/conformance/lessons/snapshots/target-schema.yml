version: 1
about: The solutions and checks of the lesson snapshots/target-schema. tests/lessons/write-cases.js writes this file.
now: "2024-07-01 06:00:00"
files:
  dbt_project.yml: |
    name: payroll
    profile: payroll
  profiles.yml: |
    payroll:
      target: dev
      outputs:
        dev: {type: duckdb, path: warehouse.duckdb, schema: dev}
        ci: {type: duckdb, path: warehouse.duckdb, schema: ci}
        prod: {type: duckdb, path: warehouse.duckdb, schema: prod}
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: wages
  snapshots/wages_history.sql: |
    {% snapshot wages_history %}

    {{ config(
        target_schema='snapshots',
        unique_key='name',
        strategy='check',
        check_cols=['hourly']
    ) }}

    select name, hourly
    from {{ source('raw', 'wages') }}

    {% endsnapshot %}
steps:
  - sql: |
      create schema raw;
      create table raw.wages (name varchar, hourly int);
      insert into raw.wages values ('Rui', 14);
  - dbt: snapshot --target prod
  - clock: "2024-07-05 06:00:00"
  - sql: update raw.wages set hourly = 15
  - dbt: snapshot --target prod
  - clock: "2024-07-10 12:00:00"
  - write:
      snapshots/wages_history.sql: |
        {% snapshot wages_history %}

        {{ config(
            target_schema='snapshots',
            unique_key='name',
            strategy='check',
            check_cols=['hourly']
        ) }}

        select name, hourly * 100 as hourly
        from {{ source('raw', 'wages') }}

        {% endsnapshot %}
  - dbt: snapshot --target dev
  - query: select hourly, dbt_valid_to is null as is_current from snapshots.wages_history order by dbt_valid_from
  - clock: "2024-07-10 13:00:00"
  - write:
      snapshots/wages_history.sql: |
        {% snapshot wages_history %}

        {{ config(
            schema='snapshots',
            unique_key='name',
            strategy='check',
            check_cols=['hourly']
        ) }}

        select name, hourly * 100 as hourly
        from {{ source('raw', 'wages') }}

        {% endsnapshot %}
  - dbt: snapshot
  - dbt: snapshot --target ci
  - query: select name from dev_snapshots.wages_history where dbt_valid_to is null
  - query: select name from ci_snapshots.wages_history where dbt_valid_to is null
  - clock: "2024-07-11 06:00:00"
  - write:
      snapshots/wages_history.sql: |
        {% snapshot wages_history %}

        {{ config(
            schema='snapshots',
            unique_key='name',
            strategy='check',
            check_cols=['hourly']
        ) }}

        select name, hourly
        from {{ source('raw', 'wages') }}

        {% endsnapshot %}
  - dbt: snapshot --target prod
  - query: select name, hourly, dbt_valid_from::date as valid_from from prod_snapshots.wages_history
