about: >
  Under --full-refresh a microbatch model's SQL sees is_incremental() false in every batch, though its hooks do not.
  A retry at the first instant of a batch leaves that batch out. The window can also be read as two configs.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/events.sql: |
    {{ config(materialized='table', event_time='at_time') }}
    select timestamp '2024-07-10 09:30:00' + interval (n) hour as at_time from range(4) t(n)
  models/batched.sql: |
    {{ config(
      materialized='incremental', incremental_strategy='microbatch', event_time='at_time', batch_size='hour',
      begin='2024-07-10 09:00:00', post_hook="insert into seen values ('{{ is_incremental() }}')"
    ) }}
    select at_time, '{{ is_incremental() }}' as was_incremental, '{{ should_full_refresh() }}' as refreshed,
      '{{ model.config.__dbt_internal_microbatch_event_time_start }}' as since,
      '{{ config.get("__dbt_internal_microbatch_event_time_end") }}' as until
    from {{ ref('events') }}, switch
steps:
  - sql: create table seen (was_incremental varchar)
  - dbt: run
  - sql: create table switch as select 1 as is_on
  - dbt: retry
  - query: from batched
  - dbt: run --full-refresh
  - query: from batched
  - query: from seen
