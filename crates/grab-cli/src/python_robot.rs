//! The robot that `grab-cli new --language python` makes.

use std::path::Path;
use std::process::{Command, Stdio};

use grab_game::{Game, Options};
use grab_play::{GameKind, with_game};

pub(crate) const SOURCE_FILE: &str = "robot.py";

/// On Windows, neither Python's installer nor a virtual environment makes a `python3`.
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const ACTIVATE: &str = if cfg!(windows) {
    r".venv\Scripts\activate"
} else {
    ". .venv/bin/activate"
};

const MANIFEST: &str = include_str!("../templates/python/manifest.ron");
const README: &str = include_str!("../templates/python/readme.md");

/// Each file's name and text. The blanks that a Rust robot's files have too are still to be filled.
pub(crate) fn files(game: GameKind) -> [(&'static str, String); 4] {
    let source = match game {
        GameKind::Grab => include_str!("../templates/python/grab.py"),
        GameKind::Dots => include_str!("../templates/python/dots.py"),
        GameKind::Archipelago => include_str!("../templates/python/archipelago.py"),
    };
    let edition = with_game!(game, G => <G as Game>::Options::EDITION);
    let manifest = MANIFEST
        .replace("{game-name}", game.name())
        .replace("{edition}", &edition.to_string())
        .replace("{python}", PYTHON);
    [
        (grab_host::Manifest::FILE, manifest),
        (SOURCE_FILE, source.to_owned()),
        ("README.md", README.replace("{python}", PYTHON)),
        (".gitignore", "__pycache__/\n.venv/\n".to_owned()),
    ]
}

/// What must be installed before the robot in this folder runs.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Missing {
    #[error(
        "it needs `{PYTHON}`, which was not found. Install Python 3.10 or later, and then the package grab-games as \
         the robot's README.md says."
    )]
    Python,
    #[error(
        "it needs the package grab-games, which `{PYTHON}` lacks. To install it in a virtual environment:\n\n  \
         {PYTHON} -m venv .venv\n  {ACTIVATE}\n  pip install SOURCE\n\n\
         SOURCE is the folder of Grab's source, its git URL, or a wheel that `cargo xtask wheel` made."
    )]
    Package,
}

/// Tries whether the robot in this folder would find Python and the package.
pub(crate) fn check_installed(folder: &Path) -> Result<(), Missing> {
    let status = Command::new(PYTHON)
        .args(["-c", "import grab_games"])
        .current_dir(folder)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status();
    match status {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(Missing::Package),
        Err(_) => Err(Missing::Python),
    }
}
