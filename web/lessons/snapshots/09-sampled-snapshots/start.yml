now: "2024-07-09 12:00:00"
files:
  dbt_project.yml: |
    name: vegbox
    profile: vegbox
    models:
      +materialized: table
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: subscribers
            config:
              event_time: joined_at
  models/welcome_list.sql: |
    select name from {{ source('raw', 'subscribers') }}
  snapshots/subscribers_history.sql: |
    {% snapshot subscribers_history %}

    {{ config(
        unique_key='name',
        strategy='check',
        check_cols=['box'],
        hard_deletes='invalidate'
    ) }}

    select * from {{ source('raw', 'subscribers') }}

    {% endsnapshot %}
steps:
  - note: Subscribers to a vegetable box
    sql: |
      create schema raw;
      create table raw.subscribers (name varchar, box varchar, joined_at timestamp);
      insert into raw.subscribers values
        ('Nia', 'large', '2022-03-01 09:00'), ('Omar', 'small', '2023-11-12 19:00'), ('Pia', 'small', '2024-07-09 10:00');
  - dbt: snapshot
  - clock: "2024-07-10 12:00:00"
