//! What a project's .gitignore files exclude.

use std::collections::BTreeMap;

use dabble_base::files::file_name;
use dabble_engine::project::Ignore;

use super::history::History;

pub struct GitIgnore<'a> {
    /// The rules of each folder that has any.
    folders: BTreeMap<&'a str, Ignore>,
    /// Those above the project, nearest first, each with its path to the project.
    outer: Vec<(&'a str, Ignore)>,
}

impl<'a> GitIgnore<'a> {
    /// The latest rules hold for the whole history: a file that is private now was private before.
    pub fn latest(history: &'a History) -> Self {
        let mut folders = BTreeMap::new();
        for change in history.files.iter().filter(|change| file_name(&change.name) == ".gitignore") {
            let text = change.value.as_ref().map(|file| String::from_utf8_lossy(file.bytes()));
            folders.insert(change.name.trim_end_matches(".gitignore"), Ignore::new(&text.unwrap_or_default()));
        }
        let outer = history.outer_gitignores.iter().map(|(path, text)| (path.as_str(), Ignore::new(text))).collect();
        Self { folders, outer }
    }

    /// As in git, a file inside an excluded folder cannot be included again.
    pub fn excludes(&self, path: &str) -> bool {
        let mut folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        folders.any(|folder| self.excludes_entry(folder, true)) || self.excludes_entry(path, false)
    }

    /// The nearest rule wins.
    fn excludes_entry(&self, entry: &str, is_folder: bool) -> bool {
        let parents = entry.rmatch_indices('/').map(|(end, _)| &entry[..=end]).chain([""]);
        let inner = parents.filter_map(|parent| self.folders.get(parent)?.ruling(&entry[parent.len()..], is_folder));
        let outer = self.outer.iter().filter_map(|(path, rules)| rules.ruling(&format!("{path}{entry}"), is_folder));
        inner.chain(outer).next() == Some(true)
    }
}
