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
  - note: A marina's berths
    sql: |
      create schema raw;
      create table raw.berths (berth int, boat varchar, updated_at timestamp);
      insert into raw.berths values (1, 'Curlew', '2024-04-01 09:00'), (2, 'Dunlin', '2024-05-01 09:00');
