about: >
  package: selects a project's nodes, `this` meaning the root; version: and dotted or suffixed names select
  versions.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  packages.yml: |
    packages: [{local: dbt_packages/tools}]
  dbt_packages/tools/dbt_project.yml: "name: tools"
  dbt_packages/tools/models/util/calendar.sql: select 1
  models/plain.sql: select 1
  models/people_v1.sql: select 1
  models/people_v2.sql: select 1
  models/people_v3.sql: select 1
  models/schema.yml: |
    models: [{name: people, latest_version: 2, versions: [{v: 1}, {v: 2}, {v: 3}]}]
steps:
  - dbt: ls -s package:tools version:old version:prerelease
  - dbt: ls -s package:this,version:none version:latest
  - dbt: ls -s people.v1 people_v3 tools.util
  - dbt: ls -s people path:models/util --output name
  - dbt: ls -s version:newest
    mentions: [newest]
