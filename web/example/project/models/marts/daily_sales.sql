{% set genres = ['Jazz', 'Soul', 'Rock'] -%}

select
    cast(ordered_at as date) as day,
    count(*) as orders,
    {%- for genre in genres %}
    sum(case when genre = '{{ genre }}' then total end) as {{ genre | lower }},
    {%- endfor %}
    sum(total) as revenue
from {{ ref('orders') }}
where status <> 'returned'
group by day
