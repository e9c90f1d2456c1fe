{% snapshot customers_history %}

{{ config(
    target_schema='snapshots',
    unique_key='id',
    strategy='timestamp',
    updated_at='updated_at',
    hard_deletes='invalidate'
) }}

select * from {{ source('shop', 'customers') }}

{% endsnapshot %}
