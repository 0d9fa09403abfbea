fn main() -> std::process::ExitCode {
    pz::__main()
}
