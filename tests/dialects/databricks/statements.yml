# Scripts, worked out from the documentation. Spark alone has no Delta tables, so they were not run.

- name: create-table-options-change-nothing
  sql: |-
    create or replace table t using delta partitioned by (day) comment 'Orders' tblproperties ('a' = 'b') as select 1 as n, date '2024-03-01' as day;
    create or replace temporary view v as select n + 1 as n, day from t;
    insert into table t by name select day, n from v;
    optimize t zorder by (n);
    alter table t set tblproperties ('c' = 'd');
    select n from t
  rows: [["1"], ["2"]]
  basis: "https://docs.databricks.com/aws/en/sql/language-manual/sql-ref-syntax-ddl-create-table-using https://docs.databricks.com/aws/en/sql/language-manual/sql-ref-syntax-dml-insert-into"

- name: merge-with-stars-matches-by-name
  sql: |-
    create table t as select * from values (1, 'a'), (2, 'b') as v(k, s);
    merge into t as d using (select * from values ('x', 1), ('y', 3) as v(s, k)) as n on n.k <=> d.k
    when matched then update set * when not matched then insert * when not matched by source then delete;
    select * from t
  rows: [["1", "x"], ["3", "y"]]
  basis: "https://docs.databricks.com/aws/en/sql/language-manual/delta-merge-into"

- name: replace-where
  sql: |-
    create table t as select * from values (1, 'a'), (2, 'b'), (3, 'c') as v(k, s);
    create table n as select 2 as k, 'new' as s;
    insert into t replace where k >= 2 table n;
    select * from t
  rows: [["1", "a"], ["2", "new"]]
  basis: "https://docs.databricks.com/aws/en/sql/language-manual/sql-ref-syntax-dml-insert-into"

- name: replace-where-fails-on-a-row-outside-it
  sql: |-
    create table t as select 1 as k;
    insert into t replace where k >= 2 select 1;
    select * from t
  fails: true
  basis: "https://docs.databricks.com/aws/en/delta/selective-overwrite"

- name: functions-and-variables
  sql: |-
    declare or replace variable rate double default 0.5;
    set var rate = rate * 3;
    create or replace function scaled(n int, times double default 2) returns double return n * times;
    select scaled(2, rate) as a, scaled(4) as b
  rows: [["3", "8"]]
  basis: "https://docs.databricks.com/aws/en/sql/language-manual/sql-ref-syntax-ddl-create-sql-function https://docs.databricks.com/aws/en/sql/language-manual/sql-ref-syntax-ddl-declare-variable"

- name: describe-gives-the-columns
  sql: |-
    create table t (id int, tags array<string>);
    comment on column t.id is 'The key';
    describe table t
  rows: [["id", "int", "The key"], ["tags", "array<string>", null]]
  basis: "Model-written, in the form that Spark gives"

- name: another-session-zone-is-refused
  sql: |-
    set time zone 'Europe/Oslo';
    select unix_timestamp(timestamp '2024-01-01 00:00:00')
  refused: true
  basis: "Dabble stores timestamps without a zone"
