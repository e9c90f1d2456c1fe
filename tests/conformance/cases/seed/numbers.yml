about: >
  Whole values are INTEGER however they are written and a true fraction makes DOUBLE; nan is taken for a
  number and fails to load.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  seeds/numbers.csv: |
    whole,zeros,fraction,whole_fraction,signed,exponent,bare_point,padded
    1,007,1.5,1.0,+3,1e3,.5, 4
    -2,010,2,2.00,-4,2E2,5.,5
  seeds/special.csv: |
    word,hex,grouped
    nan,0x1F,1_000
    inf,0x20,2_000
steps:
  - dbt: seed
  - query: select * from numbers
  - query: select * from special
