//! The `grab` program.

fn main() -> std::process::ExitCode {
    grab_host::run_if_child();
    grab_bevy::run()
}
