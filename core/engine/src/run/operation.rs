//! `dbt run-operation`.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_jinja::py;

use super::Task;
use super::retry::Retry;
use crate::compile::Compiler;
use crate::context::{builtins, statements};
use crate::manifest::ResourceType;
use crate::results::{NodeResult, Report, Status};

impl Task<'_> {
    pub(super) fn operation(&mut self) -> Result<Report> {
        let invocation = &self.session.invocation;
        let root = self.manifest.project.root();
        let name = match (&invocation.macro_name, &invocation.inline) {
            (Some(name), None) => name,
            (None, Some(_)) if invocation.macro_args.is_null() => "inline_query",
            _ => {
                return Err(Diagnostic::error(
                    Code::Usage,
                    "run-operation takes either a macro's name, with any --args, or --sql",
                ));
            }
        };
        if self.retry.as_ref().is_some_and(Retry::is_done) {
            return Ok(Report { ok: true, ..Report::default() });
        }
        let mut result = NodeResult {
            unique_id: format!("macro.{}.{name}", root.name).into(),
            name: name.into(),
            kind: ResourceType::Operation,
            path: root.file.path.clone(),
            target: self.manifest.project.target.name.clone(),
            ..NodeResult::default()
        };
        let compiler = self.compiler(self.manifest.graph.empty_set(), false)?;
        // After this commit, Postgres keeps what each statement writes.
        self.session.adapter.commit()?;
        let outcome = match invocation.inline {
            Some(_) => self.run_sql(&compiler),
            None => compiler.locating(|| self.call_macro(&compiler, name)),
        };
        self.session.adapter.release();
        if let Err(error) = outcome {
            self.session.log.report(error.clone());
            result.explain(Status::Error, error);
        }
        // run_results.json lists the operation, although it is not a node.
        Ok(Report { ok: self.conclude(None, vec![result]).ok, ..Report::default() })
    }

    fn run_sql(&self, compiler: &Compiler) -> Result<()> {
        let Some(id) = self.manifest.nodes.iter().position(|node| node.kind == ResourceType::SqlOperation) else {
            return Ok(());
        };
        statements::execute(&compiler.scope(Some(id)), &compiler.compile(id)?.sql, true)
    }

    /// An unqualified name may be any package's macro. What the macro renders is not run.
    fn call_macro(&self, compiler: &Compiler, name: &str) -> Result<()> {
        let macros = &self.manifest.project.macros;
        let (package, bare) = name.split_once('.').map_or((None, name), |(package, bare)| (Some(package), bare));
        let definition =
            macros.iter().find(|own| *own.name == *bare && package.is_none_or(|package| *own.package == *package));
        let mut scope = compiler.scope(None);
        scope.package = definition.map_or(scope.package, |own| own.package.clone());
        let scope = Arc::new(scope);
        let callee = definition
            .map(|own| own.value.clone())
            .or_else(|| builtins::lookup(&scope, bare).filter(|_| package.is_none_or(|package| package == "dbt")));
        let callee = callee.ok_or_else(|| {
            Diagnostic::error(Code::UnknownMacro, format!("There is no macro named '{name}' in any package"))
                .suggest(bare, macros.iter().map(|own| &*own.name))
        })?;
        let arguments = self
            .session
            .invocation
            .macro_args
            .entries()
            .iter()
            .map(|(name, value)| (name.text().unwrap_or_default(), value.to_value()));
        scope.call_value(&callee, &[py::kwargs(arguments)]).map(|_| ())
    }
}
