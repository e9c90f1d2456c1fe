about: external_location is filled in by Python's format, % or Template, and a brace that names nothing stops the parse.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/s.yml: |
    sources:
      - name: made
        config: {meta: {size: 3}}
        tables:
          - {name: by_format, config: {external_location: "(select '{name} {size:03d}' as origin)"}}
          - {name: by_template, config: {formatter: template, external_location: "(select '$name ${size}$$ {x}' as origin)"}}
  models/a.sql: from {{ source('made', 'by_format') }} union all from {{ source('made', 'by_template') }}
steps:
  - dbt: run
  - query: from a
  - write:
      models/t.yml: |
        sources: [{name: odd, tables: [{name: braces, config: {external_location: "(select {'a': 1} as origin)"}}]}]
  - dbt: parse
