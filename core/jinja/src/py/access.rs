//! `a.b`, `a[b]`, `a[b:c]` and calls.

use minijinja::value::ObjectRepr;

use super::{
    Args, Class, DictKind, SeqKind, View, as_sequence, dict, error, int_or, number, object, seq, set, text, type_name,
    view,
};
use crate::{ErrorKind, Result, State, Value, limits};

/// `owner.name`: an attribute, or else an item.
pub(crate) fn attribute(owner: &Value, name: &str) -> Option<Value> {
    match view(owner) {
        View::Host(host) => host.get_value_by_str(name).or_else(|| own_attribute(owner, name)),
        _ => own_attribute(owner, name).or_else(|| own_item(owner, &name.into())),
    }
}

/// `owner[key]`: an item, or else an attribute.
pub(crate) fn item(owner: &Value, key: &Value) -> Option<Value> {
    own_item(owner, key).or_else(|| own_attribute(owner, key.as_str()?))
}

pub(crate) fn own_attribute(owner: &Value, name: &str) -> Option<Value> {
    if methods(owner).contains(&name) {
        return Some(bound_method(owner.clone(), name));
    }
    match view(owner) {
        View::Instance(class) => class.attribute(name),
        View::Seq(seq) => seq.field(name),
        View::Dict(namespace) if namespace.kind == DictKind::Namespace => namespace.get(&name.into()),
        View::Host(host) => host.get_value_by_str(name),
        _ => None,
    }
}

/// `owner.name`, where that is a method which `owner` answers to.
pub fn bound_method(owner: Value, name: &str) -> Value {
    object(BoundMethod { owner, name: name.into() })
}

fn own_item(owner: &Value, key: &Value) -> Option<Value> {
    match view(owner) {
        View::Dict(dict) if dict.kind == DictKind::Dict => dict.get(key),
        View::Seq(seq) if !matches!(seq.kind, SeqKind::View(_)) => at(&seq.items(), key).cloned(),
        View::Str(text) if text.is_ascii() => at(text.as_bytes(), key).map(|&byte| char::from(byte).into()),
        View::Str(text) => at(&text.chars().collect::<Vec<_>>(), key).map(|&c| c.into()),
        View::Bytes(bytes) => at(bytes, key).map(|&byte| byte.into()),
        View::Instance(class) => class.item(key).or_else(|| at(&class.items()?, key).cloned()),
        View::Host(host) => match key.as_str() {
            Some(name) => host.get_value_by_str(name),
            None => owner.get_item(key).ok().filter(|value| !value.is_undefined()),
        },
        _ => None,
    }
}

fn at<'a, T>(items: &'a [T], key: &Value) -> Option<&'a T> {
    let index = match view(key) {
        View::Int(index) => index,
        View::Bool(truth) => truth.into(),
        _ => return None,
    };
    items.get(usize::try_from(if index < 0 { index + items.len() as i128 } else { index }).ok()?)
}

pub(crate) fn slice(owner: &Value, start: &Value, stop: &Value, step: &Value) -> Result<Value> {
    let positions = |length: usize| {
        let length = length as i64;
        let step = int_or(step, 1)?;
        if step == 0 {
            return Err(error("slice step cannot be zero"));
        }
        let (low, high) = if step > 0 { (0, length) } else { (-1, length - 1) };
        let bound = |value: &Value, default: i64| match value.is_none() {
            true => Ok(default),
            false => super::int(value).map(|index| if index < 0 { index + length } else { index }.clamp(low, high)),
        };
        let (start, stop) =
            if step > 0 { (bound(start, low)?, bound(stop, high)?) } else { (bound(start, high)?, bound(stop, low)?) };
        let count = (((stop - start) * step.signum()).max(0) as u64).div_ceil(step.unsigned_abs()) as i64;
        limits::spend(count as usize / 16)?;
        Ok((0..count).map(move |turn| (start + turn * step) as usize))
    };
    let (kind, items) = match view(owner) {
        View::Str(text) if text.is_ascii() => {
            return Ok(positions(text.len())?
                .map(|index| char::from(text.as_bytes()[index]))
                .collect::<String>()
                .into());
        }
        View::Str(text) => {
            let chars: Vec<char> = text.chars().collect();
            return Ok(positions(chars.len())?.map(|index| chars[index]).collect::<String>().into());
        }
        View::Instance(class) => class.items().map(|items| (SeqKind::Tuple, items)),
        _ => as_sequence(owner).filter(|(kind, _)| !matches!(kind, SeqKind::View(_))),
    }
    .ok_or_else(|| error(format!("'{}' object cannot be sliced", type_name(owner))))?;
    let part = positions(items.len())?.map(|index| items[index].clone());
    Ok(if kind.is_tuple() { super::tuple(part) } else { super::list(part) })
}

fn methods(owner: &Value) -> &'static [&'static str] {
    match view(owner) {
        View::Str(_) => text::METHODS,
        View::Bytes(_) => &["decode", "hex"],
        View::Int(_) | View::Bool(_) => &["bit_length"],
        View::Float(_) => &["is_integer"],
        View::Seq(seq) => seq.kind.methods(),
        View::Dict(dict) if dict.kind == DictKind::Dict => dict::METHODS,
        View::Dict(dict) if dict.kind == DictKind::Set => set::METHODS,
        View::Instance(class) => class.methods(),
        View::Host(host) if host.repr() == ObjectRepr::Map => dict::METHODS,
        View::Host(host) if host.repr() == ObjectRepr::Seq => SeqKind::List.methods(),
        _ => &[],
    }
}

/// Calls the method named by `args.callee`. None if there is no such method.
pub(crate) fn call_method(state: &mut State, owner: &Value, args: Args) -> Result<Option<Value>> {
    let name = args.callee;
    if let View::Host(host) = view(owner) {
        match host.call_method(state, name, args.values) {
            Err(error) if error.kind() == ErrorKind::UnknownMethod => {}
            result => return result.map(Some),
        }
        if let Some(member) =
            host.get_value_by_str(name).filter(|member| is_callable(member) || !methods(owner).contains(&name))
        {
            return call(state, &member, args.values).map(Some);
        }
    }
    if !methods(owner).contains(&name) {
        return attribute(owner, name).map(|member| call(state, &member, args.values)).transpose();
    }
    match view(owner) {
        View::Str(string) if owner.is_safe() => text::call_markup_method(string, args),
        View::Str(string) => text::call_method(string, args),
        View::Bytes(bytes) => text::call_bytes_method(bytes, args),
        View::Seq(seq) => seq.call_method(state, args),
        View::Dict(dict) if dict.kind == DictKind::Set => set::call_method(dict, args),
        View::Dict(dict) => dict.call_method(args),
        View::Instance(class) => class.call_method(state, args),
        View::Host(host) if host.repr() == ObjectRepr::Map => dict::call_read_only(owner, args),
        View::Host(_) => seq::call_read_only(&super::collect(owner)?, args),
        _ => number::call_method(owner, args),
    }
    .map(Some)
}

/// `Object::call_method` for this crate's values.
pub(super) fn answer_host(state: &mut State, owner: Value, method: &str, args: &[Value]) -> Result<Value> {
    call_method(state, &owner, Args::new(method, args))?.ok_or_else(|| ErrorKind::UnknownMethod.into())
}

pub(crate) fn call(state: &mut State, function: &Value, args: &[Value]) -> Result<Value> {
    match view(function) {
        View::Instance(_) | View::Host(_) => function.call(state, args),
        _ => super::require(function).and(Err(error(format!("'{}' object is not callable", type_name(function))))),
    }
}

pub(crate) fn is_callable(value: &Value) -> bool {
    match view(value) {
        View::Instance(class) => class.is_callable(),
        View::Host(host) => host.repr() == ObjectRepr::Plain,
        _ => false,
    }
}

/// Whether a function can take both the strict and the forgiving undefined.
pub(crate) fn takes_any_undefined(function: &Value) -> bool {
    matches!(view(function), View::Instance(_))
}

struct BoundMethod {
    owner: Value,
    name: Value,
}

impl Class for BoundMethod {
    fn name(&self) -> &'static str {
        "builtin_function_or_method"
    }

    fn repr(&self) -> String {
        format!("<built-in method {} of {} object>", self.name, type_name(&self.owner))
    }

    fn is_callable(&self) -> bool {
        true
    }

    fn call(&self, state: &mut State, args: Args) -> Result<Value> {
        limits::call(|| answer_host(state, self.owner.clone(), self.name.as_str().unwrap_or_default(), args.values))
    }
}
