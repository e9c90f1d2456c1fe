-- An analysis is compiled but never run. Preview it to see its rows.
select album, genre, count(*) as orders, sum(total) as revenue
from {{ ref('orders') }}
group by album, genre
order by revenue desc
limit 10
