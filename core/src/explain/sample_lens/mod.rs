//! The sample lens: what `--sample` does to one model's inputs, joins and output.

mod axis;
mod implicit;
mod inputs;
mod joins;
mod outline;
mod outputs;
mod tokens;
mod world;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use self::joins::{Join, JoinCause};
use self::world::{Query, World};
use crate::adapter::{Access, Adapter};
use crate::command::{rewrite, with_flag};
use crate::compile::{Compiler, inject};
use crate::diagnostic::{Diagnostic, Result};
use crate::explain::Ledger;
use crate::manifest::{Node, NodeId, ResourceType};
use crate::session::Moment;
use crate::sql::literal;
use crate::time::{Window, parse_utc, python_text};
use crate::workspace::Workspace;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SampleRequest {
    pub unique_id: String,
    /// As `--sample` takes it.
    pub window: String,
    /// Whether its ancestors are built by the same command, as in `--select +model`. If not, they are read as they stand.
    #[serde(default)]
    #[tsify(optional)]
    pub with_parents: bool,
}

/// From `start` up to, but not including, `end`, in UTC.
#[derive(Clone, Serialize, Deserialize, Tsify)]
pub struct TimeRange {
    pub start: String,
    pub end: String,
}

impl From<Window> for TimeRange {
    fn from(window: Window) -> Self {
        Self { start: python_text(window.start), end: python_text(window.end) }
    }
}

impl TimeRange {
    fn window(&self) -> Option<Window> {
        Some(Window { start: parse_utc(&self.start)?, end: parse_utc(&self.end)? })
    }
}

pub struct SampleLens<'a> {
    request: &'a SampleRequest,
    id: NodeId,
    window: Window,
    ledger: &'a Ledger,
    sampled: World<'a>,
    full: World<'a>,
    /// The model, as the sampled run compiles it.
    query: Query,
}

impl Workspace {
    pub fn sample_lens<'a>(
        &'a mut self,
        request: &'a SampleRequest,
        moment: Moment,
        access: Access,
    ) -> Result<SampleLens<'a>> {
        let window = Window::parse(&request.window, moment.now)?;
        let (manifest, session) = (self.edited_manifest(moment)?, self.question(moment, access)?);
        manifest.check_cycles()?;
        session.adapter.aim_at(&manifest.project.target);
        let is_wanted = |node: &Node| {
            *node.unique_id == request.unique_id && matches!(node.kind, ResourceType::Model | ResourceType::Snapshot)
        };
        let id = manifest.nodes.iter().position(|node| is_wanted(node)).ok_or_else(|| {
            Diagnostic::error("Usage", format!("There is no enabled model or snapshot '{}'", request.unique_id))
        })?;
        let world = |sample| {
            let mut compiler = Compiler::new(&session, &manifest);
            (compiler.sample, compiler.empty, compiler.maps_sources) = (sample, false, true);
            World::new(compiler.into(), &self.ledger, id, request.with_parents)
        };
        let (sampled, full) = (world(Some(window))?, world(None)?);
        let query = Query::new(&sampled.compiler, sampled.compiler.compile(id)?, id)?;
        Ok(SampleLens { request, id, window, ledger: &self.ledger, sampled, full, query })
    }
}

impl SampleLens<'_> {
    fn node(&self, id: NodeId) -> &Node {
        &self.sampled.compiler.manifest.nodes[id]
    }

    fn adapter(&self) -> &Adapter {
        &self.sampled.compiler.session.adapter
    }

    /// The command whose effect the lens shows.
    fn command(&self) -> String {
        let node = self.node(self.id);
        let selector = format!("{}{}", if self.request.with_parents { "+" } else { "" }, node.search_name());
        let command = if node.kind == ResourceType::Snapshot { "build" } else { "run" };
        let line = rewrite(command, |words| words.extend(["--select".into(), selector]));
        with_flag(&line, "--sample", Some(&self.request.window))
    }

    /// `select` with the inlined ancestors that it needs.
    fn closed(&self, select: String) -> String {
        let ctes = [self.sampled.ctes_for(&select), self.full.ctes_for(&select)].concat();
        inject(select, &ctes).0
    }

    /// The FROM clause that reads `select`. DuckDB's `query()` refuses anything but one SELECT.
    fn reading(&self, select: String) -> String {
        format!("from query({})", literal(&self.closed(select)))
    }
}

/// DuckDB's message without the lens's own SQL, which would only mislead.
fn cause(error: &Diagnostic) -> String {
    error.message.lines().next().unwrap_or_default().into()
}
