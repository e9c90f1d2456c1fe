//! The manual's list of what a warehouse's table holds.

use std::collections::BTreeSet;

use super::table::Sort;
use super::text::join;
use crate::Dialect;

/// A Markdown page. A test keeps `docs/warehouses/NAME-functions.md` equal to it.
pub fn function_list(dialect: Dialect) -> String {
    let Some((_, table)) = crate::dialects::of(dialect) else { return String::new() };
    let mut sections: Vec<(&str, BTreeSet<&str>)> = Vec::new();
    let mut types = BTreeSet::new();
    let mut refused = BTreeSet::new();
    for (name, entries) in table.by_first_entry() {
        let is_inner = name.starts_with('_') || name.ends_with(" literal") || name == "whole row";
        if is_inner || name.starts_with("cast ") || name.starts_with("implicit ") {
            continue;
        }
        match (entries.iter().find(|entry| entry.sort != Sort::Refuse), name.strip_prefix("type ")) {
            (None, _) => drop(refused.insert(name)),
            (Some(_), Some(name)) => drop(types.insert(name)),
            (Some(entry), None) => match sections.iter_mut().find(|(heading, _)| *heading == entry.heading) {
                Some((_, names)) => drop(names.insert(name)),
                None => sections.push((entry.heading, BTreeSet::from([name]))),
            },
        }
    }
    sections.extend([("Names of types", types), ("Known, and refused", refused)]);
    let title = dialect.title();
    let mut page = format!(
        "# {title}'s functions\n\n\
         These are the functions, operators and types that [Dabble runs as {title}]({}.md). Any other is refused by name,\n\
         and so is a form of one of these that Dabble cannot answer exactly.\n\
         This page is written from the translator's table by `cargo dialects --write-manual`.\n",
        dialect.name()
    );
    for (heading, names) in sections.into_iter().filter(|(_, names)| !names.is_empty()) {
        page += &format!("\n## {heading}\n\n{}\n", join(names.iter().map(|name| format!("`{name}`")), ", "));
    }
    page
}
