//! A panic on one of the window's threads costs only the job that caused it.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::model::{Result, error};

/// What a panic said.
pub fn message_of(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or_default()
}

/// Turns a panic into an error. Unwinding rolls back any open transaction, so the library stays usable.
pub fn as_error<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|panic| Err(error!("window.panicked", cause = message_of(&*panic))))
}
