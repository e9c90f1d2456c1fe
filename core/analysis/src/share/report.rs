//! Describes what is not shared, in words that are safe to show.

use std::collections::BTreeSet;

use super::history::{Change, History};
use super::reads::Reads;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Secret,
    /// Part of a profile, or of a package's address.
    Connection,
    GitIgnored,
    Unread,
    /// It was changed or deleted before any step read it.
    Replaced,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LeftOut {
    pub reason: Reason,
    pub what: String,
}

impl LeftOut {
    /// `place` is a file or a step.
    pub(super) fn part(reason: Reason, place: &str, part: &str) -> Self {
        Self { reason, what: format!("{place}: {part}") }
    }

    pub(super) fn variable(reason: Reason, name: &str) -> Self {
        let which = if reason == Reason::Replaced { "An earlier" } else { "The" };
        Self { reason, what: format!("{which} value of {name}") }
    }
}

/// The files and environment variables that no step reads.
pub(super) fn unread(history: &History, reads: &Reads) -> Vec<LeftOut> {
    let files = unread_versions(&history.files, |index| reads.files[index].is_some()).map(|(index, name, reason)| {
        let reason = if reads.ignored.contains(&index) { Reason::GitIgnored } else { reason };
        let part = if reason == Reason::Replaced { "an earlier version" } else { "the whole file" };
        LeftOut::part(reason, name, part)
    });
    let variables = unread_versions(&history.env, |index| reads.env[index].is_some());
    files.chain(variables.map(|(_, name, reason)| LeftOut::variable(reason, name))).collect()
}

fn unread_versions<T>(
    changes: &[Change<T>],
    is_read: impl Fn(usize) -> bool,
) -> impl Iterator<Item = (usize, &str, Reason)> {
    let versions =
        move || changes.iter().enumerate().filter(|(_, change)| change.value.is_some() && !change.by_command);
    let ever_read: BTreeSet<_> =
        versions().filter(|(index, _)| is_read(*index)).map(|(_, change)| &change.name).collect();
    versions().filter(move |(index, _)| !is_read(*index)).map(move |(index, change)| {
        (index, change.name.as_str(), if ever_read.contains(&change.name) { Reason::Replaced } else { Reason::Unread })
    })
}
