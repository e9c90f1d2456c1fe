//! What is shared for each version of a file or variable, so that the history still replays without the versions that
//! are left out.

use std::collections::{BTreeMap, BTreeSet};

use super::history::Change;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sent {
    /// The change is shared as it is.
    Same,
    /// The change is shared with this text instead.
    Text(String),
    /// No step read it, so this later change replaces it. The project is then complete at every step.
    Later(usize),
    /// It is not shared, and the previous version must be deleted so that it is not used instead.
    Deleted,
    /// It is not shared.
    Nothing,
}

/// `own` is `Same` or `Text` for each version that may go, and `Nothing` for the others and for deletions.
/// `must_be_absent` are the versions whose place no other may take.
pub fn complete<T>(changes: &[Change<T>], mut own: Vec<Sent>, must_be_absent: &BTreeSet<usize>) -> Vec<Sent> {
    let mut next_sent: BTreeMap<&str, usize> = BTreeMap::new();
    for (index, change) in changes.iter().enumerate().rev().filter(|(_, change)| change.value.is_some()) {
        if change.by_command {
            next_sent.remove(change.name.as_str());
        } else if own[index] != Sent::Nothing {
            next_sent.insert(&change.name, index);
        } else if let Some(later) = next_sent.get(change.name.as_str()).filter(|_| !must_be_absent.contains(&index)) {
            own[index] = Sent::Later(*later);
        }
    }
    // Which version the recipient has of each name. A name that is not here may be made by a command.
    let mut received: BTreeMap<&str, Option<usize>> = BTreeMap::new();
    for (index, change) in changes.iter().enumerate() {
        let version = match own[index] {
            Sent::Later(later) => Some(later),
            Sent::Nothing if !change.by_command || change.value.is_none() => None,
            _ => Some(index),
        };
        let before = received.insert(&change.name, version);
        own[index] = match (&own[index], before) {
            (Sent::Later(_), Some(before)) if before == version => Sent::Nothing,
            (Sent::Nothing, Some(Some(_))) => Sent::Deleted,
            (Sent::Nothing, None) if change.value.is_none() => Sent::Deleted,
            _ => continue,
        };
    }
    own
}
