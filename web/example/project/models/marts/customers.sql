with spending as (
    select
        customer_id,
        count(*) as orders,
        sum(total) as spent,
        max(ordered_at) as last_ordered_at
    from {{ ref('stg_orders') }}
    group by customer_id
)

select
    customers.*,
    coalesce(spending.orders, 0) as orders,
    coalesce(spending.spent, 0) as spent,
    spending.last_ordered_at
from {{ ref('stg_customers') }} as customers
left join spending using (customer_id)
