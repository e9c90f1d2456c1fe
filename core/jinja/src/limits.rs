//! Bounds on time, memory and stack. The budget is per thread, so that code with no `State` can spend from it.

use std::cell::Cell;

use crate::{Error, Failure, FailureKind, Result};

pub const DEFAULT_STEPS: u64 = 50_000_000;
pub const MAX_TEXT: usize = 64 << 20;
pub const MAX_ITEMS: usize = 5_000_000;
/// How deep lists and dicts may nest when printed or compared.
pub const MAX_NESTING: usize = 200;
/// Python's own stack ends a little before this many macro calls.
const MAX_CALLS: u32 = 250;
/// Half of wasm's stack. Unoptimised frames are several times as large, but run on a thread's 2 MiB.
const MAX_STACK: usize = if cfg!(debug_assertions) { 1200 << 10 } else { 512 << 10 };

const OUT_OF_STEPS: &str = "the template ran for too many steps; is there an endless loop?";
pub const TOO_NESTED: &str = "maximum recursion depth exceeded: a value is nested too deeply, or holds itself";
pub const TOO_LONG: &str = "the text is longer than the limit of 64 MiB";

struct Budget {
    steps: Cell<u64>,
    calls: Cell<u32>,
    /// Where the outermost render's stack began; none between renders.
    stack: Cell<Option<usize>>,
    exceeded: Cell<Option<&'static str>>,
}

thread_local! {
    static BUDGET: Budget = const {
        Budget { steps: Cell::new(u64::MAX), calls: Cell::new(0), stack: Cell::new(None), exceeded: Cell::new(None) }
    };
}

/// Runs `work` on a budget of `steps`. A render inside another shares the outer one's budget.
pub fn metered<T>(steps: u64, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let outermost = BUDGET.with(|budget| budget.stack.get().is_none());
    if outermost {
        reset(steps, Some(stack_position()));
    }
    let result = work();
    let exceeded = BUDGET.with(|budget| budget.exceeded.get());
    if outermost {
        reset(u64::MAX, None);
    }
    match (result, exceeded) {
        (Ok(_), Some(reason)) => Err(exceeds(reason)),
        (result, _) => result,
    }
}

fn reset(steps: u64, stack: Option<usize>) {
    BUDGET.with(|budget| {
        budget.steps.set(steps);
        budget.calls.set(0);
        budget.stack.set(stack);
        budget.exceeded.set(None);
    });
}

fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}

/// Spends steps where no error can be returned. After a `false`, the render's next step fails.
#[inline]
pub fn afford(steps: usize) -> bool {
    BUDGET.with(|budget| {
        let left = budget.steps.get().checked_sub(steps as u64);
        budget.steps.set(left.unwrap_or(0));
        left.is_some() || give_up(OUT_OF_STEPS)
    })
}

/// Makes the render fail at its next step. Always returns false.
#[cold]
pub fn give_up(reason: &'static str) -> bool {
    BUDGET.with(|budget| {
        if budget.stack.get().is_some() && budget.exceeded.get().is_none() {
            budget.steps.set(0);
            budget.exceeded.set(Some(reason));
        }
    });
    false
}

#[inline]
pub fn spend(steps: usize) -> Result<()> {
    if afford(steps) {
        Ok(())
    } else {
        Err(exceeds(BUDGET.with(|budget| budget.exceeded.get()).unwrap_or(OUT_OF_STEPS)))
    }
}

/// Fails if a text of this many bytes would be over the limit.
pub fn text(length: usize) -> Result<()> {
    if length > MAX_TEXT { Err(exceeds(TOO_LONG)) } else { spend(length / 256) }
}

/// Fails if a collection of this many items would be over the limit.
pub fn items(count: usize) -> Result<()> {
    room_for(count)?;
    spend(count / 4)
}

pub fn room_for(count: usize) -> Result<()> {
    if count > MAX_ITEMS { Err(exceeds("the collection is larger than the limit of 5,000,000 items")) } else { Ok(()) }
}

/// Runs one level of recursion.
pub fn call<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let (calls, stack) = BUDGET.with(|budget| (budget.calls.get(), budget.stack.get()));
    if calls >= MAX_CALLS || stack.is_some_and(|base| base.abs_diff(stack_position()) > MAX_STACK) {
        return Err(exceeds("maximum recursion depth exceeded"));
    }
    BUDGET.with(|budget| budget.calls.set(calls + 1));
    let result = work();
    BUDGET.with(|budget| budget.calls.set(calls));
    result
}

#[cold]
pub fn exceeds(reason: &str) -> Error {
    Failure::new(FailureKind::Limit, reason).into()
}
