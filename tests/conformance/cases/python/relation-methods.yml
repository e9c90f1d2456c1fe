about: The methods of a DuckDB relation, chained in Python models.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/orders.sql: |
    select * from (values (1, 10, 5.5), (2, 10, 7.0), (3, 20, 1.25), (4, 30, null)) t(id, buyer_id, total)
  models/buyers.sql: |
    select * from (values (10, 'Ann'), (20, 'Bo'), (40, 'Cy')) t(buyer_id, name)
  models/joined_using.py: |
    def model(dbt, session):
        return dbt.ref("orders").join(dbt.ref("buyers").set_alias("b"), "buyer_id", how="left")
  models/joined_on.py: |
    def model(dbt, session):
        return dbt.ref("orders").set_alias("o").join(dbt.ref("buyers").set_alias("b"), "o.buyer_id = b.buyer_id").filter("o.id > 1").project("o.id, b.name")
  models/joined_whole.py: |
    def model(dbt, session):
        return dbt.ref("orders").set_alias("o").join(dbt.ref("buyers").set_alias("b"), "o.buyer_id = b.buyer_id", "outer")
  models/joined_thrice.py: |
    def model(dbt, session):
        return dbt.ref("orders").set_alias("o").join(dbt.ref("buyers").set_alias("b"), "o.buyer_id = b.buyer_id").join(dbt.ref("buyers").set_alias("c"), "c.buyer_id > b.buyer_id").select("o.id, c.name")
  models/unmatched.py: |
    def model(dbt, session):
        return dbt.ref("orders").join(dbt.ref("buyers"), "buyer_id", "anti")
  models/crossed.py: |
    def model(dbt, session):
        return dbt.ref("orders").select("id").cross(dbt.ref("buyers").select("name")).count("*")
  models/grouped.py: |
    def model(dbt, session):
        return dbt.ref("orders").aggregate("buyer_id, sum(total)")
  models/grouped_by.py: |
    def model(dbt, session):
        return dbt.ref("orders").aggregate("count(*) as n", "buyer_id")
  models/summed.py: |
    def model(dbt, session):
        return dbt.ref("orders").sum("total", "buyer_id", projected_columns="buyer_id")
  models/means.py: |
    def model(dbt, session):
        return dbt.ref("orders").mean("id, total")
  models/spread.py: |
    def model(dbt, session):
        return dbt.ref("orders").std("id")
  models/counted.py: |
    def model(dbt, session):
        return dbt.ref("orders").value_counts("buyer_id")
  models/uniques.py: |
    def model(dbt, session):
        return dbt.ref("orders").unique("buyer_id")
  models/windowed.py: |
    def model(dbt, session):
        return dbt.ref("orders").max("id", window_spec="over (partition by buyer_id)", projected_columns="id")
  models/paged.py: |
    def model(dbt, session):
        return dbt.ref("orders").order("id desc").limit(2, offset=1)
  models/sorted_first.py: |
    def model(dbt, session):
        return dbt.ref("orders").sort("total").limit(1)
  models/stacked.py: |
    def model(dbt, session):
        return dbt.ref("orders").select("buyer_id").union(dbt.ref("buyers").select("buyer_id"))
  models/without.py: |
    def model(dbt, session):
        return dbt.ref("orders").select("buyer_id").except_(dbt.ref("buyers").limit(1).select("buyer_id"))
  models/shared.py: |
    def model(dbt, session):
        return dbt.ref("orders").select("buyer_id").intersect(dbt.ref("orders")["buyer_id"]).distinct()
  models/queried.py: |
    def model(dbt, session):
        return dbt.ref("orders").query("o", "select max(id) as last from o")
  models/listed.py: |
    def model(dbt, session):
        return session.values([1, "a", 2.5, None, True])
  models/picked.py: |
    def model(dbt, session):
        return dbt.ref("orders").select("id", "total")
steps:
  - dbt: run
  - query: from joined_using
  - query: from joined_on
  - query: from joined_whole
  - query: from joined_thrice
  - query: from unmatched
  - query: from crossed
  - query: from grouped
  - query: from grouped_by
  - query: from summed
  - query: from means
  - query: from spread
  - query: from counted
  - query: from uniques
  - query: from windowed
  - query: from paged
  - query: from sorted_first
  - query: from stacked
  - query: from without
  - query: from shared
  - query: from queried
  - query: from listed
  - query: from picked
