//! Where a robot reads its data, and where it may write.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

struct Folders {
    data: PathBuf,
    state: PathBuf,
}

/// Set by the host. Each robot of a game has a copy of its library, and so of this.
static FOLDERS: OnceLock<Folders> = OnceLock::new();

pub(crate) fn set(data: &str, state: &str) {
    let _ = FOLDERS.set(Folders {
        data: data.into(),
        state: state.into(),
    });
}

/// The folder to read the robot's data from, such as weights or an opening book. It is the crate's `data` folder, which
/// `grab-cli install` copies along and `grab-cli pack` puts in the file. Its files are part of the build, so never write there.
///
/// ```no_run
/// let weights = std::fs::read_to_string(grab_robot_api::data_dir().join("weights.txt"))?;
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn data_dir() -> &'static Path {
    match FOLDERS.get() {
        Some(folders) => &folders.data,
        // Cargo runs tests in the crate's folder.
        None => Path::new("data"),
    }
}

/// A folder of the robot's own to write to: what it learns, caches or logs. It lasts from game to game and from build to
/// build, and is no part of the build. A tournament plays several games at once, and they all share it.
///
/// The folder is made if it is missing. In the crate's own tests it is `target/robot-state`. A packed robot has none, so
/// each write there fails: handle the error, and the robot plays in both forms.
pub fn state_dir() -> &'static Path {
    let folder = match FOLDERS.get() {
        Some(folders) => &folders.state,
        None => Path::new("target/robot-state"),
    };
    // If this fails, so does the robot's own write, with a message that names its file.
    let _ = std::fs::create_dir_all(folder);
    folder
}
