//! The messages that a command logs besides its results: about its flags, the project, and the tests that warned.

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use rustc_hash::FxHashSet;

use crate::command::{Command, is_deprecation};
use crate::log::ParseMessage;
use crate::manifest::Manifest;
use crate::project::Project;
use crate::results::{NodeResult, Status};
use crate::session::Session;

/// Decides which warnings are errors, and then logs dbt's warnings about flags.
pub fn check_flags(session: &Session, project: &Project) -> Result<()> {
    let invocation = &session.invocation;
    let policy = project.root().warn_policy(session)?;
    let selection = &invocation.selection;
    let warnings = [
        (
            policy.has_older_keys,
            Code::WEOIncludeExcludeDeprecation,
            "In warn-error-options, `include` and `exclude` are older names for `error` and `warn`",
        ),
        (selection.by_models_flag, Code::ModelParamUsageDeprecation, "--models is an older name for --select"),
        (
            selection.selector.is_some() && !(selection.select.is_empty() && selection.exclude.is_empty()),
            Code::SelectExcludeIgnoredWithSelectorWarning,
            "--select and --exclude have no effect when --selector is given",
        ),
        (
            invocation.command == Command::Freshness && invocation.output.is_some(),
            Code::CustomOutputPathInSourceFreshnessDeprecation,
            "--output is deprecated here: --target-path chooses the folder of sources.json",
        ),
        (
            invocation.command.takes("select")
                && invocation.state.as_ref().is_some_and(|state| project.folder(state) == project.target_path(session)),
            Code::WarnStateTargetEqual,
            "--state names the folder that this command writes to, so the manifest is compared with itself",
        ),
    ];
    session.log.set_policy(policy);
    let mut due = warnings.into_iter().filter(|(applies, ..)| *applies);
    due.try_for_each(|(_, code, message)| session.log.warn(Diagnostic::warning(code, message)))
}

/// Logs the messages from parsing, and returns whether the command may continue.
pub fn log_parse_messages(session: &Session, manifest: &Manifest) -> bool {
    /// One broken macro can fail thousands of nodes in the same way.
    const MAX_ERRORS: usize = 20;
    let mut errors = 0;
    let mut deprecations = FxHashSet::default();
    let mut repeats = 0;
    for message in &manifest.messages {
        match message {
            // As in dbt, each kind of deprecation is shown once.
            ParseMessage::Diagnostic(warning)
                if is_deprecation(warning.code)
                    && !session.invocation.shows_all_deprecations
                    && !deprecations.insert(warning.code) =>
            {
                repeats += 1;
            }
            ParseMessage::Printed(text) => session.log.print(text),
            ParseMessage::Diagnostic(diagnostic) => session.log.warn(diagnostic.clone()).unwrap_or_else(|error| {
                errors += 1;
                if errors <= MAX_ERRORS {
                    session.log.report(error);
                }
            }),
        }
    }
    if repeats > 0 {
        session.log.line(format!("... and {repeats} more of those deprecations, which --show-all-deprecations shows"));
    }
    if errors > MAX_ERRORS {
        session.log.line(format!("... and {} more errors", errors - MAX_ERRORS));
    }
    errors == 0
}

/// At the end, dbt lists the tests that warned. Each line of that list is also a warning, which the flags can turn into
/// an error.
pub fn check_warned_tests(session: &Session, results: &[NodeResult]) -> Result<()> {
    let warned = results.iter().find(|result| result.kind.is_test() && result.status == Status::Warn);
    let promoted =
        [Code::RunResultWarning, Code::RunResultWarningMessage].into_iter().find(|code| session.log.promotes(*code));
    let Some((test, code)) = warned.zip(promoted) else { return Ok(()) };
    let hint = "To let a test only warn, list LogTestResult, RunResultWarning and RunResultWarningMessage under `warn` in \
         --warn-error-options.";
    session.log.warn(Diagnostic::warning(code, format!("The test {} warned", test.name)).hint(hint))
}
