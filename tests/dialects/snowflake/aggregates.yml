# Worked out by a model, and not run on Snowflake. `basis` names the main pages for each case.

- name: aggregates
  sql: |-
    select
      count(n, s),
      count(t.*),
      count(distinct g, s),
      count_if(n > 1),
      sum(n::varchar),
      avg(n),
      avg(distinct g),
      avg(n::float),
      median(n),
      percentile_cont(0.25) within group (order by n),
      percentile_cont(0.25) within group (order by n desc),
      percentile_disc(0.5) within group (order by n),
      variance(n),
      stddev(n),
      max_by(s, n),
      min_by(s, n),
      max_by(n, n, 2),
      mode(g),
      listagg(distinct n, '-') within group (order by n desc),
      array_agg(distinct n) within group (order by n),
      object_agg(s, n),
      boolor_agg(n > 3),
      booland_agg(n),
      bitor_agg(n),
      approx_count_distinct(n),
      array_size(array_union_agg([g, n]))
    from (values (1, 1, 'a'), (1, 2, 'b'), (1, 4, null), (1, null, null)) as t(g, n, s)
  rows: [["2", "2", "2", "2", "7.0", "2.333333", "1.0", "2.33333333333", "2.0", "1.5", "3.0", "2", "2.333333", "1.52752523165", null, "a", "[4,2]", "1", "4-2-1", "[1,2,4]", "{\"a\":1,\"b\":2}", "true", "true", "7", "3", "5"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/count_if https://docs.snowflake.com/en/sql-reference/functions/avg https://docs.snowflake.com/en/sql-reference/functions/median https://docs.snowflake.com/en/sql-reference/functions/percentile_cont https://docs.snowflake.com/en/sql-reference/functions/variance https://docs.snowflake.com/en/sql-reference/functions/max_by"

- name: aggregates-of-no-rows
  sql: |-
    select
      array_agg(n),
      count_if(n > 0),
      avg(n),
      listagg(n),
      object_agg(n, n),
      approx_count_distinct(n)
    from (select 1 as n) where false
  rows: [["[]", null, null, "", "{}", "0"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/count_if"

- name: value-functions-see-the-whole-partition
  sql: |-
    select i, last_value(v) over (order by i), first_value(v) ignore nulls over (order by i), nth_value(v, 2) over (order by i),
      last_value(v ignore nulls) over (order by i rows unbounded preceding), nth_value(v, 1) from last over (order by i)
    from (values (1, null), (2, 'b'), (3, 'c')) as t(i, v)
  rows: [["1", "c", "b", "b", null, "c"], ["2", "c", "b", "b", "b", "c"], ["3", "c", "b", "b", "c", "c"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions-window-syntax"

- name: an-average-over-a-window-has-three-places
  sql: |-
    select avg(n) over (), avg(n) over (order by n), ratio_to_report(n) over (order by n) from (values (1), (2), (2)) as t(n)
  rows: [["1.666", "1.0", "0.2"], ["1.666", "1.666667", "0.4"], ["1.666", "1.666667", "0.4"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/avg https://docs.snowflake.com/en/user-guide/functions-window-using https://docs.snowflake.com/en/sql-reference/functions-window-syntax"

- name: events
  sql: |-
    select i, conditional_change_event(s) over (order by i), conditional_true_event(s = 'b') over (order by i),
      conditional_true_event(i - lag(i) over (order by i) > 1) over (order by i)
    from (values (1, 'a'), (2, 'b'), (4, 'b'), (5, null), (9, 'a')) as t(i, s)
  rows: [["1", "0", "0", "0"], ["2", "1", "1", "0"], ["4", "1", "2", "1"], ["5", "1", "2", "1"], ["9", "1", "2", "2"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/conditional_change_event"

- name: a-range-of-days
  sql: |-
    select sum(n) over (order by d range between interval '1 day' preceding and current row), listagg(n, '') within group (order by n desc) over ()
    from (values ('2024-01-01'::date, 1), ('2024-01-02', 2), ('2024-01-04', 4)) as t(d, n)
  rows: [["1", "421"], ["3", "421"], ["4", "421"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions-window-syntax"
