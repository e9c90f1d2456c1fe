about: A seed whose lines end in different ways fails to load, and times with a fraction stay text unless they have a T.
files:
  dbt_project.yml: "name: shop\nprofile: shop\n"
  seeds/mixed.csv: "id,city\r\n1,Cork\n2,Bray\r\n3,Naas\n"
  seeds/times.csv: "spaced,with_t,uneven\n2024-01-31 10:00:00.5,2024-01-31T10:00:00.5,2024-01-31\n2024-01-31 10:00:00,2024-01-31T10:00:00,2024-01-31 10:00:00\n"
steps:
  - dbt: seed
  - query: select * from times
