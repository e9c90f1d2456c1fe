//! Everything from outside that one command, or one question from the editor, may use.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use chrono::NaiveDateTime;
use dabble_jinja::Engine;

use crate::adapter::Adapter;
use crate::command::Invocation;
use crate::explain::snapshot::Study;
use crate::files::Files;
use crate::log::Log;

pub const DBT_VERSION: &str = "1.12.8";
pub const SECRET_PREFIX: &str = "DBT_ENV_SECRET";

pub static JINJA: LazyLock<Engine> = LazyLock::new(Engine::new);

pub type Env = BTreeMap<String, String>;

/// The clock, frozen for the length of a step, and the seed of what would otherwise be random.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub now: NaiveDateTime,
    pub seed: u32,
}

pub struct Session {
    pub files: Arc<Files>,
    pub env: Arc<Env>,
    pub moment: Moment,
    pub invocation: Invocation,
    pub log: Arc<Log>,
    pub adapter: Adapter,
    /// Set only in a scratch workspace that replays a snapshot's runs.
    pub study: Option<Arc<Study>>,
    /// Set when Jinja reads the clock or the flags: what it rendered then holds for this command only.
    pub read_the_moment: AtomicBool,
}

impl Session {
    pub fn invocation_id(&self) -> String {
        let hex = dabble_jinja::md5_hex(&format!("{} {}", self.moment.now, self.moment.seed));
        format!("{}-{}-4{}-a{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..])
    }

    pub fn mark_momentary(&self) {
        self.read_the_moment.store(true, Ordering::Relaxed);
    }

    /// Does `work`, and tells whether its result may be kept for later commands.
    pub fn watch<T>(&self, work: impl FnOnce() -> T) -> (T, bool) {
        self.read_the_moment.store(false, Ordering::Relaxed);
        let result = work();
        (result, !self.read_the_moment.load(Ordering::Relaxed))
    }
}

/// Core runs on one thread. Its mutexes exist because Jinja's values must be `Sync`.
pub trait Locked<T> {
    fn locked(&self) -> MutexGuard<'_, T>;
}

impl<T> Locked<T> for Mutex<T> {
    fn locked(&self) -> MutexGuard<'_, T> {
        self.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
