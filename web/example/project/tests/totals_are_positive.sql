-- A test passes when it finds no rows.
select order_id, total
from {{ ref('orders') }}
where total <= 0
