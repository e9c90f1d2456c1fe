about: >
  A seed's names are quoted unless quote_columns is false, and column_types are Postgres's types.
warehouse: postgres
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    seeds:
      shop:
        folded: {+quote_columns: false}
        typed:
          +column_types: {zip: varchar(5), price: "numeric(6, 2)", at: timestamptz, big: int8, ratio: float, paid: boolean}
  seeds/quoted.csv: "Id,Full Name\n1,Ann\n"
  seeds/folded.csv: "Id,Name\n1,Ann\n"
  seeds/typed.csv: |
    zip,price,at,big,ratio,paid
    01234,1.005,2024-07-01 10:00:00+02,9000000000,0.1,yes
    ,,,,,f
steps:
  - dbt: seed
  - query: select * from quoted
  - query: select * from folded
  - query: select * from typed
