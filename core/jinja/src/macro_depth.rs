//! dbt records the macros that a node's own code calls, and not those that they call in turn.

use std::cell::Cell;

thread_local! {
    static IN_MACRO: Cell<bool> = const { Cell::new(false) };
}

/// Whether the code that is running was called by a template, rather than being the template's own.
pub fn is_in_macro() -> bool {
    IN_MACRO.get()
}

/// Runs the body of a macro, be it Jinja or the host's.
pub fn as_macro<T>(work: impl FnOnce() -> T) -> T {
    let outer = IN_MACRO.replace(true);
    let result = work();
    IN_MACRO.set(outer);
    result
}
