about: What dbt demands of a Python model's text before it runs any.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
steps:
  - write:
      models/a.py: |
        def build(dbt, session):
            return 1
  - dbt: parse
  - write:
      models/a.py: |
        def model(session, dbt):
            return 1
  - dbt: parse
  - write:
      models/a.py: |
        def model(dbt):
            return 1
  - dbt: parse
  - write:
      models/a.py: |
        def model(dbt, session):
            if True:
                return 1
  - dbt: parse
  - write:
      models/a.py: |
        def model(dbt, session):
            return 1, 2
  - dbt: parse
  - write:
      models/a.py: |
        def model(dbt, session):
            return session.sql("{{ 1 }}")
  - dbt: parse
  - write:
      models/a.py: |
        def model(dbt, session):
            name = "a"
            return dbt.ref(name)
  - dbt: parse
  - write:
      models/a.py: |
        def model(dbt, session):
            kind = "table"
            dbt.config(materialized=kind)
            return 1
  - dbt: parse
  - write:
      models/a.py: |
        def model(dbt, session):
            return dbt.ref("nowhere")
  - dbt: parse
  - write:
      models/a.py: |
        def model(dbt, session):
            return dbt.config.get()
  - dbt: parse
  - write:
      models/a.py: |
        def model(dbt: "Dbt", session: dict[str, int] = None) -> "Rows": return f(1, 2)
  - dbt: parse
  - write:
      models/a.py: |
        def model(dbt, session):
            return (
                session.sql("a, b")
            )  # done, then


        def other():
            pass
  - dbt: parse
  - write:
      models/a.py: |
        def model(dbt, session):
            dbt.config(tags=["a", "b"], meta={"x": -1.5e3, "y": None})
            return """a,
            b"""
  - dbt: parse
  - write:
      models/a.py: |
        def model(dbt, session):
            return session.sql("select 1 as id")
      models/a.yml: |
        models:
          - name: a
            config: {contract: {enforced: true}}
            columns: [{name: id, data_type: int}]
  - dbt: run
