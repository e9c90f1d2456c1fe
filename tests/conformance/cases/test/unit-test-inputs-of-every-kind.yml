about: >
  Sources, ephemeral models and snapshots can be inputs, and fixture values may be lists, structs, quotes and
  nulls; an ephemeral input needs a SQL fixture.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/sources.yml: |
    sources: [{name: main, tables: [{name: people}]}]
  models/inlined.sql: "{{ config(materialized='ephemeral') }} select 1 as id"
  snapshots/history.yml: |
    snapshots: [{name: history, relation: "source('main', 'people')", config: {unique_key: id, strategy: check, check_cols: all}}]
  models/joined.sql: |
    with people as (select * from {{ source('main', 'people') }})
    select id, p.name, len(p.pets) as pets, p.home.city as city, h.dbt_valid_to is null as live
    from people p join {{ ref('inlined') }} using (id) join {{ ref('history') }} h using (id)
  models/unit.yml: |
    unit_tests:
      - name: all_kinds
        model: joined
        given:
          - input: source('main', 'people')
            rows: [{ID: 7, name: "O'Hara", pets: "[1, 2]", home: "{city: Cork}"}]
          - {input: ref('inlined'), format: sql, rows: select 7 as id}
          - {input: ref('history'), format: csv, rows: "id,dbt_valid_to\n7,\n"}
        expect: {rows: [{id: 7, name: "O'Hara", pets: 2, city: Cork, live: true}]}
      - name: ephemeral_as_dicts
        model: joined
        given:
          - {input: "source('main', 'people')", rows: []}
          - {input: ref('inlined'), rows: [{id: 7}]}
          - {input: ref('history'), rows: []}
        expect: {rows: []}
steps:
  - sql: create table people (id int, name varchar, pets int[], home struct(city varchar))
  - dbt: snapshot
  - dbt: test
