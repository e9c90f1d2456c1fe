about: >
  Only ISO dates and timestamps are inferred; a column that mixes them, or uses another order, is judged as a
  whole.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  seeds/times.csv: |
    iso_day,spaced,with_t,fraction,mixed,american,clock,zoned,compact,impossible
    2024-07-01,2024-07-01 08:00:00,2024-07-01T08:00:00,2024-07-01 08:00:00.250,2024-07-01,07/01/2024,08:00:00,2024-07-01T08:00:00Z,20240701,2024-02-30
    2024-12-31,2024-12-31 23:59:59,2024-12-31T23:59:59,2024-12-31 23:59:59.5,2024-12-31 10:00:00,12/31/2024,23:59:59,2024-12-31T08:00:00+02:00,20241231,2024-02-01
  seeds/loose.csv: |
    unpadded,minutes,month_only,slashed
    2024-7-1,2024-07-01 08:00,2024-07,2024/07/01
steps:
  - dbt: seed
  - query: select * from times
  - query: select * from loose
