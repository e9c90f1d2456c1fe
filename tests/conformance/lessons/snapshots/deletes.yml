version: 1
about: The solutions and checks of the lesson snapshots/deletes. tests/lessons/write-cases.js writes this file.
now: "2024-07-01 06:00:00"
files:
  dbt_project.yml: |
    name: choir
    profile: choir
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: singers
  models/choir_today.sql: |
    select name
    from {{ ref('singers_audit') }}
    where dbt_valid_to is null
  snapshots/singers_history.yml: |
    snapshots:
      - name: singers_history
        relation: source('raw', 'singers')
        config:
          unique_key: name
          strategy: check
          check_cols: [voice]
  snapshots/singers_audit.yml: |
    snapshots:
      - name: singers_audit
        relation: source('raw', 'singers')
        config:
          unique_key: name
          strategy: check
          check_cols: [voice]
          hard_deletes: new_record
steps:
  - sql: |
      create schema raw;
      create table raw.singers (name varchar, voice varchar);
      insert into raw.singers values ('Ines', 'alto'), ('Jon', 'bass'), ('Kemi', 'soprano');
  - dbt: snapshot
  - clock: "2024-07-08 06:00:00"
  - sql: delete from raw.singers where name = 'Jon'
  - dbt: snapshot --select singers_history
  - query: select name, dbt_valid_to from singers_history order by name
  - write:
      snapshots/singers_history.yml: |
        snapshots:
          - name: singers_history
            relation: source('raw', 'singers')
            config:
              unique_key: name
              strategy: check
              check_cols: [voice]
              hard_deletes: invalidate
  - dbt: snapshot --select singers_history
  - query: select name, dbt_valid_to is null as is_current from singers_history
  - dbt: snapshot --select singers_audit
  - query: select name, dbt_is_deleted, dbt_valid_to is null as is_current from singers_audit where name = 'Jon' order by 2
  - write:
      models/choir_today.sql: |
        select name
        from {{ ref('singers_audit') }}
        where dbt_valid_to is null
          and dbt_is_deleted = 'False'
  - dbt: run
  - query: select name from choir_today
