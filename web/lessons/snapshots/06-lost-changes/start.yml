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
  - note: A courier's parcels
    sql: |
      create schema raw;
      create table raw.parcels (parcel varchar, status varchar, updated_at timestamp);
      insert into raw.parcels values ('kettle', 'packed', '2024-07-01 05:00'), ('lamp', 'packed', '2024-07-01 05:30');
  - dbt: snapshot
  - clock: "2024-07-02 06:00:00"
  - sql: update raw.parcels set status = 'on the van', updated_at = '2024-07-01 09:00' where parcel = 'kettle'
  - sql: update raw.parcels set status = 'delivered', updated_at = '2024-07-01 15:00' where parcel = 'kettle'
