about: >
  Seeding again replaces the rows; changed columns need --full-refresh, and a failed load keeps the old rows.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  seeds/codes.csv: |
    id,label
    1,a
steps:
  - dbt: seed
  - write:
      seeds/codes.csv: |
        id,label
        2,7
  - dbt: seed
  - query: select * from codes
  - write:
      seeds/codes.csv: |
        id,label,extra
        3,c,x
  - dbt: seed
  - query: select * from codes
  - dbt: seed --full-refresh
  - query: select * from codes
