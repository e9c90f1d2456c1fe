-- The catalogue of albums.
create schema raw;

create table raw.albums as
from (values
    (1, 'Blue Hour at the Harbour', 1, 2799),
    (2, 'Five Past Midnight', 1, 2499),
    (3, 'Brass and Rain', 1, 3199),
    (4, 'Sunday Shoes', 2, 2299),
    (5, 'Velvet Telegram', 2, 2699),
    (6, 'Gravel Choir', 3, 2199),
    (7, 'Loud Weather', 3, 2999),
    (8, 'The Last Ferry Out', 3, 2399),
    (9, 'Soft Machinery', 4, 2599),
    (10, 'Night Bus Diagrams', 4, 1999),
    (11, 'Hedgerow Songs', 5, 1899),
    (12, 'Suites for an Empty Hall', 6, 3499)
) as albums(id, title, genre_id, price_cents);
