files:
  dbt_project.yml: |
    name: fishery
    profile: fishery
    models:
      +materialized: table
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: catches
            config:
              event_time: landed_at
  models/all_catches.sql: |
    {{ config(event_time='landed_at') }}

    select * from {{ source('raw', 'catches').render() }}
  models/total_sql.sql: |
    select sum(kilos) as kilos
    from {{ ref('all_catches') }}
  models/total_py.py: |
    def model(dbt, session):
        catches = dbt.ref("all_catches")
        return catches.aggregate("sum(kilos) as kilos")
steps:
  - note: Catches landed at the quay
    sql: |
      create schema raw;
      create table raw.catches (boat varchar, kilos int, landed_at timestamp);
      insert into raw.catches values
        ('Puffin', 900, '2024-02-01 05:00'), ('Tern', 60, '2024-07-08 05:30'), ('Puffin', 40, '2024-07-09 06:00');
