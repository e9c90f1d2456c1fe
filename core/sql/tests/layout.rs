use dabble_sql::{Dialect, Unknown, parse};

/// For each FROM clause: `joiner|factor|qualifier|condition` for each factor, and then its filters.
fn joins(sql: &str) -> Vec<Vec<String>> {
    let tree = parse(sql, Dialect::DuckDb);
    assert_eq!(tree.problem(), None);
    let clauses = tree.resolve(&mut Unknown).scopes.into_iter().flat_map(|scope| tree.joins(&scope));
    let describe = |clause: dabble_sql::FromClause| {
        let factors = clause.factors.into_iter().map(|factor| {
            let parts = [factor.joiner, factor.range, factor.qualifier.unwrap_or_default(), factor.condition];
            parts.map(|range| &sql[range]).join("|")
        });
        factors.chain(clause.filters.into_iter().flatten().map(|range| sql[range].into())).collect()
    };
    clauses.map(describe).collect()
}

#[test]
fn each_part_of_a_join_has_its_own_text() {
    let sql = r#"select 'é' from s."t" tablesample 10% (system) asof left join (from u) as v on a is not null
        positional join w: range(3) natural join x using sample 5"#;
    let parts = [
        r#"|s."t" tablesample 10% (system)|"t"|"#,
        "asof left join|(from u) as v|v|on a is not null",
        "positional join|w: range(3)|w|",
        "natural join|x|x|",
    ];
    assert_eq!(joins(sql), [parts]);
}

#[test]
fn a_where_is_split_at_each_and_that_joins_all_of_it() {
    let sql = "from t, u select 1 where ((a between 1 and 2) and b) and (c or d) and case when e and f then g end";
    let parts = ["|t|t|", ",|u|u|", "(a between 1 and 2)", "b", "(c or d)", "case when e and f then g end"];
    assert_eq!(joins(sql), [parts]);
    assert_eq!(joins("from t, u where a and b or c limit 1"), [["|t|t|", ",|u|u|", "a and b or c"]]);
}

#[test]
fn a_join_in_brackets_is_a_clause_of_its_own() {
    assert_eq!(joins("from (t join u using (a)) where b"), [["|t|t|", "join|u|u|using (a)"]]);
}

#[test]
fn a_problem_has_its_place() {
    let tree = parse("select 'é', from t wher a = 1", Dialect::DuckDb);
    let problem = tree.problem().unwrap();
    assert_eq!((problem.offset, &*problem.cause), (25, "Dabble does not know the syntax at `a`"));
}
