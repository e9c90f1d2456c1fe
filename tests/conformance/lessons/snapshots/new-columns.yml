version: 1
about: The solutions and checks of the lesson snapshots/new-columns. tests/lessons/write-cases.js writes this file.
now: "2024-07-01 06:00:00"
files:
  dbt_project.yml: |
    name: vet
    profile: vet
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: pets
  snapshots/pets.yml: |
    snapshots:
      - name: pets_history
        relation: source('raw', 'pets')
        config:
          unique_key: pet
          strategy: timestamp
          updated_at: updated_at
steps:
  - sql: |
      create schema raw;
      create table raw.pets (pet varchar, kilos int, updated_at timestamp);
      insert into raw.pets values ('Biscuit', 12, '2024-03-04 10:00'), ('Mog', 4, '2024-05-11 15:00');
  - dbt: snapshot
  - clock: "2024-07-08 06:00:00"
  - sql: |
      alter table raw.pets add column chip varchar;
      update raw.pets set chip = 'C-71', kilos = 13, updated_at = '2024-07-05 09:00' where pet = 'Biscuit';
      update raw.pets set chip = 'C-88' where pet = 'Mog'
  - dbt: snapshot
  - query: select pet, kilos, chip from pets_history order by pet, dbt_valid_from
  - clock: "2024-07-09 06:00:00"
  - write:
      snapshots/pets.yml: |
        snapshots:
          - name: pets_history
            relation: source('raw', 'pets')
            config:
              unique_key: pet
              strategy: check
              check_cols: [kilos, chip]
  - dbt: snapshot
  - query: select chip, dbt_valid_to is null as is_current from pets_history where pet = 'Mog'
  - clock: "2024-07-12 06:00:00"
  - sql: |
      alter table raw.pets drop column kilos;
      update raw.pets set chip = 'C-99', updated_at = '2024-07-11 09:00' where pet = 'Biscuit'
  - write:
      snapshots/pets.yml: |
        snapshots:
          - name: pets_history
            relation: source('raw', 'pets')
            config:
              unique_key: pet
              strategy: check
              check_cols: [chip]
  - dbt: snapshot
  - query: select kilos, chip from pets_history where pet = 'Biscuit' and (chip = 'C-99' or kilos = 12) order by dbt_valid_from
