about: A snapshot takes the same instant at another offset for no change, and keeps the type of a zoned updated_at.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  snapshots/history.sql: |
    {% snapshot by_time %}
    {{ config(unique_key='id', strategy='timestamp', updated_at='changed_at', hard_deletes='invalidate') }}
    select * from people
    {% endsnapshot %}
    {% snapshot by_value %}
    {{ config(unique_key='id', strategy='check', check_cols=['changed_at']) }}
    select * from people
    {% endsnapshot %}
steps:
  - sql: |
      create table people (id int, city text, changed_at timestamptz);
      insert into people values
        (1, 'Leeds', '2024-07-01 09:00:00+01'), (2, 'York', '2024-07-01 09:00:00+01'), (3, 'Hull', '2024-07-01 09:00:00+01')
  - dbt: snapshot
  - clock: "2024-07-11 08:00:00"
  - sql: |
      update people set city = 'Tokyo', changed_at = '2024-07-01 17:00:00+09' where id = 1;
      update people set city = 'Lima', changed_at = '2024-07-01 04:00:00-05' where id = 2;
      delete from people where id = 3
  - dbt: snapshot
  - query: select * from by_time
  - query: select * from by_value
