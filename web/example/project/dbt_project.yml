name: shop
profile: shop

vars:
  vat_rate: 0.2

models:
  shop:
    marts:
      +materialized: table
    legacy:
      +tags: [legacy]
