now: "2024-07-01 06:00:00"
files:
  dbt_project.yml: |
    name: gym
    profile: gym
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: members
          - name: lockers
  snapshots/members_history.sql: |
    {% snapshot members_history %}

    {{ config(
        strategy='timestamp'
    ) }}

    select * from {{ source('raw', 'members') }}

    {% endsnapshot %}
steps:
  - note: A gym's members and lockers
    sql: |
      create schema raw;
      create table raw.members (member_id int, name varchar, plan varchar, changed_at timestamp);
      insert into raw.members values (1, 'Ada', 'basic', '2024-01-08 10:00'), (2, 'Bo', 'gold', '2024-03-15 18:00');
      create table raw.lockers (locker int, holder varchar, assigned_at timestamp);
      insert into raw.lockers values (11, 'Ada', '2024-01-08 10:05'), (12, 'Bo', '2024-03-15 18:05');
