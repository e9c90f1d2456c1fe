//! Mutexes without poisoning.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Core runs on one thread. Its mutexes exist because Jinja's values must be `Sync`.
pub trait Locked<T> {
    fn locked(&self) -> MutexGuard<'_, T>;
}

impl<T> Locked<T> for Mutex<T> {
    fn locked(&self) -> MutexGuard<'_, T> {
        self.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
