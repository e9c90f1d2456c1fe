//! Compiled templates, and macros that compile on first use.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use minijinja::value::{Object, ObjectRepr};

use crate::syntax::{self, Function, Program, Stmt, Unit};
use crate::{Block, Failure, Result, State, Value, eval, failure, py};

/// dbt's test for whether a text needs rendering. A stray closing mark such as `}}` counts, and rendering then removes
/// the text's last newline.
pub fn has_jinja(text: &str) -> bool {
    let bytes = text.as_bytes();
    let is_mark =
        |byte: Option<&u8>, brace: u8| byte.is_some_and(|&byte| byte == brace || byte == b'%' || byte == b'#');
    text.match_indices('{').any(|(at, _)| is_mark(bytes.get(at + 1), b'{'))
        || text.match_indices('}').any(|(at, _)| is_mark(bytes[..at].last(), b'}'))
}

#[derive(Clone)]
pub struct Template {
    program: Arc<Program>,
    plain: bool,
}

impl Template {
    /// `offset` is where `text` starts in the file.
    pub fn parse(file: &Arc<str>, text: &str, offset: usize) -> Result<Template, Failure> {
        let plain = !has_jinja(text);
        let program =
            if plain { Program::plain(file, text, offset) } else { syntax::compile(file, text, offset, None)? };
        match &program.unit.unknown_name {
            Some(failure) => Err(failure.clone()),
            None => Ok(Template { program: Arc::new(program), plain }),
        }
    }

    pub(crate) fn program(&self) -> &Program {
        &self.program
    }

    pub(crate) fn plain_text(&self) -> Option<&str> {
        match self.program.body.first() {
            Some(Stmt::Text(text, _)) if self.plain => Some(text),
            _ => None,
        }
    }
}

impl fmt::Debug for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Template({})", self.program.unit.file)
    }
}

/// A macro, generic test or materialization.
#[derive(Clone, Debug)]
pub struct Macro(Arc<Definition>);

impl Macro {
    /// `text` is the whole file.
    pub fn new(file: &Arc<str>, text: &Arc<str>, block: &Block) -> Macro {
        let name = block.name.clone();
        let range = block.whole.clone();
        Macro(Arc::new(Definition { file: file.clone(), text: text.clone(), name, range, compiled: OnceLock::new() }))
    }

    /// Syntax only: as in dbt, an unknown filter fails when the macro is called.
    pub fn check(&self) -> Result<(), Failure> {
        self.0.compiled().map(|_| ())
    }

    pub fn parameters(&self) -> Vec<String> {
        let Ok((unit, function)) = self.0.compiled() else { return Vec::new() };
        function.parameters.iter().map(|parameter| unit.name(parameter.name).to_owned()).collect()
    }

    /// The arguments of a call, all by position and with the defaults filled in.
    pub fn bind(&self, state: &mut State, args: &[Value]) -> Result<Vec<Value>> {
        let (unit, function) = self.0.compiled()?;
        eval::bind(state, unit, function, py::Args::new(&self.0.name, args).into())
    }

    /// A callable that gives the value passed to `return()`, or else the macro's text.
    pub fn value(&self) -> Value {
        Value::from_dyn_object(self.0.clone())
    }
}

type Compiled = (Arc<Unit>, Arc<Function>);

pub(crate) struct Definition {
    file: Arc<str>,
    text: Arc<str>,
    name: String,
    range: Range<usize>,
    compiled: OnceLock<Result<Compiled, Failure>>,
}

impl Definition {
    fn compiled(&self) -> Result<&Compiled, Failure> {
        self.compiled.get_or_init(|| self.compile()).as_ref().map_err(Failure::clone)
    }

    fn compile(&self) -> Result<Compiled, Failure> {
        let text = self.text.get(self.range.clone()).unwrap_or_default();
        let Program { unit, body } = syntax::compile(&self.file, text, self.range.start, Some(&self.name))?;
        let function =
            body.into_iter().find_map(|stmt| if let Stmt::Macro(_, function) = stmt { Some(function) } else { None });
        let missing = || Failure::syntax(format!("'{}' is not a macro", self.name), &self.file, self.range.clone());
        Ok((unit, function.ok_or_else(missing)?))
    }

    pub fn invoke(&self, state: &mut State, args: eval::Arguments) -> Result<Value> {
        let (unit, function) = self.compiled()?;
        if let Some(failure) = &unit.unknown_name {
            return Err(failure.clone().into());
        }
        crate::as_macro(|| eval::invoke(state, unit, function, Vec::new(), false, args))
            .or_else(|error| failure::returned(&error).cloned().ok_or(error))
    }
}

impl fmt::Debug for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<macro {}>", self.name)
    }
}

impl Object for Definition {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn call(self: &Arc<Self>, state: &mut State<'_, '_>, args: &[Value]) -> Result<Value> {
        self.invoke(state, eval::Arguments::from(py::Args::new(&self.name, args)))
    }
}
