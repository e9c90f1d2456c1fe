select
    albums.id as album_id,
    albums.title as album,
    genres.genre,
    {{ from_cents('albums.price_cents') }} as price
from {{ source('shop', 'albums') }} as albums
join {{ ref('genres') }} as genres using (genre_id)
