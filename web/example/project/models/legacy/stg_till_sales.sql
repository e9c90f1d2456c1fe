select
    receipt,
    sold_on,
    {{ from_cents('pence') }} as total
from {{ source('old_till', 'till_sales') }}
