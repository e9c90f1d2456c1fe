version: 1
about: The solutions and checks of the lesson snapshots/lost-changes. tests/lessons/write-cases.js writes this file.
now: "2024-07-01 06:00:00"
files:
  dbt_project.yml: |
    name: courier
    profile: courier
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: parcels
  snapshots/parcels.yml: |
    snapshots:
      - name: parcels_history
        relation: source('raw', 'parcels')
        config:
          unique_key: parcel
          strategy: timestamp
          updated_at: updated_at
steps:
  - sql: |
      create schema raw;
      create table raw.parcels (parcel varchar, status varchar, updated_at timestamp);
      insert into raw.parcels values ('kettle', 'packed', '2024-07-01 05:00'), ('lamp', 'packed', '2024-07-01 05:30');
  - dbt: snapshot
  - clock: "2024-07-02 06:00:00"
  - sql: update raw.parcels set status = 'on the van', updated_at = '2024-07-01 09:00' where parcel = 'kettle'
  - sql: update raw.parcels set status = 'delivered', updated_at = '2024-07-01 15:00' where parcel = 'kettle'
  - dbt: snapshot
  - query: select status, dbt_valid_to from parcels_history where parcel = 'kettle' order by dbt_valid_from
  - clock: "2024-07-02 16:00:00"
  - sql: update raw.parcels set status = 'on the van', updated_at = '2024-07-02 09:00' where parcel = 'lamp'
  - dbt: snapshot
  - sql: update raw.parcels set status = 'delivered', updated_at = '2024-07-02 15:00' where parcel = 'lamp'
  - dbt: snapshot
  - query: select status from parcels_history where parcel = 'lamp'
  - dbt: build --full-refresh
  - query: select count(*) as versions from parcels_history
  - sql: drop table parcels_history
  - dbt: snapshot
  - query: select parcel, status from parcels_history
