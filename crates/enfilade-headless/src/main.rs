//! The `enfilade` command without its window.

fn main() -> std::process::ExitCode {
    enfilade_cli::main()
}
