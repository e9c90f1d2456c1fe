//! Where a node's `event_time` is written, and edits that set it and leave the rest of the file as it was.

use std::ops::Range;

use dabble_base::diagnostic::Location;
use dabble_base::json::JsonExt;
use dabble_base::yaml::Yaml;
use dabble_engine::manifest::Node;
use dabble_engine::manifest::config::Key;
use dabble_engine::sql::tokens;

use crate::explain::selection::yaml_edit;
use crate::explain::traps::Run;

const KEY: &str = "event_time";

pub fn place(run: &Run, node: &Node) -> Location {
    value_place(run, node).unwrap_or_else(|| node.at.clone())
}

/// None for a package's node, and where the value is inherited or computed.
pub fn change(run: &Run, node: &Node, column: &str) -> Option<(Location, String)> {
    Some((value_place(run, node).filter(|_| is_editable(run, node, column))?, column.into()))
}

pub fn add(run: &Run, node: &Node, column: &str) -> Option<(Location, String)> {
    if !is_editable(run, node, column) {
        return None;
    }
    if let Some(code) = node.code.as_ref().filter(|code| code.template.is_some() && !node.file.path.ends_with(".yml")) {
        let start = Location { file: node.at.file.clone(), range: code.offset..code.offset };
        return Some((start, format!("{{{{ config({KEY}='{column}') }}}}\n")));
    }
    let (at, entry) = entry(run, node)?;
    let text = run.session.files.text(&at.file)?;
    let (range, setting) = yaml_edit::set(text, &entry, &["config", KEY], &yaml_edit::key_text(column))?;
    Some((Location { file: at.file.clone(), range }, setting))
}

fn is_editable(run: &Run, node: &Node, column: &str) -> bool {
    node.package == run.manifest.project.root().name && column.chars().all(|c| c.is_alphanumeric() || c == '_')
}

fn value_place(run: &Run, node: &Node) -> Option<Location> {
    let column = node.config[Key::EventTime].text();
    let narrowed = |file: &Location, range: Range<usize>| {
        let start = range.start + run.session.files.text(&file.file)?.get(range)?.find(&column)?;
        Some(Location { file: file.file.clone(), range: start..start + column.len() })
    };
    let in_code = node.code.as_ref().and_then(|code| {
        let start = code.raw.find(KEY)? + KEY.len();
        let [equals, value] = tokens(&code.raw[start..]).take(2).collect::<Vec<_>>().try_into().ok()?;
        let offset = code.offset + start;
        narrowed(&node.at, offset + value.range.start..offset + value.range.end).filter(|_| equals.text == "=")
    });
    in_code
        .or_else(|| entry(run, node).and_then(|(at, entry)| narrowed(at, entry.get("config").find(KEY)?.range.clone())))
}

/// The node's own entry in a properties file.
fn entry<'a>(run: &Run, node: &'a Node) -> Option<(&'a Location, Yaml)> {
    let at = if node.source().is_some() { &node.at } else { &node.patch.as_ref()?.at };
    let file = Yaml::from_file(run.session.files.get(&at.file)?, &mut Vec::new()).ok()?;
    let entries = file.get(node.kind.section()).items().iter();
    let mut entries = entries.flat_map(|entry| entry.get("tables").items().iter().chain([entry]));
    Some((at, entries.find(|entry| entry.get("name").range == at.range)?.clone()))
}
