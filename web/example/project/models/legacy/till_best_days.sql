{{ config(enabled=false) }}

-- Nobody reads this any more, so it is switched off and dbt skips it.
select sold_on, sum(total) as takings
from {{ ref('stg_till_sales') }}
group by sold_on
order by takings desc
limit 10
