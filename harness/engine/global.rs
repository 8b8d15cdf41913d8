//! The process's one connection to the engine.
//!
//! It is made on first use, so that commands that need no engine work without one.

use std::sync::{Once, OnceLock};

use super::connection::Engine;
use super::sweep::KeptLabs;
use crate::error::Result;

/// This is process-wide because testcontainers takes its engine from the process's environment,
/// and because the tests of one binary, and its exit hook, have no other way to share a value.
static GLOBAL: GlobalEngine = GlobalEngine {
    connection: OnceLock::new(),
    exit_hook: Once::new(),
};

struct GlobalEngine {
    /// A failure is remembered too, so that each test does not wait for it again.
    connection: OnceLock<Result<Engine>>,
    exit_hook: Once,
}

impl Engine {
    /// Connects on first use, and then removes what killed runs have left.
    pub fn get() -> Result<&'static Self> {
        let engine = Self::get_for_clean_up()?;
        engine.check_supported()?;
        Ok(engine)
    }

    /// Like [`Engine::get`], but accepts an engine that cannot run labs, as it may hold leftovers.
    pub fn get_for_clean_up() -> Result<&'static Self> {
        let connection = GLOBAL.connection.get_or_init(|| {
            let engine = Self::connect()?;
            engine.sweep()?;
            Ok(engine)
        });
        connection.as_ref().map_err(Clone::clone)
    }
}

/// When the process exits, removes the labs that it still has, apart from kept ones.
///
/// Tests share labs through a static, and Rust never drops a static.
pub fn clean_up_on_exit() {
    extern "C" fn clean_up() {
        // The exiting thread has lost its thread-locals, which the runtime needs.
        let thread = std::thread::spawn(|| {
            if let Ok(engine) = Engine::get() {
                engine.remove_own(KeptLabs::Leave);
            }
        });
        let _ = thread.join();
    }
    // SAFETY: `clean_up` takes no arguments, does not unwind, and lives as long as the process.
    GLOBAL.exit_hook.call_once(|| unsafe {
        libc::atexit(clean_up);
    });
}
