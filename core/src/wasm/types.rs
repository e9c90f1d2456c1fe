//! What crosses the boundary, where it differs from the inner types. Positions are UTF-16 here and nowhere else.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::deps::Changes;
use crate::diagnostic::{self, Evidence, FixStep, Location};
use crate::files::{Files, line_number};
use crate::ide::{self, CompiledNode, NodeSummary};
use crate::log;
use crate::need::Need;
use crate::run::NodeResult;
use crate::warehouse::QueryResult;
use crate::workspace;

#[derive(Deserialize, Tsify)]
pub struct Moment {
    /// Such as "2024-07-10 12:00:00", in UTC.
    pub now: String,
    pub seed: u32,
}

#[derive(Serialize, Tsify)]
pub struct Span {
    pub path: String,
    pub from: usize,
    pub to: usize,
    /// From 1, as is the column.
    pub line: usize,
    pub column: usize,
}

#[derive(Serialize, Tsify)]
pub struct Diagnostic {
    #[tsify(type = "\"error\" | \"warning\"")]
    pub severity: &'static str,
    pub code: &'static str,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<Span>,
    pub trace: Vec<TraceFrame>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    /// Set for one of dbt's silent traps, which docs/traps.md lists by `code`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    pub trap: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Evidence>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TraceFrame {
    pub span: Span,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub macro_name: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct Fix {
    pub title: String,
    pub edits: Vec<TextEdit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<FixStep>,
}

#[derive(Serialize, Tsify)]
pub struct TextEdit {
    pub path: String,
    pub from: usize,
    pub to: usize,
    pub text: String,
}

#[derive(Serialize, Tsify)]
pub struct Outcome {
    pub ok: bool,
    #[tsify(type = "NodeResult[]")]
    pub results: std::sync::Arc<Vec<NodeResult>>,
    pub printed: Vec<String>,
    pub log: String,
    pub diagnostics: Vec<Diagnostic>,
    /// The rows of `dbt show`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preview: Option<QueryResult>,
    /// Between core and its host only: the command has done nothing, and must be given again once this is met.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub need: Option<Need>,
    /// What `dbt deps` or `dbt clean` did to the project's files. null deletes.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "Record<string, string | null>")]
    pub wrote: Option<Changes>,
    /// A new package-lock.yml, which a link carries in place of the packages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lock: Option<String>,
    /// The packages that `dbt deps` could not fetch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing: Option<Vec<String>>,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Event {
    Planned {
        #[serde(rename = "uniqueIds")]
        unique_ids: Vec<String>,
    },
    Started {
        #[serde(rename = "uniqueId")]
        unique_id: String,
    },
    Finished {
        result: Box<NodeResult>,
        line: String,
    },
    Line {
        #[tsify(type = "\"info\" | \"warn\" | \"error\"")]
        level: &'static str,
        text: String,
    },
    Diagnostic {
        diagnostic: Box<Diagnostic>,
        text: String,
    },
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Analysis {
    pub project_name: String,
    pub targets: Vec<String>,
    pub target: String,
    pub nodes: Vec<NodeSummary>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize, Tsify)]
pub struct CompiledFile {
    pub nodes: Vec<CompiledNode>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Span {
    pub fn new(at: &Location, files: &Files) -> Self {
        let text = files.text(&at.file).map_or("", |text| text);
        let [start, end] =
            [at.range.start, at.range.end.max(at.range.start)].map(|offset| text.floor_char_boundary(offset));
        let units = |text: &str| text.encode_utf16().count();
        let (from, line_start) = (units(&text[..start]), text[..start].rfind('\n').map_or(0, |newline| newline + 1));
        Self {
            path: at.file.to_string(),
            from,
            to: from + units(&text[start..end]),
            line: line_number(text, start),
            column: 1 + units(&text[line_start..start]),
        }
    }
}

impl Fix {
    pub fn new(inner: &diagnostic::Fix, files: &Files) -> Self {
        let edit = |(at, text): &(Location, String)| {
            let Span { path, from, to, .. } = Span::new(at, files);
            TextEdit { path, from, to, text: text.clone() }
        };
        Self { title: inner.title.clone(), edits: inner.edits.iter().map(edit).collect(), step: inner.step.clone() }
    }
}

impl Diagnostic {
    pub fn new(inner: &diagnostic::Diagnostic, files: &Files) -> Self {
        let in_workspace = |at: &&Location| files.get(&at.file).is_some();
        let frames = inner.trace.iter().filter(|frame| in_workspace(&&frame.location));
        Self {
            severity: if inner.is_error() { "error" } else { "warning" },
            code: inner.code,
            message: inner.message.clone(),
            hint: inner.hint.clone(),
            span: inner.at.as_ref().filter(in_workspace).map(|at| Span::new(at, files)),
            trace: frames
                .map(|frame| TraceFrame {
                    span: Span::new(&frame.location, files),
                    macro_name: frame.macro_name.clone(),
                })
                .collect(),
            fix: inner.fix.as_ref().map(|fix| Fix::new(fix, files)),
            trap: inner.is_trap,
            evidence: inner.evidence.clone(),
        }
    }

    pub fn all(inner: &[diagnostic::Diagnostic], files: &Files) -> Vec<Self> {
        inner.iter().map(|diagnostic| Self::new(diagnostic, files)).collect()
    }
}

impl Outcome {
    pub fn new(workspace::Outcome { report, transcript }: workspace::Outcome, files: &Files) -> Self {
        let diagnostics = Diagnostic::all(&transcript.diagnostics, files);
        Self {
            ok: report.ok,
            results: report.results,
            printed: transcript.printed,
            log: transcript.text,
            diagnostics,
            preview: report.preview,
            need: report.need,
            wrote: Some(report.wrote).filter(|wrote| !wrote.is_empty()),
            lock: report.lock,
            missing: Some(report.missing).filter(|missing| !missing.is_empty()),
        }
    }
}

impl Event {
    pub fn new(inner: &log::Event, files: &Files) -> Self {
        match *inner {
            log::Event::Planned(ids) => Self::Planned { unique_ids: ids.iter().map(ToString::to_string).collect() },
            log::Event::Started(id) => Self::Started { unique_id: id.into() },
            log::Event::Finished { result, line } => {
                Self::Finished { result: result.clone().into(), line: line.into() }
            }
            log::Event::Line(text) => Self::Line { level: "info", text: text.into() },
            log::Event::Diagnostic { diagnostic, text } => {
                Self::Diagnostic { diagnostic: Diagnostic::new(diagnostic, files).into(), text: text.into() }
            }
        }
    }
}

impl Analysis {
    pub fn new(
        ide::Analysis { project_name, targets, target, nodes, diagnostics }: ide::Analysis,
        files: &Files,
    ) -> Self {
        Self { project_name, targets, target, nodes, diagnostics: Diagnostic::all(&diagnostics, files) }
    }
}

impl CompiledFile {
    pub fn new(inner: ide::CompiledFile, files: &Files) -> Self {
        Self { nodes: inner.nodes, diagnostics: Diagnostic::all(&inner.diagnostics, files) }
    }
}
