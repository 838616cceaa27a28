use std::process::ExitCode;

/// Imports and scripted games spend much of their time allocating, and this one is quicker.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    shoebox::run(std::env::args_os())
}
