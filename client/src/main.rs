//! The `hexfall` command.

fn main() -> std::process::ExitCode {
    hexfall::cli::main()
}
