about: >
  A byte-order mark and Windows line ends are read in SQL, YAML and Markdown, and folders may hold spaces and accents.
  A tab may stand inside a YAML value, but not in its indentation.
files:
  dbt_project.yml: "\uFEFFname: shop\r\nprofile: shop\r\nvars:\r\n  tabbed: \"a\tb\"\r\n"
  models/été 2024/café.sql: "\uFEFF{{ config(materialized='table') }}\r\nselect '{{ var('tabbed') }}' as a,\r\n\t{{ two() }} as b, 'x\r\ny' as c\r\n"
  macros/two.sql: "\uFEFF{% macro two() %}\r\n2\r\n{% endmacro %}\r\n"
  models/notes.md: "\uFEFF{% docs note %}\r\nA note\r\n{% enddocs %}\r\n"
  models/schema.yml: "\uFEFFmodels:\r\n  - name: café\r\n    description: \"{{ doc('note') }}\"\r\n    columns:\r\n      - name: b\r\n        data_tests: [not_null]\r\n"
steps:
  - dbt: build
  - query: select a, b, length(c) as c from "café"
  - write: {models/schema.yml: "models:\n\t- name: café\n"}
  - dbt: parse
    mentions: [schema.yml, tab]
  - write: {models/schema.yml: "models:\n  - name:\tcafé\t\n    description: a\t# b\n"}
  - dbt: parse
  - write: {models/schema.yml: "models:\n  - name: café\n\t\n    description: a\n"}
  - dbt: parse
