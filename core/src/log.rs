//! What a command says as it goes: lines for the log, and events for a page that follows along.

use std::sync::{Arc, Mutex, OnceLock};

use crate::command::WarnPolicy;
use crate::diagnostic::{Diagnostic, Result, Severity};
use crate::files::Files;
use crate::run::NodeResult;
use crate::session::Locked;

pub enum Event<'a> {
    Planned(&'a [Arc<str>]),
    Started(&'a str),
    Finished { result: &'a NodeResult, line: &'a str },
    Line(&'a str),
    Diagnostic { diagnostic: &'a Diagnostic, text: &'a str },
}

pub type Listener = Box<dyn Fn(&Event, &Files) + Send + Sync>;

pub struct Log {
    files: Arc<Files>,
    listener: Option<Listener>,
    /// Values of `DBT_ENV_SECRET_*` variables, which no line may show.
    secrets: Vec<String>,
    policy: OnceLock<WarnPolicy>,
    transcript: Mutex<Transcript>,
}

#[derive(Default)]
pub struct Transcript {
    pub text: String,
    /// What `ls`, `print()` and `log(info=true)` wrote.
    pub printed: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Something said while a file was parsed. It is kept with the file's nodes, and said again by each command.
#[derive(Clone, Debug)]
pub enum Remark {
    Printed(String),
    Diagnostic(Diagnostic),
}

impl Log {
    pub fn new(files: Arc<Files>, listener: Option<Listener>, secrets: Vec<String>) -> Self {
        Self { files, listener, secrets, policy: OnceLock::new(), transcript: Mutex::default() }
    }

    /// Known only once dbt_project.yml has been read.
    pub fn set_policy(&self, policy: WarnPolicy) {
        self.policy.get_or_init(|| policy);
    }

    pub fn promotes(&self, code: &str) -> bool {
        self.policy.get().is_some_and(|policy| policy.promotes(code))
    }

    pub fn is_followed(&self) -> bool {
        self.listener.is_some()
    }

    pub fn emit(&self, event: &Event) {
        if let Some(listener) = &self.listener {
            listener(event, &self.files);
        }
    }

    pub fn scrub(&self, text: impl Into<String>) -> String {
        self.secrets.iter().fold(text.into(), |text, secret| text.replace(secret, "*****"))
    }

    fn append(&self, text: &str) {
        self.transcript.locked().text.extend([text, "\n"]);
    }

    pub fn line(&self, text: impl Into<String>) {
        let text = self.scrub(text);
        self.append(&text);
        self.emit(&Event::Line(&text));
    }

    pub fn print(&self, text: impl Into<String>) {
        let text = self.scrub(text);
        self.line(&text);
        self.transcript.locked().printed.push(text);
    }

    pub fn finished(&self, result: &NodeResult, line: &str) {
        let line = self.scrub(line);
        self.append(&line);
        self.emit(&Event::Finished { result, line: &line });
    }

    pub fn report(&self, mut diagnostic: Diagnostic) {
        diagnostic.message = self.scrub(std::mem::take(&mut diagnostic.message));
        for cell in diagnostic.evidence.iter_mut().flat_map(|evidence| &mut evidence.rows).flatten().flatten() {
            *cell = self.scrub(std::mem::take(cell));
        }
        let text = self.scrub(diagnostic.describe(&self.files));
        self.append(&text);
        self.emit(&Event::Diagnostic { diagnostic: &diagnostic, text: &text });
        self.transcript.locked().diagnostics.push(diagnostic);
    }

    /// Reports a warning; an error, or a warning that the flags make one, is handed back instead.
    pub fn warn(&self, mut diagnostic: Diagnostic) -> Result<()> {
        if diagnostic.severity == Severity::Warning && self.promotes(diagnostic.code) {
            diagnostic.severity = Severity::Error;
            diagnostic.message.push_str(" (a warning, which --warn-error or its options make an error)");
        }
        if diagnostic.is_error() {
            return Err(diagnostic);
        }
        if !self.policy.get().is_some_and(|policy| policy.silences(diagnostic.code)) {
            self.report(diagnostic);
        }
        Ok(())
    }

    pub fn take(&self) -> Transcript {
        std::mem::take(&mut self.transcript.locked())
    }
}
