//! What went wrong and where. While an error leaves nested macros, its trace is kept as the source of minijinja's
//! `Error`.

use std::any::Any;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use crate::py::lock;
use crate::{Error, ErrorKind, Value};

/// A range of bytes in a user's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: Arc<str>,
    pub range: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub location: Location,
    /// The macro that holds the location.
    pub macro_name: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureKind {
    Syntax,
    Undefined,
    Limit,
    /// The message names a member that Python has and this engine lacks.
    Unsupported,
    /// Made by [`raise`].
    Raised,
    Other,
}

#[derive(Clone, Debug)]
pub struct Failure {
    /// The cause alone, with no location.
    pub message: String,
    pub kind: FailureKind,
    /// The name that was undefined, where it has one.
    pub missing_name: Option<String>,
    /// Innermost first.
    pub trace: Vec<Frame>,
    pub payload: Option<Arc<dyn Any + Send + Sync>>,
}

impl Failure {
    pub(crate) fn new(kind: FailureKind, message: impl Into<String>) -> Failure {
        Failure { message: message.into(), kind, missing_name: None, trace: Vec::new(), payload: None }
    }

    pub(crate) fn syntax(message: impl Into<String>, file: &Arc<str>, range: Range<usize>) -> Failure {
        let frame = Frame { location: Location { file: file.clone(), range }, macro_name: None };
        Failure { trace: vec![frame], ..Failure::new(FailureKind::Syntax, message) }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Failure {}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Error {
        Error::new(ErrorKind::InvalidOperation, failure.message.clone())
            .with_source(Unwind::Failed(Mutex::new(failure)))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        if let Some(Unwind::Failed(failure)) = unwind(&error) {
            return lock(failure).clone();
        }
        let kind = if error.kind() == ErrorKind::UndefinedError { FailureKind::Undefined } else { FailureKind::Other };
        Failure::new(kind, error.detail().map_or_else(|| error.kind().to_string(), str::to_owned))
    }
}

/// An error whose payload comes back intact in [`Failure::payload`], through any depth of macros.
pub fn raise(message: impl Into<String>, payload: impl Any + Send + Sync) -> Error {
    Failure { payload: Some(Arc::new(payload)), ..Failure::new(FailureKind::Raised, message) }.into()
}

/// `return()` leaves its macro as an error, as it does in dbt.
pub(crate) fn returning(value: Value) -> Error {
    Error::new(ErrorKind::InvalidOperation, "return() was called outside a macro").with_source(Unwind::Returned(value))
}

pub(crate) fn returned(error: &Error) -> Option<&Value> {
    match unwind(error)? {
        Unwind::Returned(value) => Some(value),
        Unwind::Failed(_) => None,
    }
}

/// Adds the next frame outwards to an error's trace.
pub(crate) fn traced(error: Error, frame: Frame) -> Error {
    if let Some(Unwind::Failed(failure)) = unwind(&error) {
        lock(failure).trace.push(frame);
        return error;
    }
    Failure { trace: vec![frame], ..error.into() }.into()
}

#[derive(Debug)]
enum Unwind {
    Failed(Mutex<Failure>),
    Returned(Value),
}

impl fmt::Display for Unwind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Unwind::Failed(failure) => lock(failure).fmt(f),
            Unwind::Returned(value) => write!(f, "returned {value}"),
        }
    }
}

impl std::error::Error for Unwind {}

fn unwind(error: &Error) -> Option<&Unwind> {
    std::error::Error::source(error)?.downcast_ref()
}
