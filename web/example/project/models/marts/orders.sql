{{ config(event_time='ordered_at') }}

with orders as (
    select * from {{ ref('stg_orders') }}
),

albums as (
    select * from {{ ref('stg_albums') }}
),

firsts as (
    select * from {{ ref('first_orders') }}
)

select
    orders.order_id,
    orders.ordered_at,
    orders.customer_id,
    albums.album,
    albums.genre,
    orders.status,
    orders.total,
    round(orders.total * {{ var('vat_rate') }}, 2) as vat,
    firsts.order_id is not null as is_first_order
from orders
join albums using (album_id)
left join firsts using (order_id)
