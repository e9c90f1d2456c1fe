# Scripts, recorded on PostgreSQL 15.

- name: insert-casts-to-the-columns-and-fills-defaults
  sql: |-
    create temp table t (id serial, n int not null default 7, at date, note text);
    insert into t (at) values ('2024-02-29'), (null);
    insert into t (n, at, note) select 2.5, timestamp '2024-03-01 10:00:00', 12;
    insert into t (n, note) values (default, 'last');
    select * from t
  rows: [["1", "7", "2024-02-29", null], ["2", "7", null, null], ["3", "3", "2024-03-01", "12"], ["4", "7", null, "last"]]
  basis: recorded

- name: insert-may-leave-out-the-last-columns
  sql: |-
    create temp table t (a int, b text);
    insert into t values (1);
    insert into t select 2;
    select * from t
  rows: [["1", null], ["2", null]]
  basis: recorded

- name: not-null-is-enforced
  sql: |-
    create temp table t (a int not null);
    insert into t values (null);
    select * from t
  fails: true
  basis: recorded

- name: primary-key-is-enforced
  sql: |-
    create temp table t (a int, primary key (a));
    insert into t values (1), (1);
    select * from t
  fails: true
  basis: recorded

- name: check-is-enforced
  sql: |-
    create temp table t (a int check (a / 2 > 0));
    insert into t values (1);
    select * from t
  fails: true
  basis: recorded

- name: on-conflict-updates
  sql: |-
    create temp table t (k int primary key, n int);
    insert into t values (1, 10), (2, 20);
    insert into t values (1, 5), (3, 7) on conflict (k) do update set n = t.n / 4 + excluded.n;
    insert into t values (2, 0) on conflict do nothing;
    select * from t
  rows: [["2", "20"], ["1", "7"], ["3", "7"]]
  basis: recorded

- name: update-from-and-delete-using
  sql: |-
    create temp table t as select * from (values (1, 7), (2, 9), (3, 11)) as v(k, n);
    create temp table s as select * from (values (1, 2), (3, 0)) as v(k, d);
    update t as a set n = a.n / s.d from s where s.k = a.k and s.d <> 0;
    delete from t using s where s.k = t.k and s.d = 0;
    select * from t
  rows: [["2", "9"], ["1", "3"]]
  basis: recorded

- name: merge-takes-the-first-branch-that-holds
  sql: |-
    create temp table t as select * from (values (1, 7), (2, 9), (3, 11)) as v(k, n);
    merge into t as d using (values (1, 2), (2, 0), (4, 5), (4, 6)) as s(k, n) on s.k = d.k
    when matched and s.n = 0 then delete
    when matched then update set n = d.n / s.n
    when not matched then insert (k, n) values (k, n);
    select * from t
  rows: [["3", "11"], ["1", "3"], ["4", "6"], ["4", "5"]]
  basis: recorded

- name: merge-fails-on-two-rows-for-one
  sql: |-
    create temp table t as select 1 as k, 7 as n;
    merge into t using (values (1, 2), (1, 2)) as s(k, n) on s.k = t.k when matched then update set n = s.n;
    select * from t
  fails: true
  basis: recorded

- name: merge-allows-a-second-row-that-changes-nothing
  sql: |-
    create temp table t as select 1 as k, 7 as n;
    merge into t using (values (1, 2), (1, 0)) as s(k, n) on s.k = t.k when matched and s.n > 0 then update set n = s.n;
    select * from t
  rows: [["1", "2"]]
  basis: recorded

- name: alter-table
  sql: |-
    create temp table t as select 7.5 as a, 'x' as b, '12' as c;
    alter table t add column d int default 3, drop column b;
    alter table t alter column a type int, alter column c type int using c::int / 5;
    alter table t rename column a to e;
    alter table t rename to u;
    select e, c, d from u
  rows: [["8", "2", "3"]]
  basis: recorded

- name: alter-table-renames-a-view
  sql: |-
    create temp view v (n) as select 7 / 2;
    alter table v rename to w;
    select n from w
  rows: [["3"]]
  basis: recorded

- name: two-columns-of-one-name-cannot-be-stored
  sql: |-
    create temp table t as select 1 as a, 2 as A;
    select * from t
  fails: true
  basis: recorded

- name: a-null-column-is-stored-as-text
  sql: |-
    create temp table t as select null as a;
    insert into t values ('x');
    select * from t
  rows: [[null], ["x"]]
  basis: recorded

- name: unique-index-checks-the-rows
  sql: |-
    create temp table t as select * from (values (1), (1)) as v(k);
    create unique index on t using btree (k);
    select * from t
  fails: true
  basis: recorded

- name: statements-without-effect-succeed
  sql: |-
    create temp table t as select * from (values (1), (null), (null)) as v(k);
    create unique index if not exists t_k on t (k desc);
    create index on t (k);
    grant select on t to public;
    analyze t;
    set statement_timeout = 60000;
    comment on table t is 'It''s here';
    comment on column t.k is $$A key$$;
    select * from t
  rows: [["1"], [null], [null]]
  basis: recorded

- name: sql-functions
  sql: |-
    create or replace function half(n int) returns int language sql immutable as $$ select n / 2 $$;
    create or replace function both_or(int, int) returns int as 'select coalesce($1, $2)' language sql strict;
    select half(half(n)) as a, both_or(n, null) as b, both_or(n, 1) as c from (values (7)) as t(n)
  rows: [["1", null, "7"]]
  basis: recorded
