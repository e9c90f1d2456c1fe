//! `for`, and its `loop` variable. Items are drawn and filtered one at a time, as in Jinja, because a loop's body may
//! change the list that it walks or what its condition reads.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::{Activation, Flow, Variables};
use crate::engine::Context;
use crate::py::{self, Args, Class, Dict, Stream, lock};
use crate::syntax::{Expr, ExprKind, For, Unit};
use crate::{Result, State, Value, limits};

impl Activation<'_> {
    pub(super) fn for_loop(&mut self, state: &mut State, node: &Arc<For>) -> Result<Flow> {
        let items = self.eval(state, &node.items)?;
        let viewed = viewed(&node.items).map(|owner| self.eval(state, owner)).transpose()?;
        let owner = viewed.as_ref().unwrap_or(&items);
        self.walk(state, node, &items, owner, 0).map_err(|error| self.trace(error, node.items.span))
    }

    /// `owner` is what the items are read from. If it is a dict, it must keep its size.
    fn walk(&mut self, state: &mut State, node: &Arc<For>, items: &Value, owner: &Value, depth: usize) -> Result<Flow> {
        let variables = if node.recursive || node.condition.is_some() { self.variables.clone() } else { Vec::new() };
        let progress = Mutex::new(Progress {
            source: py::iterate(items)?,
            sized: size_of_dict(owner).map(|size| (owner.clone(), size)),
            ahead: VecDeque::new(),
            turns: 0,
            previous: None,
            current: None,
            watched: None,
        });
        let value = py::object(Loop {
            node: node.clone(),
            unit: self.unit.clone(),
            variables,
            lenient: self.lenient,
            depth,
            progress,
        });
        let Some(this_loop) = py::instance::<Loop>(&value) else { return Ok(Flow::Next) };
        let mut completed_a_turn = false;
        while let Some(item) = this_loop.advance(state).inspect_err(|_| self.traced = node.condition.is_some())? {
            let flow = self.scoped(|this| {
                this.variables.push((node.loop_name, value.clone()));
                this.assign(state, &node.target, item)?;
                this.run(state, &node.body)
            })?;
            match flow {
                Flow::Next => completed_a_turn = true,
                Flow::Continue => {}
                Flow::Break => break,
            }
        }
        // Jinja runs `else` unless some turn reached the end of the body.
        if completed_a_turn { Ok(Flow::Next) } else { self.scoped(|this| this.run(state, &node.otherwise)) }
    }
}

/// The `d` of `d.items()`, `d.keys()` or `d.values()`, if it is a variable, which is safe to evaluate twice.
fn viewed(items: &Expr) -> Option<&Expr> {
    let ExprKind::Call(callee, _) = &items.kind else { return None };
    let ExprKind::Attribute(owner, method) = &callee.kind else { return None };
    (matches!(owner.kind, ExprKind::Var(_)) && matches!(method.as_str()?, "items" | "keys" | "values")).then_some(owner)
}

fn size_of_dict(value: &Value) -> Option<usize> {
    value.downcast_object_ref::<Dict>().map(Dict::len)
}

pub(super) struct Loop {
    node: Arc<For>,
    unit: Arc<Unit>,
    /// What the condition and recursive calls see.
    variables: Variables,
    lenient: bool,
    depth: usize,
    progress: Mutex<Progress>,
}

struct Progress {
    source: Stream,
    /// The dict that `source` reads and its size at the start, until `source` ends.
    sized: Option<(Value, usize)>,
    /// Items that passed the condition, drawn early for `loop.last` and the like.
    ahead: VecDeque<Value>,
    turns: usize,
    previous: Option<Value>,
    current: Option<Value>,
    /// The last arguments of `loop.changed`.
    watched: Option<Value>,
}

impl Progress {
    fn next(&mut self) -> Result<Option<Value>> {
        if self.sized.as_ref().is_some_and(|(dict, size)| size_of_dict(dict) != Some(*size)) {
            return Err(py::error("dictionary changed size during iteration"));
        }
        let item = self.source.next();
        if item.is_none() {
            self.sized = None;
        }
        Ok(item)
    }
}

impl Loop {
    fn advance(&self, state: &mut State) -> Result<Option<Value>> {
        let early = lock(&self.progress).ahead.pop_front();
        let item = if early.is_some() { early } else { self.draw(state)? };
        let mut progress = lock(&self.progress);
        progress.turns += 1;
        progress.previous = std::mem::replace(&mut progress.current, item.clone());
        Ok(item)
    }

    fn draw(&self, state: &mut State) -> Result<Option<Value>> {
        loop {
            limits::spend(1)?;
            let Some(item) = lock(&self.progress).next()? else { return Ok(None) };
            let Some(condition) = &self.node.condition else { return Ok(Some(item)) };
            let mut activation = self.activation(state)?;
            activation.assign(state, &self.node.target, item.clone())?;
            if limits::call(|| activation.eval(state, condition))?.is_true() {
                return Ok(Some(item));
            }
        }
    }

    fn activation(&self, state: &State) -> Result<Activation<'_>> {
        Ok(Activation::new(Context::of(state)?, &self.unit, self.variables.clone(), self.lenient))
    }

    /// How many items are left, counting no further than `enough`.
    fn look_ahead(&self, state: &mut State, enough: usize) -> Result<usize> {
        loop {
            let known = lock(&self.progress).ahead.len();
            limits::room_for(known)?;
            match if known < enough { self.draw(state)? } else { None } {
                Some(item) => lock(&self.progress).ahead.push_back(item),
                None => return Ok(known),
            }
        }
    }

    /// The attributes that may have to run the loop's condition.
    pub fn attribute(&self, state: &mut State, name: &str) -> Result<Option<Value>> {
        Ok(Some(match name {
            "last" => (self.look_ahead(state, 1)? == 0).into(),
            "length" => (self.look_ahead(state, usize::MAX)? + lock(&self.progress).turns).into(),
            "revindex" => (self.look_ahead(state, usize::MAX)? + 1).into(),
            "revindex0" => self.look_ahead(state, usize::MAX)?.into(),
            "nextitem" => {
                self.look_ahead(state, 1)?;
                lock(&self.progress).ahead.front().cloned().unwrap_or_else(|| py::undefined("there is no next item"))
            }
            _ => return Ok(None),
        }))
    }
}

impl Class for Loop {
    fn name(&self) -> &'static str {
        "LoopContext"
    }

    fn attribute(&self, name: &str) -> Option<Value> {
        let progress = lock(&self.progress);
        Some(match name {
            "index" => progress.turns.into(),
            "index0" => (progress.turns - 1).into(),
            "first" => (progress.turns == 1).into(),
            "depth" => (self.depth + 1).into(),
            "depth0" => self.depth.into(),
            "previtem" => progress.previous.clone().unwrap_or_else(|| py::undefined("there is no previous item")),
            _ => return None,
        })
    }

    fn methods(&self) -> &'static [&'static str] {
        &["cycle", "changed"]
    }

    fn call_method(&self, _: &mut State, args: Args) -> Result<Value> {
        let values = args.positional();
        if args.callee == "cycle" {
            let index = (lock(&self.progress).turns - 1).checked_rem(values.len());
            return index.map(|index| values[index].clone()).ok_or_else(|| py::error("no items for cycling given"));
        }
        let now = py::tuple(values.iter().cloned());
        let before = lock(&self.progress).watched.replace(now.clone());
        Ok(before.is_none_or(|before| !py::equal(&before, &now)).into())
    }

    fn is_callable(&self) -> bool {
        true
    }

    fn call(&self, state: &mut State, args: Args) -> Result<Value> {
        if !self.node.recursive {
            return Err(py::error("The loop must have the 'recursive' marker to be called recursively."));
        }
        let [items] = args.take(["iterable"], 1)?;
        let mut activation = self.activation(state)?;
        limits::call(|| activation.walk(state, &self.node, &items, &items, self.depth + 1))?;
        Ok(activation.output.into())
    }
}
