-- Three years of orders, up to an hour before the clock.
-- Plain arithmetic stands in for chance, so every DuckDB makes the same rows.
create table raw.orders as
with draws as (
    select
        id,
        (id * id * 31 + id * 7919) % 10007 as a,
        (id * id * 17 + id * 104729) % 9973 as b,
        timestamp '2022-07-01' + to_seconds(
            floor(94647600 * (1.5 * id / 60000 - 0.5 * id * id / 3600000000))::bigint - id * id % 701
        ) as ordered_at
    from range(1, 60001) as ids(id)
)
select
    draws.id::integer as id,
    (1 + a % (40 + draws.id * 440 // 60000))::integer as customer_id,
    albums.id as album_id,
    case
        when ordered_at > timestamp '2025-06-29 12:00:00' then 'placed'
        when ordered_at > timestamp '2025-06-26 12:00:00' then 'shipped'
        when a % 29 = 0 then 'returned'
        else 'delivered'
    end as status,
    case when b % 13 = 0 then 2 else 1 end as quantity,
    quantity * albums.price_cents as total_cents,
    ordered_at
from draws
join raw.albums as albums on albums.id = 1 + least(b % 12, a % 17)
order by draws.id;
