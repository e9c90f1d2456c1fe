//! Most edits change a node's SQL and nothing that the graph depends on. The new node then replaces the old one in the
//! last manifest, so the whole project is not linked again on each keystroke.

use std::sync::Arc;

use chrono::NaiveDateTime;
use dabble_base::files::File;
use rustc_hash::FxHashMap;

use super::patch_index::PatchIndex;
use super::{FileKey, Parsed, ParsedFile, Parser};
use crate::manifest::{Manifest, Node};
use crate::project::{Listed, Role};
use crate::session::Session;

/// The roles of files that affect only their own nodes. Seeds are not among them, because a seed may be a unit test's
/// fixture.
const CODE: [Role; 4] = [Role::Model, Role::Snapshot, Role::Analysis, Role::Test];
/// If more files have changed, linking again is simpler. Each changed file costs a search of the manifest.
const MAX_EDITED: usize = 20;

/// A manifest, and what went into it.
#[derive(Clone)]
pub(super) struct Linked {
    pub manifest: Arc<Manifest>,
    pub files: Vec<File>,
    pub index: Arc<PatchIndex>,
    pub hooks: Vec<Arc<Parsed>>,
    /// The files that read the clock or the flags, and so are parsed for each command.
    pub uncached_files: Vec<FileKey>,
    /// Set if linking read the clock.
    pub valid_at: Option<NaiveDateTime>,
}

impl Linked {
    /// Returns `None` if linking again might give a different manifest.
    pub fn amend(mut self, session: &Arc<Session>, cache: &mut FxHashMap<FileKey, ParsedFile>) -> Option<Self> {
        let project = self.manifest.project.clone();
        if project.parse_flags != session.invocation.parse_flags
            || self.valid_at.is_some_and(|now| now != session.moment.now)
        {
            return None;
        }
        let mut stale = std::mem::take(&mut self.uncached_files);
        let edited = self.edited(session, cache)?;
        stale.retain(|key| !edited.contains(key));
        stale.extend(edited);

        let mut replaced = Replaced::default();
        for key in stale {
            let old = cache.get(&key).filter(|_| CODE.contains(&key.0))?;
            let file = session.files.get(&key.1)?;
            let listed = Listed { role: key.0, package: old.package, file, relative: &file.path[old.folder_length..] };
            let new = ParsedFile::new(session, &project, self.manifest.built_ins, &listed, &self.index);
            replaced.add(&old.parsed, &new.parsed)?;
            self.uncached_files.extend((!new.is_cacheable).then(|| key.clone()));
            replaced.files.push((key, new));
        }
        let hooks = Parser::all_hooks(session, &project, self.manifest.built_ins, &self.index);
        for (old, new) in self.hooks.iter().zip(&hooks) {
            replaced.add(old, new)?;
        }
        self.hooks = hooks;

        cache.extend(replaced.files);
        if !replaced.nodes.is_empty() {
            let manifest = Arc::make_mut(&mut self.manifest);
            for node in manifest.nodes.iter_mut().chain(&mut manifest.disabled) {
                if let Some(new) = replaced.nodes.remove(&Arc::as_ptr(node)) {
                    *node = new;
                }
            }
        }
        Some(self)
    }

    /// The files that have changed. `None` unless all of them are code files that affect only their own nodes.
    fn edited(&mut self, session: &Session, cache: &FxHashMap<FileKey, ParsedFile>) -> Option<Vec<FileKey>> {
        let manifest = &self.manifest;
        let mut edited = Vec::new();
        if self.files.len() != session.files.count() {
            return None;
        }
        for (old, new) in self.files.iter_mut().zip(session.files.iter()).filter(|(old, new)| !old.is(new)) {
            // A diagnostic's place would move with the text.
            let is_pointed_at =
                manifest.diagnostics().any(|found| found.at.as_ref().is_some_and(|at| at.file == old.path));
            let has_other_use =
                manifest.project.reads(old) || manifest.fixtures.values().any(|fixture| fixture.is(old));
            let keys = CODE.map(|role| (role, old.path.clone())).into_iter().filter(|key| cache.contains_key(key));
            let before = edited.len();
            edited.extend(keys);
            if old.path != new.path
                || is_pointed_at
                || has_other_use
                || edited.len() == before
                || edited.len() > MAX_EDITED
            {
                return None;
            }
            *old = new.clone();
        }
        Some(edited)
    }
}

#[derive(Default)]
struct Replaced {
    /// Each new node, by the address of the old one.
    nodes: FxHashMap<*const Node, Arc<Node>>,
    files: Vec<(FileKey, ParsedFile)>,
}

impl Replaced {
    fn add(&mut self, old: &Parsed, new: &Parsed) -> Option<()> {
        let pairs = || old.nodes.iter().zip(&new.nodes);
        let is_alike = old.messages.is_empty()
            && new.messages.is_empty()
            && old.nodes.len() == new.nodes.len()
            && pairs().all(|(old, new)| links_alike(old, new));
        is_alike.then(|| self.nodes.extend(pairs().map(|(old, new)| (Arc::as_ptr(old), new.clone()))))
    }
}

/// Compares every field of a node that linking and its checks read, except those that follow from its id.
fn links_alike(old: &Node, new: &Node) -> bool {
    old.unique_id == new.unique_id
        && old.config == new.config
        && old.inline_config == new.inline_config
        && old.references == new.references
        && old.calls_is_incremental() == new.calls_is_incremental()
        && (&old.database, &old.schema, &old.alias) == (&new.database, &new.schema, &new.alias)
}
