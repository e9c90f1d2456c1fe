//! The entry points: a `State` for a node, and the ways to render in it.

use std::sync::Arc;

use minijinja::Environment;

use crate::eval::{self, Record};
use crate::{Failure, Result, SourceMap, State, Template, Value, has_jinja, limits, origins, py};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// dbt's first pass. An undefined value from the template itself is forgiving: its attributes, items and calls are
    /// undefined too, and are not errors. An undefined value from a macro is strict.
    Parse,
    Run,
}

#[derive(Debug)]
pub struct Engine {
    environment: Environment<'static>,
    steps: u64,
}

/// What every template and macro of one `State` shares.
#[derive(Clone)]
pub(crate) struct Context {
    pub globals: Value,
    pub mode: Mode,
}

impl Context {
    pub fn of(state: &State) -> Result<Context> {
        state.get_extension().cloned().ok_or_else(|| py::error("this State was not made by Engine::with_state"))
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl Engine {
    pub fn new() -> Engine {
        Engine::with_step_limit(limits::DEFAULT_STEPS)
    }

    /// A step is about one statement or one turn of a loop. The default is 50 million for each `State`.
    pub fn with_step_limit(steps: u64) -> Engine {
        Engine { environment: Environment::empty(), steps }
    }

    /// One `State` for a node. Every name that a template or macro does not bind is looked up in `globals`, at each
    /// use, and then among the engine's own.
    pub fn with_state<T>(
        &self,
        globals: Value,
        mode: Mode,
        work: impl FnOnce(&mut State) -> Result<T>,
    ) -> Result<T, Failure> {
        let mut state = self.environment.empty_state();
        state.get_or_insert_extension(Context { globals, mode });
        Ok(limits::metered(self.steps, || work(&mut state))?)
    }

    pub fn render(&self, template: &Template, globals: Value, mode: Mode) -> Result<String, Failure> {
        match template.plain_text() {
            Some(text) if !origins::are_recorded() => Ok(text.to_owned()),
            _ => self.with_state(globals, mode, |state| render_in(state, template)),
        }
    }

    pub fn render_mapped(
        &self,
        template: &Template,
        globals: Value,
        mode: Mode,
    ) -> Result<(String, SourceMap), Failure> {
        let program = template.program();
        let (text, record) =
            self.with_state(globals, mode, |state| eval::run(state, program, Record::Pieces(Vec::new())))?;
        let pieces = if let Record::Pieces(pieces) = record { pieces } else { Vec::new() };
        let map = SourceMap { file: program.unit.file.clone(), pieces, length: text.len() };
        Ok((text, map))
    }

    /// dbt's `native=True`: a template that is one expression gives that expression's value.
    pub fn render_native(&self, template: &Template, globals: Value, mode: Mode) -> Result<Value, Failure> {
        self.with_state(globals, mode, |state| render_native_in(state, template))
    }
}

fn render_in(state: &mut State, template: &Template) -> Result<String> {
    Ok(eval::run(state, template.program(), Record::for_origins())?.0)
}

fn render_native_in(state: &mut State, template: &Template) -> Result<Value> {
    match template.plain_text() {
        // Unlike a text render, a native one sends plain text through Jinja's handling of newlines.
        Some(text) => {
            let text = text.replace("\r\n", "\n").replace('\r', "\n");
            Ok(text.strip_suffix('\n').unwrap_or(&text).into())
        }
        None => eval::run_native(state, template.program()),
    }
}

/// Renders text that is in no file, so an error's trace starts at the code that asked for it.
pub fn render_str_in(state: &mut State, text: &str) -> Result<String> {
    if !has_jinja(text) {
        return Ok(text.to_owned());
    }
    let nowhere = Arc::from("");
    let template = Template::parse(&nowhere, text, 0).map_err(|failure| Failure { trace: Vec::new(), ..failure })?;
    render_in(state, &template)
}
