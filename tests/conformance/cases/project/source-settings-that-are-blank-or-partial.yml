about: An empty name, a null filter or half a threshold leaves the inherited value in place, and a disabled source is not rendered.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    sources: {shop: {other: {+freshness: {warn_after: {count: 1, period: day}}}}}
  models/p.yml: |
    sources:
    - name: raw
      schema: "{{ env_var('RAW_SCHEMA', '') }}"
      database: ''
      config:
        freshness: {warn_after: {count: "{{ var('days', 1) }}", period: day}, filter: id > 0}
      tables:
      - {name: half, identifier: '', config: {freshness: {warn_after: {count: 3}}}}
      - {name: unfiltered, freshness: {filter: null}}
      - {name: revived, freshness: null, config: {freshness: {filter: id > 1}}}
    - name: other
      tables: [{name: t}]
    - name: paused
      description: "{{ doc('gone') }}"
      config: {enabled: false}
      tables: [{name: t}]
steps:
- dbt: ls --output json --output-keys "name relation_name config.freshness"
