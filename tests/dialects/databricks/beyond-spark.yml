# What Databricks has and Spark 4.0 lacks. The answers are model-written from the documentation, and were not run.

- name: colon-paths-on-strings
  sql: |-
    select j:buyer, j:BUYER, j:['BUYER'], j:`post code`, j:lines[1].qty::int + 1, j:lines[*].qty, j:lines[0], j:gift, j:nope.deeper
    from values ('{"buyer": "Ines", "post code": 7, "gift": null, "lines": [{"qty": 2}, {"qty": 5}]}'), ('not json') as t(j)
  rows: [["Ines", "Ines", null, "7", "6", "[2,5]", "{\"qty\":2}", null, null], [null, null, null, null, null, null, null, null, null]]
  basis: https://docs.databricks.com/aws/en/sql/language-manual/sql-ref-json-path-expression

- name: colon-paths-bind-before-other-operators
  sql: |-
    select n from (select 1 + t.j:n as m, j:n from values ('{"n": 4}') as t(j) where 3 < j:n and j:n is not null) where m = 5
  rows: [["4"]]
  basis: https://docs.databricks.com/aws/en/sql/language-manual/functions/colonsign

- name: colon-paths-on-variants-give-variants
  sql: |-
    select v:geo.city::string, typeof(v:geo), v:tags[1]::int from (select parse_json('{"geo": {"city": "Oslo"}, "tags": [4, 9]}') as v)
  rows: [["Oslo", "variant", "9"]]
  basis: https://docs.databricks.com/aws/en/sql/language-manual/functions/colonsign

- name: question-mark-cast-gives-null
  sql: |-
    select '7'?::int + 1, 'seven'?::int
  rows: [["8", null]]
  basis: https://docs.databricks.com/aws/en/sql/language-manual/functions/questiondoublecolonsign

- name: iff
  sql: |-
    select iff(2 > 1, 'yes', 'no'), iff(null, 1, 2)
  rows: [["yes", "2"]]
  basis: https://docs.databricks.com/aws/en/sql/language-manual/functions/iff

- name: qualify
  sql: |-
    select shop, sold, rank() over (partition by shop order by sold desc) as place
    from values ('a', 1), ('a', 3), ('b', 2), ('b', null) as t(shop, sold) qualify place = 1
  rows: [["a", "3", "1"], ["b", "2", "1"]]
  basis: https://docs.databricks.com/aws/en/sql/language-manual/sql-ref-syntax-qry-select-qualify

- name: charindex
  sql: |-
    select charindex('na', 'banana'), charindex('na', 'banana', 4), charindex('na', 'banana', 0)
  rows: [["3", "5", "0"]]
  basis: https://docs.databricks.com/aws/en/sql/language-manual/functions/charindex
