//! A loop can nest values a million deep. Dropping those by recursion would overflow the stack.

use std::any::Any;
use std::cell::{Cell, RefCell};

const MAX_DEPTH: u32 = 64;

thread_local! {
    static DEPTH: Cell<u32> = const { Cell::new(0) };
    static POSTPONED: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

/// Drops a container's contents: now, or once the outermost drop has come back up.
pub(super) fn release(contents: impl Any) {
    let depth = DEPTH.get();
    if depth >= MAX_DEPTH {
        // The list is gone only while the thread ends, and then the contents are dropped on the spot.
        let _ = POSTPONED.try_with(|postponed| postponed.borrow_mut().push(Box::new(contents)));
        return;
    }
    DEPTH.set(depth + 1);
    drop(contents);
    if depth == 0 {
        while let Ok(Some(next)) = POSTPONED.try_with(|postponed| postponed.borrow_mut().pop()) {
            drop(next);
        }
    }
    DEPTH.set(depth);
}
