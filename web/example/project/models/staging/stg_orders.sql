{{ config(materialized='table', event_time='ordered_at') }}

select
    id as order_id,
    customer_id,
    album_id,
    status,
    quantity,
    {{ from_cents('total_cents') }} as total,
    ordered_at
from {{ source('shop', 'orders') }}
