about: A session reads Python variables as tables, takes parameters, and gives rows as Python values.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/orders.sql: |
    select * from (values (1, 10, 5.5), (2, 10, 7.0), (3, 20, 1.25), (4, 30, null)) t(id, buyer_id, total)
  models/buyers.sql: |
    select * from (values (10, 'Ann'), (20, 'Bo'), (40, 'Cy')) t(buyer_id, name)
  models/by_variable.py: |
    def model(dbt, session):
        big = dbt.ref("orders").filter("total > 2")
        names = dbt.ref("buyers")
        big = session.sql("with b as (from big) select name, sum(total) as total from b join names using (buyer_id) group by 1;")
        session.sql("create temp table kept as from big")
        return session.sql("from big union all from kept")
  models/by_rows.py: |
    import datetime


    def model(dbt, session):
        session.execute("create temp table made (id int, label varchar, day date)")
        rows = [(id, f"it's {total}?", datetime.date(2024, 1, id)) for id, _, total in dbt.ref("orders").fetchall()]
        session.executemany("insert into made values (?, ?, ?)", rows)
        (last,) = session.execute("select max(id) from made where label <> $no", {"no": "x"}).fetchone()
        return session.sql("from made where id < ?", params=[last])
  models/as_text.py: |
    def model(dbt, session):
        values = session.sql("""
            select 1::tinyint, 2::hugeint, 1.50, 0.1::double, 'nan'::float, true, null, date '2024-01-02', time '03:04:05.5',
                timestamp '2024-01-02 03:04:05.678', interval '1 month 2 days -03:00:01.5', 'a\\x00\\xFF'::blob,
                '00000000-0000-4000-8000-000000000001'::uuid, ['a, b', 'NULL', null, '', 'it''s', ' [x]'], [[1], []], [1, 2]::int[2],
                {'a': 1, 'b c': {'at': time '01:02:03', 'xs': [1.5]}}, map {'k=': 1, 'j': null}""").fetchone()
        orders = dbt.ref("orders")
        facts = [*values, orders.columns, [str(each) for each in orders.types], orders.shape, len(orders), "id" in orders]
        return session.sql("select unnest(?) as fact", params=[[repr(fact) for fact in facts]])
steps:
  - dbt: run
  - query: from by_variable
  - query: from by_rows
  - query: from as_text
