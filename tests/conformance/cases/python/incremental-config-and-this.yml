about: dbt.is_incremental, dbt.this, dbt.config.get and meta_get, with hooks, a versioned ref and a docstring that names no
  ref.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/events_v1.sql: |
    select * from raw_events
  models/schema.yml: |
    models:
      - name: events
        versions: [{v: 1}]
      - name: tally
        config:
          meta: {factor: 10}
          pre_hook: create or replace table noted as select 'before' as note
          post_hook: update {{ this }} set note = note || ' and after' where note = 'before'
  models/tally.py: |
    def model(dbt, session):
        """Reads events, and never dbt.ref("nothing")."""
        dbt.config(
            materialized="incremental",  # one row an id :)
            unique_key="id",
        )
        events = dbt.ref("shop", "events", v=1)
        if dbt.is_incremental:
            events = events.filter(f"id >= (select max(id) from {dbt.this})")
        about = f"{dbt.this.schema}.{dbt.this.identifier} {dbt.config.get('unique_key')} {dbt.config.get('absent', 'none')}"
        return events.project(f"id, n * {dbt.config.meta_get('factor', 1)} as n, '{about}' as about, (from noted) as note")
steps:
  - sql: create table raw_events as from (values (1, 1), (2, 2)) t(id, n)
  - dbt: run
  - query: from tally
  - sql: update raw_events set n = n + 1; insert into raw_events values (3, 9)
  - dbt: run
  - query: from tally
  - dbt: run --full-refresh
  - query: from tally
  - query: select table_name from information_schema.tables
