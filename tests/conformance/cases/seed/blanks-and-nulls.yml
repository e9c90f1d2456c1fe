about: >
  What empty cells, spaces and the word null load as, in numbers, text and a column with nothing else.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  seeds/empties.csv: |
    id,amount,label,nothing,spaced
    1,,,,a
    2,5,"",, b
    3,6,null,," "
    4,7,N/A,,None
  seeds/worded.csv: |
    id,amount
    1,null
    2,5
steps:
  - dbt: seed
  - query: select * from empties
  - query: select * from worded
