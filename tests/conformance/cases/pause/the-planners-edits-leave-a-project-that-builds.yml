about: "The retirement planner's edits parse and build: chained default
  selectors, a disabled folder, seed and source, and a chain moved to analyses."
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models:
      shop:
        # The stall's till.
        legacy:
          +tags: [old] # since 2019
  models/legacy/stg_till.sql: |-
    -- Receipts.
    {{ config(materialized='table') }}
    from {{ source('till', 'sales') }}
  models/legacy/legacy.yml: |
    models:
      - name: stg_till # keep me
        columns:
          - { name: id, data_tests: [unique] }
    unit_tests:
      - name: copies
        model: stg_till
        given: [{ input: "source('till', 'sales')", rows: [{ id: 1 }] }]
        expect: { rows: [{ id: 1 }] }
  models/takings.sql: |-
    {{ config(materialized='table') }}
    from {{ ref('stg_till') }}
  models/orders.sql: select 1 as id
  models/shop.yml: |
    sources:
      - name: till # the old one
        schema: main
        tables: [{ name: sales }]
    exposures:
      - name: screen
        # Above the counter.
        type: dashboard
        owner: { name: Floor }
        depends_on: [ref('takings'), ref('orders')]
  analyses/best.sql: from {{ ref('takings') }}
  tests/agree.sql: from {{ ref('orders') }} except from {{ ref('takings') }}
  seeds/rates.csv: |
    id
    1
  models/priced.sql: |
    {{ config(enabled=var('on', true)) }}
    select * from {{ ref('rates') }}
steps:
  - sql: create table sales as select 1 as id
  - dbt: build
  - write:
      selectors.yml: |
        selectors:
          - name: without_till
            default: false # for each command without --select or --exclude
            definition:
              union:
                - "package:*"
                - exclude:
                    - "source:till+"
          - name: without_orders
            default: true # for each command without --select or --exclude
            definition:
              union:
                - "selector:without_till"
                - exclude:
                    - "orders"
  - dbt: ls --resource-type all
  - dbt: build
  - write:
      selectors.yml: null
  - write:
      analyses/best.sql: |-
        {{ config(enabled=false) }}
        from {{ ref('takings') }}
      dbt_project.yml: |
        name: shop
        profile: shop
        models:
          shop:
            # The stall's till.
            legacy:
              +enabled: false
              +tags: [old] # since 2019

        seeds:
          shop:
            rates:
              +enabled: false
      models/shop.yml: |
        sources:
          - name: till # the old one
            schema: main
            tables: [{ name: sales }]
        exposures:
          - name: screen
            config:
              enabled: false
            # Above the counter.
            type: dashboard
            owner: { name: Floor }
            depends_on: [ref('takings'), ref('orders')]
      models/takings.sql: |-
        {{ config(enabled=false) }}
        {{ config(materialized='table') }}
        from {{ ref('stg_till') }}
      models/priced.sql: |
        {{ config(enabled=var('on', true)) }}
        select * from {{ ref('rates') }}

        {{ config(enabled=false) }}
  - dbt: ls --resource-type all
  - dbt: build
  - write:
      analyses/best.sql: from {{ ref('takings') }}
      dbt_project.yml: |
        name: shop
        profile: shop
        models:
          shop:
            # The stall's till.
            legacy:
              +tags: [old] # since 2019
      models/shop.yml: |
        sources:
          - name: till # the old one
            schema: main
            tables: [{ name: sales }]
        exposures:
          - name: screen
            # Above the counter.
            type: dashboard
            owner: { name: Floor }
            depends_on: [ref('takings'), ref('orders')]
      models/takings.sql: |-
        {{ config(materialized='table') }}
        from {{ ref('stg_till') }}
      models/priced.sql: |
        {{ config(enabled=var('on', true)) }}
        select * from {{ ref('rates') }}
  - write:
      analyses/best.sql: |-
        {{ config(enabled=false) }}
        from {{ ref('takings') }}
      models/legacy/stg_till.sql: |-
        {{ config(enabled=false) }}
        -- Receipts.
        {{ config(materialized='table') }}
        from {{ source('till', 'sales') }}
      models/shop.yml: |
        sources:
          - name: till # the old one
            config:
              enabled: false
            schema: main
            tables: [{ name: sales }]
        exposures:
          - name: screen
            config:
              enabled: false
            # Above the counter.
            type: dashboard
            owner: { name: Floor }
            depends_on: [ref('takings'), ref('orders')]
      models/takings.sql: |-
        {{ config(enabled=false) }}
        {{ config(materialized='table') }}
        from {{ ref('stg_till') }}
  - dbt: ls --resource-type all
  - dbt: build
  - write:
      analyses/best.sql: from {{ ref('takings') }}
      models/legacy/stg_till.sql: |-
        -- Receipts.
        {{ config(materialized='table') }}
        from {{ source('till', 'sales') }}
      models/shop.yml: |
        sources:
          - name: till # the old one
            schema: main
            tables: [{ name: sales }]
        exposures:
          - name: screen
            # Above the counter.
            type: dashboard
            owner: { name: Floor }
            depends_on: [ref('takings'), ref('orders')]
      models/takings.sql: |-
        {{ config(materialized='table') }}
        from {{ ref('stg_till') }}
  - write:
      analyses/best.sql: |-
        {{ config(enabled=false) }}
        from {{ ref('takings') }}
      analyses/legacy/stg_till.sql: |-
        -- Receipts.
        {{ config(materialized='table') }}
        from {{ source('till', 'sales') }}
      analyses/takings.sql: |-
        {{ config(enabled=false) }}
        {{ config(materialized='table') }}
        from {{ ref('stg_till') }}
      models/legacy/legacy.yml: |
        # models:
        #   - name: stg_till # keep me
        #     columns:
        #       - { name: id, data_tests: [unique] }
        # unit_tests:
        #   - name: copies
        #     model: stg_till
        #     given: [{ input: "source('till', 'sales')", rows: [{ id: 1 }] }]
        #     expect: { rows: [{ id: 1 }] }
      models/legacy/stg_till.sql: null
      models/shop.yml: |
        sources:
          - name: till # the old one
            schema: main
            tables: [{ name: sales }]
        exposures:
          - name: screen
            config:
              enabled: false
            # Above the counter.
            type: dashboard
            owner: { name: Floor }
            depends_on: [ref('takings'), ref('orders')]
      models/takings.sql: null
  - dbt: ls --resource-type all
  - dbt: build
