about: >
  pytz zones convert and localize datetimes, daylight saving included.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/probe.sql: |
    {% macro probe() %}
      {% set zone = modules.pytz.timezone('America/New_York') %}
      {% set winter = zone.localize(modules.datetime.datetime(2024, 1, 15, 8)) %}
      {% do print([run_started_at.astimezone(zone), run_started_at.astimezone(zone).strftime('%H:%M %Z %z'), zone, zone.zone, run_started_at.tzinfo] | join(' | ')) %}
      {% do print([winter, winter.astimezone(modules.pytz.utc).isoformat(), winter.utcoffset(), winter.timestamp(), winter < run_started_at] | join(' | ')) %}
      {% do print([modules.datetime.datetime.now(modules.pytz.timezone('Asia/Kolkata')), run_started_at.replace(tzinfo=none)] | join(' | ')) %}
    {% endmacro %}
steps:
  - dbt: run-operation probe
