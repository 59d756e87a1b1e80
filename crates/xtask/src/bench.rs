//! Builds the benchmarks and what they measure, optimised, and runs them.

use std::ffi::OsString;
use std::process::Command;

use crate::cargo::{Built, Profile, build, cargo, run};
use crate::error::Result;
use crate::{packages, python};

/// Measures the parts named, or else all but the client, whose optimised build takes far longer than the rest.
pub(crate) fn measure(parts: &[OsString]) -> Result {
    let (client, others): (Vec<_>, Vec<_>) = parts.iter().partition(|&part| part == "client");
    let (package, engine): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|&part| part == "python");
    if parts.is_empty() || !engine.is_empty() {
        let built = build_programs()?;
        run(Command::new(built.executable("grab-bench")?)
            .arg(built.with_robots_beside("grab-cli")?)
            .args(engine))?;
    }
    if parts.is_empty() || !package.is_empty() {
        python::bench(&build_programs()?.executable("grab-cli")?)?;
    }
    if !client.is_empty() {
        packages::ensure(&[packages::BUILD, packages::PLAY, packages::TEST].concat())?;
        run(cargo().args(["bench", "--package=grab-bevy", "--features=probe"]))?;
    }
    Ok(())
}

fn build_programs() -> Result<Built> {
    build(
        Profile::Release,
        &["--package", "grab-cli", "--package", "grab-bench"],
    )
}
