//! Calls, and how a macro takes its arguments.

use std::sync::Arc;

use super::{Activation, Record, Variables};
use crate::engine::Context;
use crate::py::{self, Args, Class, Missing, View};
use crate::syntax::{Arg, Expr, ExprKind, Function, Name, Unit};
use crate::template::Definition;
use crate::{Result, State, Value, limits};

#[derive(Default)]
pub struct Arguments {
    positional: Vec<Value>,
    named: Vec<(Value, Value)>,
}

impl Arguments {
    /// minijinja's convention: named arguments travel as one last value.
    pub(super) fn flatten(mut self) -> Vec<Value> {
        if !self.named.is_empty() {
            self.positional.push(py::named_arguments(self.named));
        }
        self.positional
    }

    /// The host knows only minijinja's undefined.
    fn for_host(mut self) -> Vec<Value> {
        for value in self.positional.iter_mut().chain(self.named.iter_mut().map(|(_, value)| value)) {
            if py::is_undefined(value) {
                *value = Value::UNDEFINED;
            }
        }
        self.flatten()
    }

    fn take(&mut self, name: &str) -> Option<Value> {
        let index = self.named.iter().position(|(key, _)| key.as_str() == Some(name))?;
        Some(self.named.remove(index).1)
    }

    fn add_named(&mut self, name: Value, value: Value) -> Result<()> {
        if name.as_str().is_none() {
            return Err(py::error("keywords must be strings"));
        }
        limits::spend(self.named.len() / 8)?;
        if self.named.iter().any(|(known, _)| known.as_str() == name.as_str()) {
            return Err(py::error(format!("got multiple values for keyword argument '{name}'")));
        }
        self.named.push((name, value));
        Ok(())
    }
}

impl From<Args<'_>> for Arguments {
    fn from(args: Args) -> Arguments {
        Arguments { positional: args.positional().to_vec(), named: args.named() }
    }
}

impl Activation<'_> {
    pub(super) fn arguments(&mut self, state: &mut State, args: &[Arg]) -> Result<Arguments> {
        let mut values = Arguments::default();
        for arg in args {
            match arg {
                Arg::Positional(expr) => values.positional.push(self.eval(state, expr)?),
                Arg::Named(name, expr) => values.add_named(name.clone(), self.eval(state, expr)?)?,
                Arg::Spread(expr) => values.positional.extend_from_slice(&py::collect(&self.eval(state, expr)?)?),
                Arg::SpreadNamed(expr) => {
                    for (name, value) in py::mapping(&self.eval(state, expr)?)? {
                        values.add_named(name, value)?;
                    }
                }
            }
        }
        Ok(values)
    }

    pub(super) fn call(&mut self, state: &mut State, callee: &Expr, args: &[Arg]) -> Result<Value> {
        if let ExprKind::Attribute(source, name) = &callee.kind {
            return self.call_method(state, source, name, args);
        }
        let function = self.eval(state, callee)?;
        // A call block needs text, which even a forgiving undefined does not give.
        if let Some(Arg::Named(_, Expr { kind: ExprKind::Caller(_), .. })) = args.last() {
            self.require(&function, callee)?;
        }
        let args = self.arguments(state, args)?;
        if self.absorbs(&function, callee)? { Ok(Value::UNDEFINED) } else { call_value(state, &function, args) }
    }

    fn call_method(&mut self, state: &mut State, source: &Expr, name: &Value, args: &[Arg]) -> Result<Value> {
        let owner = self.eval(state, source)?;
        let absorbs = self.absorbs(&owner, source)?;
        let args = self.arguments(state, args)?;
        if absorbs {
            return Ok(Value::UNDEFINED);
        }
        let args = if matches!(py::view(&owner), View::Host(_)) { args.for_host() } else { args.flatten() };
        match py::call_method(state, &owner, Args::new(name.as_str().unwrap_or_default(), &args))? {
            Some(result) => Ok(result),
            None if self.lenient => Ok(Value::UNDEFINED),
            None => Err(Missing::member(&owner, name).error()),
        }
    }

    pub(super) fn closure(&self, function: &Arc<Function>, own_name: Option<Name>) -> Value {
        let unit = self.unit.clone();
        let function = function.clone();
        let variables = self.variables.clone();
        py::object(Closure { unit, function, variables, lenient: self.lenient, own_name })
    }
}

fn call_value(state: &mut State, function: &Value, args: Arguments) -> Result<Value> {
    match function.downcast_object_ref::<Definition>() {
        Some(definition) => definition.invoke(state, args),
        None if py::takes_any_undefined(function) => py::call(state, function, &args.flatten()),
        None => py::call(state, function, &args.for_host()),
    }
}

/// Runs a function that sees `variables`, and gives its text.
pub fn invoke(
    state: &mut State,
    unit: &Arc<Unit>,
    function: &Function,
    variables: Variables,
    lenient: bool,
    args: Arguments,
) -> Result<Value> {
    let mut activation = Activation::new(Context::of(state)?, unit, variables, lenient);
    activation.record = Record::for_origins();
    limits::call(|| {
        activation.receive(state, function, args)?;
        activation.run(state, &function.body)
    })?;
    Ok(activation.record.finish(activation.output.into(), unit))
}

/// The value of each of a function's parameters in a call, defaults filled in.
pub fn bind(state: &mut State, unit: &Arc<Unit>, function: &Function, args: Arguments) -> Result<Vec<Value>> {
    let mut activation = Activation::new(Context::of(state)?, unit, Vec::new(), false);
    activation.receive(state, function, args)?;
    Ok(activation.variables.into_iter().take(function.parameters.len()).map(|(_, value)| value).collect())
}

impl Activation<'_> {
    fn receive(&mut self, state: &mut State, function: &Function, mut args: Arguments) -> Result<()> {
        self.variables.reserve(function.parameters.len() + 4);
        let mut positional = std::mem::take(&mut args.positional).into_iter();
        let mut defaulted = Vec::new();
        for parameter in &function.parameters {
            let name = self.unit.name(parameter.name);
            let value = positional.next().or_else(|| args.take(name)).unwrap_or_else(|| match &parameter.default {
                Some(default) => {
                    defaulted.push((parameter.name, default));
                    Value::UNDEFINED
                }
                None => self.undefined(Missing::Parameter(name.into())),
            });
            self.bind(parameter.name, value);
        }
        if let Some(name) = function.caller {
            let caller = args.take("caller").filter(|caller| !caller.is_none());
            self.bind(name, caller.unwrap_or_else(|| py::undefined("No caller defined")));
        }
        let refuse = |problem: String| Err(py::error(format!("macro '{}' {problem}", function.name)));
        match (function.kwargs, args.named.first()) {
            (Some(name), _) => self.bind(name, py::dict(args.named)),
            (None, Some((name, _))) => return refuse(format!("takes no keyword argument '{name}'")),
            (None, None) => {}
        }
        match function.varargs {
            Some(name) => self.bind(name, py::tuple(positional)),
            None if positional.len() > 0 => {
                return refuse(format!("takes not more than {} argument(s)", function.parameters.len()));
            }
            None => {}
        }
        for (name, default) in defaulted {
            let value = self.eval(state, default)?;
            self.bind(name, value);
        }
        Ok(())
    }
}

/// A call block's body, or a macro defined in the middle of a template, with the variables of that moment.
#[derive(Clone)]
struct Closure {
    unit: Arc<Unit>,
    function: Arc<Function>,
    variables: Variables,
    lenient: bool,
    own_name: Option<Name>,
}

impl Class for Closure {
    fn name(&self) -> &'static str {
        "Macro"
    }

    fn is_callable(&self) -> bool {
        true
    }

    fn call(&self, state: &mut State, args: Args) -> Result<Value> {
        let mut variables = self.variables.clone();
        variables.extend(self.own_name.map(|name| (name, py::object(self.clone()))));
        invoke(state, &self.unit, &self.function, variables, self.lenient, args.into())
    }
}
