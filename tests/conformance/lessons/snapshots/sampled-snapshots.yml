version: 1
about: The solutions and checks of the lesson snapshots/sampled-snapshots. tests/lessons/write-cases.js writes this file.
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
  - sql: |
      create schema raw;
      create table raw.subscribers (name varchar, box varchar, joined_at timestamp);
      insert into raw.subscribers values
        ('Nia', 'large', '2022-03-01 09:00'), ('Omar', 'small', '2023-11-12 19:00'), ('Pia', 'small', '2024-07-09 10:00');
  - dbt: snapshot
  - clock: "2024-07-10 12:00:00"
  - dbt: build --sample "3 days"
  - query: select name, dbt_valid_to::date as valid_to from subscribers_history order by name
  - clock: "2024-07-11 12:00:00"
  - dbt: snapshot
  - query: select dbt_valid_from::date as valid_from, dbt_valid_to::date as valid_to from subscribers_history where name = 'Nia' order by 1
  - clock: "2024-07-12 06:00:00"
  - write:
      snapshots/subscribers_history.sql: |
        {% snapshot subscribers_history %}

        {{ config(
            unique_key='name',
            strategy='check',
            check_cols=['box'],
            hard_deletes='invalidate'
        ) }}

        select * from {{ source('raw', 'subscribers').render() }}

        {% endsnapshot %}
  - dbt: build --sample "3 days"
  - query: select name from welcome_list
  - query: select name, dbt_valid_to::date as valid_to from subscribers_history where dbt_valid_to is not null
