now: "2024-07-01 06:00:00"
files:
  dbt_project.yml: |
    name: lettings
    profile: lettings
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: flats
  models/current_rents.sql: |
    select flat, rent
    from {{ ref('flats_history') }}
  snapshots/flats.yml: |
    snapshots:
      - name: flats_history
        relation: source('raw', 'flats')
        config:
          unique_key: flat
          strategy: timestamp
          updated_at: updated_at
steps:
  - note: A letting agent's flats
    sql: |
      create schema raw;
      create table raw.flats (flat varchar, rent int, updated_at timestamp);
      insert into raw.flats values ('Attic', 700, '2024-02-01 09:00'), ('Garden', 950, '2024-05-20 14:00');
  - dbt: snapshot
  - clock: "2024-07-08 06:00:00"
  - sql: update raw.flats set rent = 740, updated_at = '2024-07-03 11:00' where flat = 'Attic'
