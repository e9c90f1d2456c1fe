-- The customers, as they are today.
create table raw.customers as
select
    id::integer as id,
    ['Ada', 'Bram', 'Cleo', 'Dev', 'Esme', 'Femi', 'Gus', 'Hana', 'Ivo', 'Juno', 'Kit', 'Lena',
     'Milo', 'Nia', 'Otto', 'Pia', 'Rui', 'Sana', 'Theo', 'Uma', 'Vik', 'Wren', 'Zara'][1 + (id - 1) % 23]
        || ' ' || chr(65 + (id * 7 % 26)::integer) || '.' as name,
    ['Leeds', 'Bristol', 'Glasgow', 'Cardiff', 'London', 'Belfast', 'York'][1 + id * 5 % 7] as city,
    case when id % 11 = 0 then 'gold' when id % 4 = 0 then 'silver' else 'free' end as membership,
    timestamp '2022-07-01' + to_hours(id * 7919 % 25000) as updated_at
from range(1, 481) as ids(id);
