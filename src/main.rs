fn main() -> std::process::ExitCode {
    sexton::cli::main()
}
