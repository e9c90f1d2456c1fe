{{ config(materialized='table') }}

select
    {{ dbt.date_trunc('month', 'sold_on') }} as month,
    count(*) as receipts,
    sum(total) as takings
from {{ ref('stg_till_sales') }}
group by month
