select
    receipt,
    sold_on,
    {{ from_cents('pence') }} as total
from {{ source('till', 'sales') }}
