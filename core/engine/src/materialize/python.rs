//! Python models. The host runs the code, and the query that it returns is materialized like any other.

use dabble_base::diagnostic::{Code, Diagnostic, Location, Result};
use dabble_jinja::Value;

use super::{Build, Differences, own_materialization};
use crate::context::Scope;
use crate::manifest::Node;
use crate::manifest::config::{Key, Materialization};
use crate::sql::Dialect;
use crate::warehouse::PythonEnding;

pub(super) fn check(scope: &Scope, node: &Node) -> Result<()> {
    let dialect = scope.dialect();
    if dialect != Dialect::DuckDb {
        let title = dialect.title();
        return Err(match Differences::of(dialect).python_runtime {
            Some(runtime) => Diagnostic::unsupported(format_args!("Python models on {title}, which need {runtime}")),
            None => Diagnostic::error(Code::BadPythonModel, format!("dbt cannot run a Python model on {title}")),
        });
    }
    scope.refuse_overrides(&["py_write_table"])?;
    let name = node.config.materialized();
    if own_materialization(scope, name.name()).is_some() {
        return Err(Diagnostic::unsupported(format_args!("Python models in a project's own materialization ({name})")));
    }
    if !matches!(name, Materialization::Table | Materialization::Incremental | Materialization::External) {
        let message = format!("The materialization '{name}' supports only SQL, and {} is a Python model", node.name);
        return Err(Diagnostic::error(Code::BadPythonModel, message)
            .in_config(Key::Materialized.name())
            .hint("Use materialized=\"table\" or \"incremental\"."));
    }
    let manifest = scope.execution().map(|execution| &execution.manifest);
    let parents = node
        .references
        .iter()
        .filter_map(|reference| Some(&manifest?.nodes[manifest?.find(&node.package, reference).ok()??]));
    match parents.into_iter().find(|parent| parent.is_ephemeral()) {
        Some(parent) => {
            let message = format!("A Python model cannot read the ephemeral model {}", parent.name);
            Err(Diagnostic::error(Code::BadPythonModel, message)
                .at(&node.place_of(&parent.name))
                .hint(format!("Make {} a view or a table.", parent.name)))
        }
        None => Ok(()),
    }
}

impl Build<'_> {
    /// Runs the model, and gives the query of the relation that it returned.
    pub(super) fn run_python(&self) -> Result<Value> {
        let run = self.adapter.run_python(&self.sql.to_string(), &self.node.file.path)?;
        for line in run.output.lines() {
            self.scope.session.log.line(line);
        }
        match run.ending {
            PythonEnding::Returned { query } => Ok(query.into()),
            PythonEnding::Raised { message, hint, line } => {
                let mut error = Diagnostic::error(Code::Python, message);
                error.hint = hint;
                error.at = line.and_then(|line| place_of_line(self.node, line));
                Err(error)
            }
        }
    }
}

/// Lines are counted from 1, at the start of the node's code.
fn place_of_line(node: &Node, line: usize) -> Option<Location> {
    let code = node.code.as_ref()?;
    let mut lines = code.raw.split_inclusive('\n');
    let start = code.offset + lines.by_ref().take(line.checked_sub(1)?).map(str::len).sum::<usize>();
    let text = lines.next()?.trim_end();
    Some(Location {
        file: node.at.file.clone(),
        range: start + text.len() - text.trim_start().len()..start + text.len(),
    })
}
