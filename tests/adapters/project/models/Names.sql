{{ config(schema='Marts') }}
with own as (select * from {{ ref('inner') }})
select {{ adapter.quote('a b') }}, {{ adapter.quote_as_configured('Name', 'identifier') }},
  {{ adapter.quote_seed_column('Name', none) }}, {{ adapter.dispatch('which')() }}, {{ adapter.type() }}
from {{ this }}, {{ ref('orders') }}, {{ source('raw', 'Plain') }}, {{ source('raw', 'Quoted') }}
