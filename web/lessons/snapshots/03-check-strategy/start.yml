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
  - note: A cafe's menu
    sql: |
      create schema raw;
      create table raw.menu (dish varchar, pence int, allergens varchar, times_viewed int);
      insert into raw.menu values ('soup', 450, 'celery', 12), ('brownie', 300, 'egg', 40), ('tea', 200, 'none', 9);
  - dbt: snapshot
  - clock: "2024-07-08 06:00:00"
  - sql: update raw.menu set pence = 480 where dish = 'soup'
