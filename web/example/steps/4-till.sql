-- Sales from the old till.
create table raw.till_sales as
select
    'T-' || (1000 + id) as receipt,
    date '2021-01-02' + (id // 12 * 7)::integer as sold_on,
    (800 + id * id * 37 % 2700)::integer as pence
from range(900) as ids(id);
