//! Insertions into a snapshot's config, whether a `config()` call or YAML holds it.

use dabble_base::diagnostic::Location;
use dabble_base::text::join;
use dabble_base::yaml::Yaml;
use dabble_engine::manifest::Node;
use dabble_engine::sql::{literal, tokens};

/// Where a key of the config is written.
struct Written<'a> {
    at: Location,
    /// The text of its line before it, and of its file after it.
    before: &'a str,
    after: &'a str,
    is_yaml: bool,
}

/// Only in the snapshot's own file: a setting in dbt_project.yml may be shared with others.
fn find<'a>(node: &'a Node, key: &str) -> Option<Written<'a>> {
    let text = node.file.text().ok()?;
    let is_yaml = !node.file.path.ends_with(".sql");
    let range = if is_yaml {
        let file = Yaml::from_file(&node.file, &mut Vec::new()).ok()?;
        let entry =
            file.get("snapshots").items().iter().find(|entry| entry.get("name").as_str() == Some(&node.name))?;
        entry.get("config").entries().iter().find(|(name, _)| name.as_str() == Some(key))?.0.range.clone()
    } else {
        let code = node.code.as_ref().filter(|_| node.inline_config.contains_key(key))?;
        let call = code.raw.find("config(")?;
        let found = tokens(&code.raw[call..]).find(|token| token.text == key && token.depth == 1)?.range;
        code.offset + call + found.start..code.offset + call + found.end
    };
    let before = text.get(..range.start)?.rsplit('\n').next().filter(|before| !before.ends_with(['"', '\'']))?;
    let at = Location { file: node.file.path.clone(), range: range.start..range.start };
    Some(Written { at, before, after: text.get(range.start..)?.strip_prefix(key)?, is_yaml })
}

/// Adds `key`, just before `strategy`.
pub fn add_setting(node: &Node, key: &str, value: &str) -> Option<(Location, String)> {
    let Written { at, before, is_yaml, .. } = find(node, "strategy")?;
    let setting = if is_yaml { format!("{key}: {value}") } else { format!("{key}={}", literal(value)) };
    let is_in_braces = node.file.text().ok()?[..at.range.start].trim_end().ends_with(['{', ',']);
    let comma = if is_yaml && !is_in_braces { "" } else { "," };
    let space = if before.trim().is_empty() { format!("\n{before}") } else { " ".into() };
    Some((at, format!("{setting}{comma}{space}")))
}

/// Adds column names at the start of the list under `key`, unless one would need quotes.
pub fn add_to_list<'a>(
    node: &Node,
    key: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Option<(Location, String)> {
    let is_plain = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let Written { at, after, is_yaml, .. } = find(node, key).filter(|_| names.clone().all(is_plain))?;
    let value = after.trim_start().strip_prefix([':', '='])?.trim_start();
    let gap = &after[..after.len() - value.len()];
    let start = at.range.start + key.len() + gap.len();
    let (start, text) = match value.chars().next()? {
        '[' => {
            (start + 1, join(names.map(|name| if is_yaml { format!("{name}, ") } else { format!("'{name}', ") }), ""))
        }
        '-' => {
            let indent = gap.rsplit_once('\n')?.1;
            (start, join(names.map(|name| format!("- {name}\n{indent}")), ""))
        }
        _ => return None,
    };
    Some((Location { range: start..start, ..at }, text))
}
