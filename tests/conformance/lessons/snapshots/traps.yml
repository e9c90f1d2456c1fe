version: 1
about: The solutions and checks of the lesson snapshots/traps. tests/lessons/write-cases.js writes this file.
now: "2024-07-01 06:00:00"
files:
  dbt_project.yml: |
    name: marina
    profile: marina
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: berths
  snapshots/berths.yml: |
    snapshots:
      - name: berths_history
        relation: source('raw', 'berths')
        config:
          unique_key: berth
          strategy: timestamp
          updated_at: updated_at
steps:
  - sql: |
      create schema raw;
      create table raw.berths (berth int, boat varchar, updated_at timestamp);
      insert into raw.berths values (1, 'Curlew', '2024-04-01 09:00'), (2, 'Dunlin', '2024-05-01 09:00');
  - dbt: run
  - dbt: snapshot
  - query: select boat, dbt_valid_from from berths_history
  - sql: update raw.berths set updated_at = '2024-06-30 09:00' where berth = 1
  - dbt: snapshot
  - query: select boat, dbt_valid_from from berths_history where berth = 1
  - sql: delete from raw.berths where berth = 2
  - dbt: snapshot
  - query: select boat, dbt_valid_to from berths_history where berth = 2
  - write:
      snapshots/boats_history.sql: |
        snapshot boats_history {
          config(unique_key='boat', strategy='check', check_cols='all')
          select * from raw.berths
        }
  - dbt: snapshot
