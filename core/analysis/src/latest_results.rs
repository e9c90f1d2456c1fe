//! How each node last ran, for as long as the files, the variables, the target and the data stay the same.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic};
use dabble_base::files::Files;
use dabble_engine::command::{Command, Env};
use dabble_engine::manifest::Manifest;
use dabble_engine::results::{NodeResult, Status};
use dabble_engine::session::Session;
use dabble_sql::{Dialect, statements};
use rustc_hash::FxHashMap;

/// By unique id. A node that passed has no diagnostic.
type Results = FxHashMap<Arc<str>, Option<Diagnostic>>;

#[derive(Default)]
pub struct LatestResults(Option<(Conditions, Results)>);

struct Conditions {
    files: Arc<Files>,
    env: Arc<Env>,
    target: (String, Dialect),
}

impl LatestResults {
    pub fn for_project(&self, session: &Session, manifest: &Manifest) -> Option<&Results> {
        let (Conditions { files, env, target }, results) = self.0.as_ref()?;
        let is_same =
            Arc::ptr_eq(files, &session.files) && Arc::ptr_eq(env, &session.env) && *target == target_of(manifest);
        is_same.then_some(results)
    }

    pub(crate) fn record(&mut self, session: &Session, manifest: &Manifest, results: &[NodeResult]) {
        use Command::{Build, Retry, Run, RunOperation, Seed, Snapshot, Test};
        let invocation = &session.invocation;
        let is_plain =
            invocation.sample.is_none() && !invocation.empty && invocation.parse_flags.vars.entries().is_empty();
        match invocation.command {
            Build | Run | Seed | Snapshot | Test | Retry if is_plain => {}
            Build | Run | Seed | Snapshot | Retry | RunOperation => return self.0 = None,
            _ => return,
        }
        if self.for_project(session, manifest).is_none() {
            self.0 = None;
        }
        let conditions =
            Conditions { files: session.files.clone(), env: session.env.clone(), target: target_of(manifest) };
        let (_, known) = self.0.get_or_insert((conditions, Results::default()));
        let is_whole = invocation.command == Build && invocation.selection.select.is_empty();
        for result in results {
            // After a command that builds only some nodes, a table may be missing that a whole build would make.
            let error = result.problem.as_ref().and_then(|problem| problem.database_error.as_ref());
            let lacks_table = error.is_some_and(|error| error.is_missing_from_catalog());
            if result.status == Status::Skipped || (lacks_table && !is_whole) {
                known.remove(&result.unique_id);
                continue;
            }
            let problem = || result.problem.clone().unwrap_or(Diagnostic::error(Code::Database, &result.message));
            known.insert(result.unique_id.clone(), (!result.is_ok()).then(problem));
        }
    }

    /// Any statement but a query may change what a build does.
    pub(crate) fn record_sql(&mut self, sql: &str) {
        let is_query = |word: &str| ["select", "with", "from", "describe", "show"].contains(&word);
        if self.0.is_some() && !statements(sql, Dialect::DuckDb).iter().all(|statement| is_query(&statement.first_word))
        {
            self.0 = None;
        }
    }
}

fn target_of(manifest: &Manifest) -> (String, Dialect) {
    let target = &manifest.project.target;
    (target.name.to_string(), target.dialect)
}
