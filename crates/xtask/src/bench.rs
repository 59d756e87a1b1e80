//! Builds the benchmarks and what they measure, optimised, and runs them.

use std::ffi::OsString;
use std::process::Command;

use crate::cargo::{CLIENT, Profile, build, cargo, run};
use crate::error::Result;
use crate::packages;

/// Measures the parts named, or else all but the client, whose optimised build takes far longer than the rest.
pub(crate) fn measure(parts: &[OsString]) -> Result {
    let (client, others): (Vec<_>, Vec<_>) = parts.iter().partition(|&part| part == "client");
    if parts.is_empty() || !others.is_empty() {
        measure_engine(&others)?;
    }
    if !client.is_empty() {
        packages::ensure(&[packages::BUILD, packages::PLAY, packages::TEST].concat())?;
        run(cargo().arg("bench").args(CLIENT))?;
    }
    Ok(())
}

fn measure_engine(parts: &[&OsString]) -> Result {
    let built = build(
        Profile::Release,
        &["--package", "grab-cli", "--package", "grab-bench"],
    )?;
    run(Command::new(built.executable("grab-bench")?)
        .arg(built.with_robots_beside("grab-cli")?)
        .args(parts))
}
