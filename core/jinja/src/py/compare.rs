//! Equality, order, membership and hashing.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use minijinja::value::ObjectRepr;
use rustc_hash::FxHasher;

use super::number::Number;
use super::{DictKind, SeqKind, View, as_mapping, as_sequence, dict, error, iterate, require, set, type_name, view};
use crate::{Result, Value, limits};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    NotIn,
}

impl Comparison {
    pub fn holds(self, left: &Value, right: &Value) -> Result<bool> {
        let (symbol, accepts): (_, fn(Ordering) -> bool) = match self {
            Comparison::Equal => return Ok(equal(left, right)),
            Comparison::NotEqual => return Ok(!equal(left, right)),
            Comparison::In => return contains(right, left),
            Comparison::NotIn => return contains(right, left).map(|found| !found),
            Comparison::Less => ("<", Ordering::is_lt),
            Comparison::LessOrEqual => ("<=", Ordering::is_le),
            Comparison::Greater => (">", Ordering::is_gt),
            Comparison::GreaterOrEqual => (">=", Ordering::is_ge),
        };
        Ok(partial_order(left, right, symbol, 0)?.is_some_and(accepts))
    }
}

/// Python's `==`.
pub fn equal(left: &Value, right: &Value) -> bool {
    equal_at(left, right, 0)
}

fn equal_at(left: &Value, right: &Value, depth: usize) -> bool {
    if depth > limits::MAX_NESTING {
        return limits::give_up(limits::TOO_NESTED);
    }
    if !limits::afford(1) {
        return false;
    }
    match (view(left), view(right)) {
        (View::Str(a), View::Str(b)) => a.len() == b.len() && limits::afford(a.len() / 1024) && a == b,
        (View::Int(a), View::Int(b)) => a == b,
        (View::Bytes(a), View::Bytes(b)) => a == b,
        (View::None, View::None) | (View::Undefined, View::Undefined) => true,
        (View::Str(_) | View::None | View::Undefined, _) | (_, View::Str(_) | View::None | View::Undefined) => false,
        (View::Host(a), View::Host(b))
            if a.repr() != ObjectRepr::Seq && (a.repr() != ObjectRepr::Map || a.custom_cmp(b).is_some()) =>
        {
            left == right
        }
        _ if same_object(left, right) => true,
        (View::Instance(class), _) if class.compare(right).is_some_and(Ordering::is_eq) => true,
        (_, View::Instance(class)) if class.compare(left).is_some_and(Ordering::is_eq) => true,
        _ => equal_contents(left, right, depth + 1),
    }
}

/// Python's `is`, for containers and instances.
pub(crate) fn same_object(left: &Value, right: &Value) -> bool {
    match (view(left), view(right)) {
        (View::Seq(a), View::Seq(b)) => std::ptr::eq(a, b),
        (View::Dict(a), View::Dict(b)) => std::ptr::eq(a, b),
        (View::Instance(a), View::Instance(b)) => std::ptr::addr_eq(a, b) && a.name() == b.name(),
        _ => false,
    }
}

fn equal_contents(left: &Value, right: &Value, depth: usize) -> bool {
    if let (Some(a), Some(b)) = (Number::of(left), Number::of(right)) {
        return a.compare(&b) == Some(Ordering::Equal);
    }
    if let (Some(a), Some(b)) = (set::members(left), set::members(right)) {
        return a.len() == b.len() && set::sift(&a, &b, false).is_ok_and(|extra| extra.is_empty());
    }
    if let (Some((a_kind, a)), Some((b_kind, b))) = (as_sequence(left), as_sequence(right)) {
        return a_kind.name() == b_kind.name()
            && a.len() == b.len()
            && a.iter().zip(b.iter()).all(|(a, b)| equal_at(a, b, depth));
    }
    let (Some(a), Some(b)) = (as_mapping(left), as_mapping(right)) else { return false };
    a.len() == b.len() && a.iter().all(|(key, a)| dict::host_get(right, key).is_some_and(|b| equal_at(a, &b, depth)))
}

/// None where Python's comparisons are all false: NaN, or sets that each have something of their own.
fn partial_order(left: &Value, right: &Value, symbol: &str, depth: usize) -> Result<Option<Ordering>> {
    let known = match (view(left), view(right)) {
        (View::Int(a), View::Int(b)) => Some(a.cmp(&b)),
        (View::Str(a), View::Str(b)) => Some(a.cmp(b)),
        (View::Instance(class), _) => class.compare(right),
        _ => None,
    };
    if known.is_some() {
        return Ok(known);
    }
    if let (Some(a), Some(b)) = (Number::of(left), Number::of(right)) {
        return Ok(a.compare(&b));
    }
    if let (Some(a), Some(b)) = (set::members(left), set::members(right)) {
        return Ok((set::sift(&a, &b, true)?.len() == a.len().min(b.len())).then(|| a.len().cmp(&b.len())));
    }
    if let (Some((a_kind, a)), Some((b_kind, b))) = (as_sequence(left), as_sequence(right))
        && a_kind.name() == b_kind.name()
    {
        limits::spend(1)?;
        return match a.iter().zip(b.iter()).find(|(a, b)| !equal_at(a, b, depth + 1)) {
            Some((a, b)) => partial_order(a, b, symbol, depth + 1),
            None => Ok(Some(a.len().cmp(&b.len()))),
        };
    }
    require(left).and(require(right))?;
    Err(error(format!(
        "'{symbol}' not supported between instances of '{}' and '{}'",
        type_name(left),
        type_name(right)
    )))
}

pub(crate) fn order(left: &Value, right: &Value) -> Result<Ordering> {
    Ok(partial_order(left, right, "<", 0)?.unwrap_or(Ordering::Equal))
}

/// A stable merge sort. The standard one may panic on an order that is not total, and cannot stop at an error.
pub(crate) fn sorted(items: &[Value], key: impl FnMut(&Value) -> Result<Value>, reverse: bool) -> Result<Vec<Value>> {
    let keys = items.iter().map(key).collect::<Result<Vec<_>>>()?;
    Ok(sorted_positions(&keys, 0..keys.len(), reverse)?.into_iter().map(|index| items[index].clone()).collect())
}

fn sorted_positions(keys: &[Value], range: std::ops::Range<usize>, reverse: bool) -> Result<Vec<usize>> {
    if range.len() < 2 {
        return Ok(range.collect());
    }
    limits::spend(range.len())?;
    let middle = range.start + range.len() / 2;
    let first = sorted_positions(keys, range.start..middle, reverse)?;
    let second = sorted_positions(keys, middle..range.end, reverse)?;
    let mut merged = Vec::with_capacity(range.len());
    let mut first = first.as_slice();
    let mut second = second.as_slice();
    while let ([a, ..], [b, ..]) = (first, second) {
        let overtakes = order(&keys[*b], &keys[*a])? == if reverse { Ordering::Greater } else { Ordering::Less };
        merged.extend(if overtakes { second.split_off_first() } else { first.split_off_first() });
    }
    merged.extend(first.iter().chain(second));
    Ok(merged)
}

fn contains(container: &Value, wanted: &Value) -> Result<bool> {
    match (view(container), view(wanted)) {
        (View::Str(text), View::Str(part)) => limits::text(text.len()).map(|()| text.contains(part)),
        (View::Str(_), _) => {
            Err(error(format!("'in <string>' requires string as left operand, not {}", type_name(wanted))))
        }
        (View::Dict(dict), _) if dict.kind != DictKind::Namespace => dict.contains(wanted),
        (View::Host(host), _) if host.repr() == ObjectRepr::Map => Ok(dict::host_get(container, wanted).is_some()),
        _ => {
            let mut items = iterate(container)
                .map_err(|_| error(format!("argument of type '{}' is not iterable", type_name(container))))?;
            items
                .find_map(|item| if equal(&item, wanted) { Some(Ok(true)) } else { limits::spend(1).err().map(Err) })
                .unwrap_or(Ok(false))
        }
    }
}

/// A hashable value.
#[derive(Clone)]
pub(crate) struct Key {
    pub value: Value,
    hash: u64,
}

impl Key {
    pub fn new(value: Value) -> Result<Key> {
        let mut hasher = FxHasher::default();
        feed(&value, &mut hasher, 0)?;
        Ok(Key { value, hash: hasher.finish() })
    }
}

fn feed(value: &Value, hasher: &mut FxHasher, depth: usize) -> Result<()> {
    let unhashable = || Err(error(format!("unhashable type: '{}'", type_name(value))));
    match view(value) {
        View::Str(text) => text.hash(hasher),
        View::Int(number) => (number as f64).to_bits().hash(hasher),
        View::Dict(_) => return unhashable(),
        _ if depth > limits::MAX_NESTING => return Err(limits::exceeds(limits::TOO_NESTED)),
        other => match (Number::of(value), as_sequence(value), other) {
            // Equal numbers of different types must agree; adding zero merges 0.0 and -0.0.
            (Some(number), ..) => (number.to_f64() + 0.0).to_bits().hash(hasher),
            (_, Some((SeqKind::List | SeqKind::View(_), _)), _) => return unhashable(),
            (_, Some((_, items)), _) => {
                limits::spend(items.len())?;
                for item in items.iter() {
                    feed(item, hasher, depth + 1)?;
                }
            }
            (.., View::Host(_)) => super::str(value).hash(hasher),
            (.., View::Instance(class)) => class.hash_key().hash(hasher),
            _ => {}
        },
    }
    Ok(())
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Key) -> bool {
        self.hash == other.hash && equal(&self.value, &other.value)
    }
}

impl Eq for Key {}
