//! `PARSER=deck cargo fuzz run --fuzz-dir .ci/fuzz parsers --sanitizer none`.
//! See `src/probes/fuzz.rs` for the names.
#![no_main]

use std::sync::LazyLock;

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").expect("set PARSER"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| shoebox::probes::fuzz::feed(&PARSER, bytes));
