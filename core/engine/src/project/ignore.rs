//! .dbtignore, whose patterns are those of .gitignore.

use glob::{MatchOptions, Pattern};

pub struct Ignore(Vec<Rule>);

struct Rule {
    pattern: Pattern,
    keeps: bool,
    folders_only: bool,
}

/// A `*` stays within one part of a path.
pub const BY_PART: MatchOptions =
    MatchOptions { case_sensitive: true, require_literal_separator: true, require_literal_leading_dot: false };

impl Ignore {
    pub fn new(text: &str) -> Self {
        let lines = text
            .trim_start_matches('\u{feff}')
            .lines()
            .map(str::trim_end)
            .filter(|line| !line.is_empty() && !line.starts_with('#'));
        let rules = lines.filter_map(|line| {
            let glob = line.strip_prefix('!').unwrap_or(line).trim_end_matches('/');
            let anchored =
                if glob.contains('/') { glob.trim_start_matches('/').to_owned() } else { format!("**/{glob}") };
            let pattern =
                Pattern::new(&anchored).or_else(|_| Pattern::new(&format!("**/{}", glob.replace("**", "*")))).ok()?;
            Some(Rule { pattern, keeps: line.starts_with('!'), folders_only: line.ends_with('/') })
        });
        Self(rules.collect())
    }

    /// Whether the last rule that matches this exact file or folder excludes it. `None` if no rule matches.
    pub fn ruling(&self, path: &str, is_folder: bool) -> Option<bool> {
        let applies = |rule: &&Rule| (is_folder || !rule.folders_only) && rule.pattern.matches_with(path, BY_PART);
        self.0.iter().rev().find(applies).map(|rule| !rule.keeps)
    }

    pub(crate) fn hides(&self, path: &str) -> bool {
        let applies = |rule: &&Rule| {
            let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
            folders.chain((!rule.folders_only).then_some(path)).any(|part| rule.pattern.matches_with(part, BY_PART))
        };
        self.0.iter().rev().find(applies).is_some_and(|rule| !rule.keeps)
    }
}
