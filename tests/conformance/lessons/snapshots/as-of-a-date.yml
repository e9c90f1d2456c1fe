version: 1
about: The solutions and checks of the lesson snapshots/as-of-a-date. tests/lessons/write-cases.js writes this file.
now: "2024-05-01 06:00:00"
files:
  dbt_project.yml: |
    name: teashop
    profile: teashop
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: teas
          - name: sales
  models/june_prices.sql: |
    select tea, pence
    from {{ ref('teas_history') }}
  models/priced_sales.sql: |
    select s.sale_id, s.tea, h.pence
    from {{ source('raw', 'sales') }} as s
    join {{ ref('teas_history') }} as h
        on h.tea = s.tea
  snapshots/teas.yml: |
    snapshots:
      - name: teas_history
        relation: source('raw', 'teas')
        config:
          unique_key: tea
          strategy: timestamp
          updated_at: updated_at
steps:
  - sql: |
      create schema raw;
      create table raw.teas (tea varchar, pence int, updated_at timestamp);
      insert into raw.teas values ('assam', 400, '2024-05-01'), ('sencha', 600, '2024-05-01');
      create table raw.sales (sale_id int, tea varchar, sold_at timestamp);
      insert into raw.sales values
        (1, 'assam', '2024-05-20 10:00'), (2, 'assam', '2024-07-01 00:00'), (3, 'sencha', '2024-06-10 16:00');
  - dbt: snapshot
  - clock: "2024-07-10 12:00:00"
  - sql: |
      update raw.teas set pence = 650, updated_at = '2024-06-01' where tea = 'sencha';
      update raw.teas set pence = 450, updated_at = '2024-07-01' where tea = 'assam'
  - dbt: snapshot
  - write:
      models/june_prices.sql: |
        select tea, pence
        from {{ ref('teas_history') }}
        where dbt_valid_from <= '2024-06-15'
          and (dbt_valid_to > '2024-06-15' or dbt_valid_to is null)
  - dbt: run --select june_prices
  - query: select tea, pence from june_prices
  - dbt: run --select priced_sales
  - query: select sale_id, tea, pence from priced_sales order by all
  - write:
      models/priced_sales.sql: |
        select s.sale_id, s.tea, h.pence
        from {{ source('raw', 'sales') }} as s
        join {{ ref('teas_history') }} as h
            on h.tea = s.tea
            and s.sold_at >= h.dbt_valid_from
            and (s.sold_at < h.dbt_valid_to or h.dbt_valid_to is null)
  - dbt: run --select priced_sales
  - query: select sale_id, pence from priced_sales
