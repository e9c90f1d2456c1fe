//! Finds the line of the table that a call's arguments match.

use super::table::{Accepts, Entry, Line, Parameter, Sort};
use super::template::Part;
use super::text::join;
use super::{Constant, Kind, Refusal, Result, Translator, Type, Value};

#[derive(Clone)]
pub struct Argument {
    pub name: Option<String>,
    pub value: Value,
}

/// A line, and an argument for each of its parameters. `None` is one that was left out.
struct Fit {
    entry: &'static Entry,
    line: &'static Line,
    values: Vec<Option<Value>>,
}

impl Line {
    /// A parameter that repeats takes every later argument, unless other parameters follow it.
    pub fn parameter(&self, position: usize, count: usize) -> Option<&Parameter> {
        let Some(first) = self.parameters.iter().position(|parameter| parameter.repeats) else {
            return self.parameters.get(position);
        };
        let extra = count.saturating_sub(self.parameters.len());
        self.parameters.get(if position <= first { position } else { position.saturating_sub(extra).max(first) })
    }

    pub fn takes(&self, count: usize) -> bool {
        let needed = self.parameters.iter().filter(|parameter| parameter.default.is_none()).count();
        count >= needed && (count <= self.parameters.len() || self.parameters.iter().any(|parameter| parameter.repeats))
    }

    fn arrange(&self, arguments: &[Argument]) -> Option<Vec<Option<Value>>> {
        if !self.takes(arguments.len()) {
            return None;
        }
        let mut values = vec![None; self.parameters.len().max(arguments.len())];
        for (position, argument) in arguments.iter().enumerate() {
            let is_called =
                |parameter: &Parameter, name| parameter.name.is_some_and(|own| own.eq_ignore_ascii_case(name));
            let position = match &argument.name {
                Some(name) => self.parameters.iter().position(|parameter| is_called(parameter, name))?,
                None => position,
            };
            values[position] = Some(argument.value.clone());
        }
        let is_given =
            |(parameter, value): (&Parameter, &Option<Value>)| value.is_some() || parameter.default.is_some();
        self.parameters.iter().zip(&values).all(is_given).then_some(values)
    }
}

impl Translator<'_> {
    /// Calls a name of the table.
    pub fn call(&mut self, name: &str, values: &[Value]) -> Result<Value> {
        Ok(self.call_with(name, &unnamed(values))?.0)
    }

    /// Also tells which sort of line was used.
    pub fn call_with(&mut self, name: &str, arguments: &[Argument]) -> Result<(Value, Sort)> {
        let fit = match self.find(name, arguments, false)? {
            Some(fit) => fit,
            None => self.find(name, arguments, true)?.ok_or_else(|| self.no_line(name, arguments))?,
        };
        let sort = fit.entry.sort;
        Ok((self.apply(name, fit)?, sort))
    }

    /// Calls a name only if one of its lines takes these values as they are.
    pub fn call_exactly(&mut self, name: &str, values: &[Value]) -> Result<Option<Value>> {
        self.find(name, &unnamed(values), false)?.map(|fit| self.apply(name, fit)).transpose()
    }

    /// The value as this kind, if it is one or the warehouse converts it without being asked.
    pub fn convert(&mut self, value: &Value, kind: Kind) -> Result<Option<Value>> {
        if self.is(value, kind) {
            return Ok(Some(value.clone()));
        }
        if self.is(value, Kind::Null) {
            return Ok(Some(kind.usual_type().map_or(value.clone(), |own| self.null(own))));
        }
        self.call_exactly(&format!("implicit {}", kind.name()), std::slice::from_ref(value))
    }

    fn find(&mut self, name: &str, arguments: &[Argument], converts: bool) -> Result<Option<Fit>> {
        'lines: for entry in self.table.entries(name) {
            let line = entry.line().map_err(|fault| self.unsupported(fault))?;
            if entry.sort == Sort::Refuse && !entry.definition.starts_with('(') {
                return Ok(Some(Fit { entry, line, values: Vec::new() }));
            }
            let Some(values) = line.arrange(arguments) else { continue };
            for (position, value) in values.iter().enumerate() {
                if let (Some(value), Some(parameter)) = (value, line.parameter(position, values.len()))
                    && !self.accepts(&parameter.accepts, value, converts)?
                {
                    continue 'lines;
                }
            }
            return Ok(Some(Fit { entry, line, values }));
        }
        Ok(None)
    }

    fn accepts(&mut self, accepts: &Accepts, value: &Value, converts: bool) -> Result<bool> {
        let kinds = match accepts {
            Accepts::Any | Accepts::Common => return Ok(true),
            Accepts::Words(words) => return Ok(self.word_of(value).is_some_and(|word| words.contains(&&*word))),
            Accepts::Kinds(kinds) => kinds,
        };
        for kind in kinds {
            let takes_null = !matches!(kind, Kind::Literal | Kind::Constant | Kind::Lambda);
            if self.is(value, *kind) || (takes_null && self.is(value, Kind::Null)) {
                return Ok(true);
            }
            let conversion = || format!("implicit {}", kind.name());
            if converts && self.find(&conversion(), &unnamed(std::slice::from_ref(value)), false)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn word_of(&self, value: &Value) -> Option<String> {
        match value.constant.as_ref()? {
            Constant::Text(word) | Constant::Number(word) => Some(self.table.main_spelling(word)),
            Constant::Bool(is_true) => Some(is_true.to_string()),
            Constant::Null => None,
        }
    }

    fn apply(&mut self, name: &str, Fit { entry, line, values }: Fit) -> Result<Value> {
        if let (Sort::Refuse, [Part::Text(reason)]) = (entry.sort, &line.template.parts[..]) {
            let refusal = self.unsupported(format!("{}'s {}", self.dialect.title(), describe(name)));
            return Err(Refusal { message: format!("{} {reason}", refusal.message), ..refusal });
        }
        let count = values.len();
        let mut arguments = Vec::with_capacity(count);
        let mut common = Vec::new();
        for (position, value) in values.into_iter().enumerate() {
            let Some(parameter) = line.parameter(position, count) else { continue };
            let value = value.unwrap_or_else(|| self.written_value(parameter.default.unwrap_or("null")));
            if matches!(parameter.accepts, Accepts::Common) {
                common.push(position);
            }
            arguments.push(self.fit(&parameter.accepts, value)?);
        }
        let mut common_type = Type::Null;
        if !common.is_empty() {
            let mut values: Vec<Value> = common.iter().map(|position| arguments[*position].clone()).collect();
            common_type = self.unify(&mut values)?;
            for (position, value) in common.into_iter().zip(values) {
                arguments[position] = value;
            }
        }
        self.expand(name, line, arguments, common_type)
    }

    fn fit(&mut self, accepts: &Accepts, value: Value) -> Result<Value> {
        match accepts {
            Accepts::Words(_) if let Some(word) = value.text() => Ok(self.string(&self.table.main_spelling(word))),
            Accepts::Kinds(kinds) if !kinds.iter().any(|kind| self.is(&value, *kind)) => {
                for kind in kinds {
                    if let Some(converted) = self.convert(&value, *kind)? {
                        return Ok(converted);
                    }
                }
                Ok(value)
            }
            _ => Ok(value),
        }
    }

    fn no_line(&mut self, name: &str, arguments: &[Argument]) -> Refusal {
        let what = format!("{}'s {}", self.dialect.title(), describe(name));
        if !self.table.has(name) {
            return self.unsupported(what);
        }
        let mut types = Vec::new();
        for Argument { name, value } in arguments {
            let own = match value.text() {
                Some(text) if text.len() < 20 => format!("'{text}'"),
                _ if self.is(value, Kind::Lambda) => "a lambda".into(),
                _ => self.rules.type_name(&self.type_of(value)),
            };
            types.push(name.as_ref().map_or(own.clone(), |name| format!("{name} => {own}")));
        }
        if self.rules.knows_every_form(name) {
            return self.invalid(format!("{what} does not take ({}). Cast one of the values.", join(types, ", ")));
        }
        let refusal = self.unsupported(format!("{what} on ({})", join(types, ", ")));
        let doubt = format!("{} may not take these arguments either.", self.dialect.title());
        Refusal { message: format!("{} {doubt}", refusal.message), ..refusal }
    }
}

fn unnamed(values: &[Value]) -> Vec<Argument> {
    values.iter().map(|value| Argument { name: None, value: value.clone() }).collect()
}

fn describe(name: &str) -> String {
    match name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '.') && name.len() > 1 {
        true => format!("function `{}`", name.trim_start_matches('_')),
        false => format!("`{name}`"),
    }
}
