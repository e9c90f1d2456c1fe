- name: outer-joins-marked-in-where
  sql: |-
    select * from (values (1)) c(z), (values (1), (2), (3)) a(x), (values (1), (2)) b(y) where a.x = b.y(+) and z (+) = y and x > 0 and y(+) < 2
  rows: [["1", "1", "1"], [null, "2", null], [null, "3", null]]
  basis: "https://docs.snowflake.com/en/sql-reference/constructs/where"

- name: a-mark-on-both-sides-fails
  sql: |-
    select * from (values (1)) a(x), (values (1)) b(y) where x(+) = y(+)
  fails: true
  basis: "https://docs.snowflake.com/en/sql-reference/constructs/where"

- name: collations-in-comparisons
  sql: |-
    select 'Abc' collate 'en-ci' = 'abc' a, 'E' = collate('é', 'en-ci') b, collate('E', 'en-ci-ai') = 'é' c, collate('a', 'en-ci') < 'B' d, collate('a', 'upper') <> 'A' e, collate('', 'en-ci') = 'a' f, collate('a', 'en-ci') = null g
  rows: [["true", "false", "true", "true", "false", "false", null]]
  basis: "https://docs.snowflake.com/en/sql-reference/collation"

- name: a-collation-that-travels-is-refused
  sql: |-
    select s = 'A' from (select collate('a', 'en-ci') s)
  refused: true
  basis: "https://docs.snowflake.com/en/sql-reference/collation"

- name: a-null-in-an-array-is-undefined
  sql: |-
    select array_construct(1, null, 'NaN')::string a, to_json([1, null]) b, '[NaN]'::variant::string c
  rows: [["[1,undefined,\"NaN\"]", "[1,undefined]", "[NaN]"]]
  basis: "https://docs.snowflake.com/en/user-guide/semistructured-considerations"

- name: defaults-of-columns
  sql: |-
    create table with_defaults (a int default 5, b text default 'x', c date); select column_default, numeric_precision_radix from information_schema.columns where table_name = 'WITH_DEFAULTS'
  rows: [["5", "10"], ["'x'", null], [null, null]]
  basis: "https://docs.snowflake.com/en/sql-reference/info-schema/columns"

- name: a-function-that-returns-a-table
  sql: |-
    create function below(top_n int) returns table (n number(5, 1), w text) as $$ select column1, 'w' from values (1), (2) where column1 < top_n $$; select y, b.n, w from (values (1), (3)) t(y) join table(below(t.y)) b union all select 0, n, w from table(below(2))
  rows: [["3", "1", "w"], ["3", "2", "w"], ["0", "1", "w"]]
  basis: "https://docs.snowflake.com/en/developer-guide/udf/sql/udf-sql-tabular-functions"

- name: a-table-function-gives-no-value
  sql: |-
    create function one_row() returns table (n int) as 'select 1'; select one_row()
  fails: true
  basis: "https://docs.snowflake.com/en/developer-guide/udf/sql/udf-sql-tabular-functions"
