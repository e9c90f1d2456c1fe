use dabble_analysis::intake::{Blockers, blockers};
use dabble_sql::Dialect;
use dabble_testkit::TestProject;

fn found(project: &mut TestProject) -> Blockers {
    let access = project.read_only();
    let moment = project.moment();
    blockers(&mut project.workspace, &project.explainer.ledger().latest_results, moment, access).unwrap()
}

/// Each cause, as the number of models that it blocks and the nodes that fail.
fn ranking(project: &mut TestProject) -> Vec<String> {
    let describe = |cause: &dabble_analysis::intake::Cause| {
        let mut nodes = cause.nodes.clone();
        nodes.sort();
        format!("{} {}", cause.blocked, nodes.join(" "))
    };
    found(project).causes.iter().map(describe).collect()
}

fn on_each_warehouse(files: &[(&str, &str)], check: impl Fn(&mut TestProject)) {
    for dialect in [Dialect::DuckDb].into_iter().chain(Dialect::TRANSLATED) {
        let mut project = TestProject::new(files);
        project.workspace.set_warehouse(Some(dialect));
        println!("On {}", dialect.title());
        check(&mut project);
    }
}

#[test]
fn causes_are_ranked_alike_before_and_after_a_build() {
    let files = [
        ("seeds/people.csv", "id,name\n1,Ada\n"),
        ("models/sources.yml", "sources: [{name: raw, tables: [{name: sales}]}]"),
        ("models/good.sql", "select people.id, name from {{ ref('people') }}"),
        ("models/sales.sql", "select * from {{ source('raw', 'sales') }}"),
        ("models/odd.sql", "select id,\n  no_such_function(name) as a from {{ ref('good') }} as g"),
        ("models/odd_too.sql", "select no_such_function('a') as a"),
        ("models/below_odd.sql", "select * from {{ ref('odd') }}"),
        ("models/typo.sql", "select nmae from {{ ref('good') }}"),
        ("models/below_typo.sql", "select * from {{ ref('typo') }}"),
    ];
    on_each_warehouse(&files, |project| {
        let expected = ["3 odd odd_too", "2 typo", "1 sales"];
        assert_eq!(ranking(project), expected);
        let before = found(project);
        assert_eq!((before.blocked, before.models, before.causes[2].lacks_data), (6, 7, true));
        let place = before.causes[1].problem.at.clone().unwrap();
        assert_eq!((&*place.file, place.range.start), ("models/typo.sql", "select ".len()));
        project.dbt("build");
        assert_eq!(ranking(project), expected);
    });
}

#[test]
fn a_hook_blocks_every_model_and_what_a_hook_makes_is_not_missed() {
    let files = [("models/a.sql", "select n from main.made"), ("models/b.sql", "select 1 as n")];
    on_each_warehouse(&files, |project| {
        project.write("dbt_project.yml", "name: shop\non-run-start: create table main.made as select 1 as n");
        assert_eq!(ranking(project), [""; 0]);
        project.write("models/b.sql", "{{ config(post_hook='selec 1') }} select 1 as n");
        assert_eq!(ranking(project), ["1 b"]);
        project.write("dbt_project.yml", "name: shop\non-run-start: select no_such_function()");
        assert_eq!(ranking(project)[0], "2 shop-on-run-start-0");
    });
}

#[test]
fn only_a_whole_build_of_the_project_as_it_is_counts_as_built() {
    let files = [
        ("models/a.sql", "select 1 as n"),
        ("models/b.sql", "select * from {{ ref('a') }}"),
        ("tests/small.sql", "select * from {{ ref('a') }} where n > 1"),
    ];
    on_each_warehouse(&files, |project| {
        project.run("run");
        assert!(!found(project).has_built);
        project.run("build");
        project.rows("select 1");
        assert!(found(project).has_built);
        project.query_duckdb("create table other as select 1").unwrap();
        assert!(!found(project).has_built);
        project.run("build");
        project.write("models/a.sql", "select 2 as n");
        assert!(!found(project).has_built);
        project.dbt("build");
        assert_eq!(ranking(project), ["1 small"]);
    });
}
