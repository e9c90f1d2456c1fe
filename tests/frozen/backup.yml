# A backup of a whole Dabble workspace, passwords included. To send it to someone, use Share instead.
version: 1
title: Kept
now: "2024-07-10 12:00:00"
clockType: timestamp
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: select 1
steps:
  - write:
      models/a.sql: select 'kept'
  - write:
      models/a.sql: null
      models/b.sql: select 'kept'
  - env:
      REGION: eu
view:
  file: models/b.sql
backup:
  realTime: false
  consoleText: from a
  details:
    - index: 1
      change:
        kind: do
        label: Moved models/a.sql to models/b.sql
  otherHistories:
    - reason: Step 1 was deleted
      left: 1799079320911
      forgotten: true
      sharedSteps: 0
      steps:
        - target: dev
        - write:
            models/a.sql: select 'kept'
        - write:
            models/a.sql: null
            models/b.sql: select 'kept'
        - env:
            REGION: eu
      details:
        - index: 2
          change:
            kind: do
            label: Moved models/a.sql to models/b.sql
  earlierTexts:
    - kind: file
      path: models/a.sql
      replaced: 1799079320910
      head: 0
      middle: select 'erased'
      tail: 0
