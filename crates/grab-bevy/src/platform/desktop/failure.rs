//! What the player is told when there is no display or no graphics driver, or the program crashes.

use std::backtrace::Backtrace;
use std::cell::Cell;
use std::io::{self, IsTerminal, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use grab_play::opening::OpenError;
use grab_play::words::sentence;

const NO_DISPLAY: &str = "there is no display to open a window on; start Grab from a desktop, or let robots play \
                          without one: `grab-cli play --robots basic,simple`";
const NO_GPU: &str = if cfg!(target_os = "linux") {
    "no graphics driver with Vulkan was found; install your card's driver, or one that needs no card (Debian and \
     Ubuntu: `sudo apt install mesa-vulkan-drivers libvulkan1`); `grab-cli play` needs none"
} else {
    "no usable graphics driver was found; install or update your card's driver; `grab-cli play` needs none"
};
const NO_KEYBOARD_LIBRARY: &str = "a system library for windows is missing (Debian and Ubuntu: `sudo apt install \
                                   libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2`)";

/// The log of a crash that the player has not been shown yet.
const NEW_LOG: &str = "crash.new.log";
const LOG: &str = "crash.log";

/// What was said of the first crash.
static CRASH: OnceLock<String> = OnceLock::new();

thread_local! {
    /// Whether this thread is inside [`attempt`].
    static IS_ATTEMPTING: Cell<bool> = const { Cell::new(false) };
}

/// Why the client does not start.
#[derive(Debug, thiserror::Error)]
pub(super) enum StartError {
    #[error("{NO_DISPLAY}")]
    NoDisplay,
    #[error("the robots' folders could not be read")]
    NoScan,
    #[error("a record has its own game, seed and options; leave those out")]
    RecordWithOptions,
    #[error(transparent)]
    Host(#[from] grab_host::Error),
    #[error(transparent)]
    Open(#[from] OpenError),
}

/// Tells the player of an error that ends the program.
pub(super) fn report(error: &str) {
    eprintln!("error: {error}");
    show_box(&sentence(error));
}

/// Tells a player without a terminal of the crash that has ended the program.
pub(super) fn show_crash() {
    show_box(CRASH.get().map_or("Grab has crashed.", String::as_str));
}

/// Shows a message box and waits for it, unless the program was started from a terminal.
pub(super) fn show_box(text: &str) {
    if io::stdin().is_terminal() || io::stderr().is_terminal() || check_display().is_err() {
        return;
    }
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title("Grab")
        .set_description(text)
        .show();
}

/// Runs a library's function that panics where it should return an error. Such a panic is no crash.
pub(super) fn attempt<T>(work: impl FnOnce() -> T) -> Option<T> {
    IS_ATTEMPTING.set(true);
    let result = catch_unwind(AssertUnwindSafe(work));
    IS_ATTEMPTING.set(false);
    result.ok()
}

/// Fails early where the environment shows that no window can be opened.
pub(super) fn check_display() -> Result<(), StartError> {
    let named = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    let needs_server = cfg!(all(unix, not(target_os = "macos")));
    if needs_server
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .into_iter()
            .any(named)
    {
        return Err(StartError::NoDisplay);
    }
    Ok(())
}

/// Turns Bevy's panics over a missing display or driver into a sentence, and logs any other panic in `folder`.
pub(super) fn catch_panics(folder: PathBuf) {
    std::panic::set_hook(Box::new(move |panic| {
        if IS_ATTEMPTING.get() {
            return;
        }
        if let Some(advice) = advice(panic.payload_as_str().unwrap_or_default()) {
            report(advice);
            std::process::exit(1);
        }
        let details = match write_log(&folder, panic) {
            Ok(log) => format!("The details are in {}.", log.display()),
            Err(error) => format!("No log could be written: {error}."),
        };
        let text = format!("Grab has crashed: {panic}\n{details}");
        eprintln!("{text}");
        CRASH.get_or_init(|| text);
    }));
}

/// The log of a crash since the last start, if there was one.
pub(super) fn take_crash_log(folder: &Path) -> Option<PathBuf> {
    let log = folder.join(LOG);
    std::fs::rename(folder.join(NEW_LOG), &log)
        .ok()
        .map(|()| log)
}

/// Bevy and winit report these only by panicking, so the text of the panic is all that there is to go by.
fn advice(panic: &str) -> Option<&'static str> {
    let says = |words: &[&str]| words.iter().any(|word| panic.contains(word));
    if says(&["libxkbcommon", "LibraryOpenError"]) {
        Some(NO_KEYBOARD_LIBRARY)
    } else if says(&["Failed to build event loop"]) {
        Some(NO_DISPLAY)
    } else if says(&["Unable to find a GPU", "Failed to create wgpu surface"]) {
        Some(NO_GPU)
    } else {
        None
    }
}

fn write_log(folder: &Path, panic: impl std::fmt::Display) -> io::Result<PathBuf> {
    std::fs::create_dir_all(folder)?;
    let version = env!("CARGO_PKG_VERSION");
    let system = std::env::consts::OS;
    let now = jiff::Timestamp::now();
    let entry = format!(
        "Grab {version} on {system} at {now}\n{panic}\n{}\n",
        Backtrace::force_capture()
    );
    // One panic often sets off others, and the first is the one that matters.
    std::fs::File::options()
        .create(true)
        .append(true)
        .open(folder.join(NEW_LOG))?
        .write_all(entry.as_bytes())?;
    std::fs::copy(folder.join(NEW_LOG), folder.join(LOG))?;
    Ok(folder.join(LOG))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_is_logged_with_its_first_cause_and_told_at_one_start() {
        let home = tempfile::tempdir().unwrap();
        write_log(home.path(), "the cause").unwrap();
        let log = write_log(home.path(), "a consequence").unwrap();
        assert_eq!(
            [take_crash_log(home.path()), take_crash_log(home.path())],
            [Some(log.clone()), None]
        );
        let text = std::fs::read_to_string(log).unwrap();
        assert!(
            text.contains("the cause") && text.contains("a consequence"),
            "{text}"
        );
    }
}
