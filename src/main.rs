use std::process::ExitCode;

/// Imports and scripted games spend much of their time allocating, and this one is quicker.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    #[cfg(windows)]
    if restart_without_console() {
        return ExitCode::SUCCESS;
    }
    shoebox::run(std::env::args_os())
}

/// Windows gives a console to any program that scripts can wait for. So that none stays open beside
/// the window, the window gets a process that has none, and this one ends.
#[cfg(windows)]
fn restart_without_console() -> bool {
    use std::io::IsTerminal;
    use std::os::windows::process::CommandExt;
    use std::process::{Command, Stdio};

    const DETACHED_PROCESS: u32 = 8;
    let start = |program| {
        let mut window = Command::new(program);
        window.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        window.creation_flags(DETACHED_PROCESS).spawn()
    };
    let opens_window = std::env::args_os().len() == 1;
    opens_window
        && std::io::stdin().is_terminal()
        && std::env::current_exe().and_then(start).is_ok()
}
