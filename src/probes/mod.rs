//! Entry points for the benchmarks and the fuzzer. They are outside the compatibility promise.

pub mod fuzz;
pub mod speed;
