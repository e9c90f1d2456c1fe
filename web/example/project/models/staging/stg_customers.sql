select
    id as customer_id,
    name as customer,
    city,
    membership
from {{ source('shop', 'customers') }}
