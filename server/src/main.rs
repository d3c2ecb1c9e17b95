fn main() -> std::process::ExitCode {
    listwright::main()
}
