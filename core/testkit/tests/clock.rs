//! The recorder stops dbt's clock, so no recorded case can show what a moving clock gives.

use dabble_testkit::TestProject;

const TWO_TABLES: &str = "
    {% if execute %}
        {% set old, new = make_temp_relation(this), make_temp_relation(this) %}
        {% do run_query('create or replace temp table ' ~ old ~ ' as select 1 as id') %}
        {% do run_query('create or replace temp table ' ~ new ~ ' as select 2 as id') %}
        from {{ old }} union all from {{ new }}
    {% endif %}";

#[test]
fn temporary_tables_that_are_named_after_the_time_are_different_tables() {
    let model = format!("{{{{ config(materialized='table') }}}} {TWO_TABLES}");
    let mut project = TestProject::new(&[("models/both.sql", &model)]);
    project.run("run");
    assert_eq!(project.rows("from \"both\" order by id"), [["1"], ["2"]]);
}

#[test]
fn a_reading_of_the_clock_keeps_its_text_and_the_time_stands_still() {
    let model = "
        {% set first, second = modules.datetime.datetime.utcnow(), modules.datetime.datetime.utcnow() %}
        select '{{ second.strftime('%S.%f') }}' as a, '{{ second.strftime('%S.%f') }}' as b, {{ first == second }} as c";
    let mut project = TestProject::new(&[("models/readings.sql", model)]);
    project.run("run");
    assert_eq!(project.rows("from readings"), [["00.000001", "00.000001", "true"]]);
}
