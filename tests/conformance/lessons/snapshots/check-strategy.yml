version: 1
about: The solutions and checks of the lesson snapshots/check-strategy. tests/lessons/write-cases.js writes this file.
now: "2024-07-01 06:00:00"
files:
  dbt_project.yml: |
    name: cafe
    profile: cafe
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: menu
  snapshots/menu.yml: |
    snapshots:
      - name: menu_history
        relation: source('raw', 'menu')
        config:
          unique_key: dish
          strategy: check
          check_cols: [pence]
steps:
  - sql: |
      create schema raw;
      create table raw.menu (dish varchar, pence int, allergens varchar, times_viewed int);
      insert into raw.menu values ('soup', 450, 'celery', 12), ('brownie', 300, 'egg', 40), ('tea', 200, 'none', 9);
  - dbt: snapshot
  - clock: "2024-07-08 06:00:00"
  - sql: update raw.menu set pence = 480 where dish = 'soup'
  - dbt: snapshot
  - query: select pence, dbt_valid_from::date as valid_from from menu_history where dish = 'soup' order by 2
  - clock: "2024-07-09 06:00:00"
  - sql: |
      update raw.menu set allergens = 'egg, nuts' where dish = 'brownie';
      update raw.menu set times_viewed = times_viewed + 7
  - dbt: snapshot
  - query: select dish, allergens, dbt_valid_to from menu_history where dish = 'brownie'
  - clock: "2024-07-10 06:00:00"
  - sql: update raw.menu set pence = 220 where dish = 'tea'
  - write:
      snapshots/menu.yml: |
        snapshots:
          - name: menu_history
            relation: source('raw', 'menu')
            config:
              unique_key: dish
              strategy: check
              check_cols: [pence, allergens]
  - dbt: snapshot
  - query: select allergens, dbt_valid_to is null as is_current from menu_history where dish = 'brownie'
  - query: select pence from menu_history where dish = 'tea'
  - query: select pence from menu_history where dish = 'soup'
