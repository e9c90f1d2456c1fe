-- A customer's first order may be years old, so this model
-- reads every order even in a sampled run.
select
    customer_id,
    min(id) as order_id
from {{ source('shop', 'orders').render() }}
group by customer_id
