title: Subscriptions
about: Four months of upgrades and cancellations in a snapshot, and monthly revenue read from its history.
now: "2025-01-01 06:00:00"
view: { file: models/monthly_revenue.sql }
files:
  dbt_project.yml: |
    name: magazine
    profile: magazine
    models:
      +materialized: table
  seeds/plans.csv: |
    plan,pence_a_month
    digital,400
    print,700
    patron,1500
  snapshots/subscriptions.yml: |
    snapshots:
      - name: subscriptions_history
        relation: source('billing', 'subscriptions')
        config:
          unique_key: reader_id
          strategy: timestamp
          updated_at: updated_at
          hard_deletes: invalidate
  models/sources.yml: |
    sources:
      - name: billing
        tables:
          - name: subscriptions
            columns:
              - name: reader_id
                data_tests: [unique, not_null]
  models/monthly_revenue.sql: |
    with months as (
        select range as month
        from range(timestamp '2025-01-01', now()::timestamp, interval 1 month)
    )

    select month::date as month, count(*) as readers, sum(pence_a_month) / 100 as pounds
    from months
    join {{ ref('subscriptions_history') }} as history
        on dbt_valid_from <= month
        and (month < dbt_valid_to or dbt_valid_to is null)
    join {{ ref('plans') }} as plans on plans.plan = history.plan
    group by month
  models/plan_changes.sql: |
    select was.plan as old_plan, became.plan as new_plan, count(*) as readers
    from {{ ref('subscriptions_history') }} as was
    join {{ ref('subscriptions_history') }} as became
        on became.reader_id = was.reader_id
        and became.dbt_valid_from = was.dbt_valid_to
    group by all
steps:
  - note: Sixty readers
    sql: |
      create schema billing;
      create table billing.subscriptions as
        select n as reader_id, if(n % 3 = 0, 'print', 'digital') as plan, timestamp '2024-12-20' - to_days(5 * n) as updated_at
        from range(1, 61) as numbers(n);
  - dbt: snapshot
  - clock: "2025-02-01 06:00:00"
  - note: A January offer
    sql: |
      update billing.subscriptions set plan = 'print', updated_at = timestamp '2025-01-05' + to_days(reader_id % 20)
      where plan = 'digital' and reader_id % 4 = 0
  - dbt: snapshot
  - clock: "2025-02-28 06:00:00"
  - note: Some cancel, and their rows are deleted
    sql: delete from billing.subscriptions where reader_id % 7 = 0
  - dbt: snapshot
  - clock: "2025-04-01 06:00:00"
  - note: The patron plan opens, and one reader comes back
    sql: |
      update billing.subscriptions set plan = 'patron', updated_at = '2025-03-12' where reader_id % 10 = 2;
      insert into billing.subscriptions values (14, 'digital', '2025-03-20')
  - dbt: build
