//! The robots whose sources the manual sends authors to. The archive has each as a crate that builds on its own.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::cargo::{output, root};
use crate::copy::copy;
use crate::error::Result;

/// Each robot's folder in `robots/`, and its game.
pub(crate) const LESSONS: [(&str, &str); 8] = [
    ("simple-robot", "grab"),
    ("tactician", "grab"),
    ("strategist", "grab"),
    ("champion", "grab"),
    ("pupil", "dots"),
    ("scholar", "dots"),
    ("deckhand", "archipelago"),
    ("captain", "archipelago"),
];

/// Makes the crates in a folder, with this `grab-cli`.
pub(crate) fn write(cli: &Path, folder: &Path) -> Result {
    for (name, game) in LESSONS {
        let lesson = folder.join(name);
        output(Command::new(cli).args(["new", "--game", game]).arg(&lesson))?;
        let sources = root().join("robots").join(name).join("src");
        copy(&sources, &lesson.join("src"))?;
        fs::write(lesson.join("README.md"), readme(name))?;
    }
    Ok(())
}

fn readme(name: &str) -> String {
    format!(
        "# {name}\n\n\
         The source of a robot that comes with Grab, to read and to change. This folder builds wherever you copy it.\n\
         Your build needs a name of its own:\n\n\
         ```sh\ngrab-cli install . --as my-{name}\n```\n\n\
         Grab's `docs/writing-a-robot.md` has the next steps.\n"
    )
}
