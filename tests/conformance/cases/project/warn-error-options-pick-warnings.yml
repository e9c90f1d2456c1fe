about: >
  --warn-error-options promotes or silences warnings by name, from the flag or the project's flags.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: "{% if execute %}{% do exceptions.warn('careful') %}{% endif %} select 1 as id"
  models/schema.yml: |
    models: [{name: a, columns: [{name: id, data_tests: [{accepted_values: {arguments: {values: [2]}, config: {severity: warn}}}]}]}]
steps:
  - dbt: "run --warn-error-options '{error: [JinjaLogWarning]}'"
  - dbt: "build --warn-error-options '{error: all, warn: [JinjaLogWarning]}'"
  - dbt: "run --warn-error-options '{error: all, silence: [JinjaLogWarning]}'"
  - dbt: "run -s nothing --warn-error-options '{include: [NoNodesForSelectionCriteria]}'"
  - dbt: "run -s nothing --warn-error"
  - dbt: "ls -s nothing --warn-error"
