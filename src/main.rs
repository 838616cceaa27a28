fn main() -> std::process::ExitCode {
    shoebox::run(std::env::args_os())
}
