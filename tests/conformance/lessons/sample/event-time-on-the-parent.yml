version: 1
about: The solutions and checks of the lesson sample/event-time-on-the-parent. tests/lessons/write-cases.js writes this file.
now: "2024-07-10 12:00:00"
files:
  dbt_project.yml: |
    name: library
    profile: library
    models:
      +materialized: table
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: loans
  models/stg_loans.sql: |
    select loan_id, title, out_ts as lent_at
    from {{ source('raw', 'loans') }}
  models/loan_report.sql: |
    {{ config(event_time='lent_at') }}

    select loan_id, title, lent_at
    from {{ ref('stg_loans') }}
steps:
  - sql: |
      create schema raw;
      create table raw.loans (loan_id int, title varchar, out_ts timestamp);
      insert into raw.loans values
        (1, 'Knots', '2024-02-12 10:00'), (2, 'Bees', '2024-05-03 15:30'), (3, 'Tides', '2024-06-24 11:15'),
        (4, 'Knots', '2024-07-08 16:40'), (5, 'Moss', '2024-07-10 09:20');
  - dbt: run --sample "3 days"
  - query: select count(*) as loans from loan_report
  - write:
      models/stg_loans.sql: |
        {{ config(event_time='lent_at') }}

        select loan_id, title, out_ts as lent_at
        from {{ source('raw', 'loans') }}
  - dbt: run --sample "3 days"
  - query: select loan_id from loan_report
  - query: select count(*) as loans from stg_loans
  - write:
      models/loan_count.sql: |
        select count(*) as loans
        from main.stg_loans
  - dbt: run --select loan_count --sample "3 days"
  - query: select loans from loan_count
