//! Each edit must keep the file's layout, and give the config that was asked for.

use std::sync::Arc;

use dabble_analysis::config_edit::{ConfigEditor, ConfigValue, Edit};
use dabble_analysis::explainer::Explainer;
use dabble_engine::manifest::Node;
use dabble_engine::manifest::config::Key;
use dabble_engine::session::Moment;
use dabble_engine::workspace::Workspace;

const MODEL: &str = "models/orders.sql";
const PROPERTIES: &str = "models/schema.yml";
const SNAPSHOT: &str = "snapshots/orders.yml";

/// The file after the edit to the node named `orders`, or `None` if the edit is refused.
fn edited(files: &[(&str, &str)], edit: impl FnOnce(&mut ConfigEditor, &Node) -> Option<Edit>) -> Option<String> {
    let mut workspace = Workspace::new(Default::default(), Arc::new(Explainer::default()));
    for (path, text) in [("dbt_project.yml", "name: shop\nprofile: shop\n")].iter().chain(files) {
        workspace.write(path, Some(text.as_bytes()));
    }
    let manifest = workspace.edited_manifest(Moment { now: Default::default(), seed: 0 }).unwrap();
    let node = manifest.nodes.iter().find(|node| &*node.name == "orders").unwrap();
    let (at, new_text) = edit(&mut ConfigEditor::new(&manifest, workspace.files()), node)?;
    let mut text = workspace.read(&at.file).unwrap();
    text.replace_range(at.range, &new_text);
    Some(text)
}

fn disable(editor: &mut ConfigEditor, node: &Node) -> Option<Edit> {
    editor.set(node, Key::Enabled, ConfigValue::Flag(false))
}

fn rename(editor: &mut ConfigEditor, node: &Node) -> Option<Edit> {
    editor.rename(node, Key::EventTime, "paid_at")
}

fn snapshot_block(arguments: &str) -> String {
    format!("{{% snapshot orders %}}\n{{{{ config({arguments}) }}}}\nselect 1 as id\n{{% endsnapshot %}}")
}

fn snapshot_entry(config: &str) -> String {
    format!("snapshots:\n  - name: orders\n    relation: ref('raw')\n    config:{config}\n")
}

#[test]
fn a_new_config_goes_above_the_sql_with_the_line_ending_of_the_file() {
    let found = edited(&[(MODEL, "\r\nselect 1\r\n")], disable);
    assert_eq!(found.unwrap(), "\r\n{{ config(enabled=false) }}\r\nselect 1\r\n");
}

#[test]
fn a_config_that_the_code_sets_is_overruled_by_a_later_call() {
    let found = edited(&[(MODEL, "{{ config(enabled=1 < 2) }}\nselect 1\n")], disable);
    assert_eq!(found.unwrap(), "{{ config(enabled=1 < 2) }}\nselect 1\n\n{{ config(enabled=false) }}\n");
}

#[test]
fn a_node_without_jinja_is_set_in_its_entry() {
    let source = "sources:\n  - name: shop\n    tables:\n      - name: orders # raw\n      - name: other\n";
    let found =
        edited(&[(PROPERTIES, source)], |editor, node| editor.set(node, Key::EventTime, ConfigValue::Name("on")));
    assert_eq!(found.unwrap(), source.replace("# raw\n", "# raw\n        config:\n          event_time: \"on\"\n"));
}

#[test]
fn a_seed_without_an_entry_has_no_place() {
    assert_eq!(edited(&[("seeds/orders.csv", "id\n1\n")], disable), None);
}

#[test]
fn a_name_that_needs_quotes_is_refused() {
    let set = |editor: &mut ConfigEditor, node: &Node| editor.set(node, Key::EventTime, ConfigValue::Name("it's"));
    assert_eq!(edited(&[(MODEL, "select 1")], set), None);
}

#[test]
fn a_package_is_not_edited() {
    let files = [
        ("packages.yml", "packages:\n  - local: other\n"),
        ("dbt_packages/other/dbt_project.yml", "name: other\n"),
        ("dbt_packages/other/models/orders.sql", "{{ config(event_time='at') }} select 1"),
    ];
    assert_eq!(edited(&files, disable), None);
    assert_eq!(edited(&files, rename), None);
}

#[test]
fn the_value_that_wins_is_renamed() {
    let entry = "models:\n  - name: orders\n    config: {event_time: 'at'}\n";
    let found = edited(&[(MODEL, "select 1"), (PROPERTIES, entry)], rename);
    assert_eq!(found.unwrap(), entry.replace("'at'", "'paid_at'"));

    let code = "-- event_time='at'\n{{ config(event_time='old') }}{{ config(event_time=\"at\") }} select 1";
    let found = edited(&[(MODEL, code), (PROPERTIES, entry)], rename);
    assert_eq!(found.unwrap(), code.replace("\"at\"", "\"paid_at\""));

    let python = "def model(dbt, session):\n    dbt.config(event_time='at')\n    return None\n";
    assert_eq!(edited(&[("models/orders.py", python)], rename).unwrap(), python.replace("'at'", "'paid_at'"));
}

#[test]
fn a_computed_value_is_not_renamed() {
    assert_eq!(edited(&[(MODEL, "{{ config(event_time=var('column', 'at')) }} select 1")], rename), None);
}

#[test]
fn a_config_is_added_in_the_layout_of_its_neighbour() {
    let add = |editor: &mut ConfigEditor, node: &Node| {
        editor.add_before(node, Key::Strategy, Key::HardDeletes, ConfigValue::Name("invalidate"))
    };
    let cases = [
        ("snapshots/orders.sql", snapshot_block("strategy='check'"), "hard_deletes='invalidate', "),
        ("snapshots/orders.sql", snapshot_block("\n  strategy='check'"), "hard_deletes='invalidate',\n  "),
        (SNAPSHOT, snapshot_entry(" {strategy: check}"), "hard_deletes: invalidate, "),
        (SNAPSHOT, snapshot_entry("\n      strategy: check"), "hard_deletes: invalidate\n      "),
    ];
    for (path, text, added) in cases {
        assert_eq!(edited(&[(path, &text)], add).unwrap(), text.replace("strategy", &format!("{added}strategy")));
    }
}

#[test]
fn names_are_added_to_a_list_that_is_written_out() {
    let add = |editor: &mut ConfigEditor, node: &Node| editor.add_to_list(node, Key::CheckCols, ["a", "b"].into_iter());
    let found = edited(&[("snapshots/orders.sql", &snapshot_block("check_cols=['c']"))], add);
    assert_eq!(found.unwrap(), snapshot_block("check_cols=['a', 'b', 'c']"));
    let found = edited(&[(SNAPSHOT, &snapshot_entry("\n      check_cols:\n        - c"))], add);
    assert_eq!(found.unwrap(), snapshot_entry("\n      check_cols:\n        - a\n        - b\n        - c"));
    assert_eq!(edited(&[("snapshots/orders.sql", &snapshot_block("check_cols='all'"))], add), None);
}
