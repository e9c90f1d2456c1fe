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
  - note: Hourly wages
    sql: |
      create schema raw;
      create table raw.wages (name varchar, hourly int);
      insert into raw.wages values ('Rui', 14);
  - dbt: snapshot --target prod
  - clock: "2024-07-05 06:00:00"
  - sql: update raw.wages set hourly = 15
  - dbt: snapshot --target prod
  - clock: "2024-07-10 12:00:00"
