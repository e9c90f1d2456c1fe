about: A Python model that fails keeps its old table and skips its children, and the others run.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/raises.py: |
    def model(dbt, session):
        return session.sql("select 1 as id")
  models/child.sql: |
    select * from {{ ref('raises') }}
  models/inline.sql: |
    {{ config(materialized='ephemeral') }} select 1 as id
steps:
  - dbt: run
  - write:
      models/raises.py: |
        def model(dbt, session):
            share = 1 / 0
            return session.sql("select 1 as id")
      models/as_view.py: |
        def model(dbt, session):
            dbt.config(materialized="view")
            return session.sql("select 1 as id")
      models/lacks_library.py: |
        import sklearn.linear_model

        def model(dbt, session):
            return session.sql("select 1 as id")
      models/gives_list.py: |
        def model(dbt, session):
            return [1]
      models/bad_column.py: |
        def model(dbt, session):
            return session.sql("select 1 as id").filter("nope > 1")
      models/reads_inline.py: |
        def model(dbt, session):
            return dbt.ref("inline")
      models/fine.py: |
        def model(dbt, session):
            return session.sql("select 1 as id")
  - dbt: run
    mentions:
      - ZeroDivisionError
      - sklearn
      - nope
  - query: from raises
