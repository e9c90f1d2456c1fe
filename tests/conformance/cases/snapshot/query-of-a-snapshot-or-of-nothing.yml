about: >
  A snapshot's query may read another snapshot, end in a comment, or be empty at first.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    snapshots: {+unique_key: id, +strategy: check, +check_cols: all}
  snapshots/all.sql: |
    {% snapshot first %} select * from prices {% endsnapshot %}
    {% snapshot third %} select id, price from {{ ref('first') }} where dbt_valid_to is null order by id {% endsnapshot %}
    {% snapshot commented %} select * from prices -- all of them
    {% endsnapshot %}
steps:
  - sql: create table prices (id int, price int)
  - dbt: snapshot
  - sql: insert into prices values (1, 5)
  - clock: "2024-07-11 12:00:00"
  - dbt: snapshot
  - sql: update prices set price = 6
  - dbt: snapshot
  - query: select * from first
  - query: select * from third
