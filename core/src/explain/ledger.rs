//! What commands have left in the warehouse: which node built each relation, when, and from how much of its input.

use std::sync::Arc;

use chrono::NaiveDateTime;
use rustc_hash::FxHashMap;

use super::traps::Watch;
use crate::manifest::{Manifest, NodeId, ResourceType};
use crate::relation::Relation;
use crate::session::Session;
use crate::time::Window;

/// SQL may since have dropped a relation that is listed here.
#[derive(Default)]
pub struct Ledger(FxHashMap<String, Built>);

pub struct Built {
    pub unique_id: Arc<str>,
    pub relation: Relation,
    /// The clock of the last command that built it.
    pub at: NaiveDateTime,
    pub partial: Option<Partial>,
}

/// Why a relation holds less than a plain build would give it.
#[derive(Clone)]
pub struct Partial {
    /// Absent for `--empty`.
    pub window: Option<Window>,
    /// The parent that it got this from, if its own inputs were read whole.
    pub through: Option<String>,
}

fn key(relation: &Relation) -> String {
    Relation { quoted: [true; 3], ..relation.clone() }.render().to_lowercase()
}

impl Ledger {
    pub fn get(&self, relation: &Relation) -> Option<&Built> {
        self.0.get(&key(relation))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Built> {
        self.0.values()
    }

    pub fn partial(&self, relation: &Relation) -> Option<&Partial> {
        self.get(relation)?.partial.as_ref()
    }

    pub fn record(&mut self, session: &Session, manifest: &Manifest, watch: &Watch) {
        for &id in watch.built() {
            let (node, relation) = (&manifest.nodes[id], manifest.relation(&manifest.nodes[id]));
            // A table that is added to keeps what it had: a later sample takes nothing from it, and a later
            // plain run may never go back for the rows that a first sample left out.
            let partial = if watch.added_to(id) && !watch.lost_rows(id) {
                self.partial(&relation).cloned()
            } else {
                self.cause(session, manifest, watch, id)
            };
            let built = Built { unique_id: node.unique_id.clone(), relation, at: session.moment.now, partial };
            self.0.insert(key(&built.relation), built);
        }
    }

    fn cause(&self, session: &Session, manifest: &Manifest, watch: &Watch, id: NodeId) -> Option<Partial> {
        let (invocation, node) = (&session.invocation, &manifest.nodes[id]);
        let compiled = watch.compiled(id)?;
        if invocation.empty && (node.kind == ResourceType::Seed || compiled.narrowed().any(|(_, read)| read.empty)) {
            return Some(Partial { window: None, through: None });
        }
        if invocation.sample.is_some() && (node.is_microbatch() || compiled.narrowed().next().is_some()) {
            return Some(Partial { window: invocation.sample, through: None });
        }
        compiled.reads.iter().find_map(|(parent, read)| {
            let window = self.partial(read)?.window;
            Some(Partial { window, through: Some(manifest.nodes[*parent].search_name()) })
        })
    }
}
