//! Builds the benchmarks and what they measure, optimised, and runs them.

use std::ffi::OsString;
use std::process::Command;

use crate::Result;
use crate::cargo::{Profile, build, run};

pub(crate) fn measure(parts: &[OsString]) -> Result {
    let built = build(
        Profile::Release,
        &["--package", "grab-cli", "--package", "grab-bench"],
    )?;
    run(Command::new(built.executable("grab-bench")?)
        .arg(built.with_robots_beside("grab-cli")?)
        .args(parts))
}
