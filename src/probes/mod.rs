//! Entry points for the benchmarks and the fuzzer. They are outside the compatibility promise.

#![allow(clippy::expect_used, clippy::panic, reason = "a probe reports failure by panicking")]

pub mod fuzz;
pub mod online;
pub mod photos;
pub mod speed;

pub use crate::gui::probe as window;
