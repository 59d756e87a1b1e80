//! How a crate is compiled for the sandbox.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::Result;
use grab_host::PACKED_EXTENSION;

use crate::cargo::Platform;
use crate::error::CliError;
use crate::output;

const TARGET: &str = "wasm32-wasip1";

const FLAGS: [&str; 3] = [
    // Without vectors, a robot that multiplies matrices takes several times as long.
    "-Ctarget-feature=+simd128",
    // A library has a stack of 16 MiB too.
    "-Clink-arg=-zstack-size=16777216",
    // By this the sandbox tells a stack overflow from other crashes.
    "-Clink-arg=--export=__stack_pointer",
];

pub(crate) fn platform() -> Platform {
    let mut rustflags = Vec::from(FLAGS.map(str::to_owned));
    for (folder, stand_in) in private_folders() {
        rustflags.push(format!(
            "--remap-path-prefix={}={stand_in}",
            folder.display()
        ));
    }
    Platform {
        target: Some(TARGET),
        rustflags,
        extension: PACKED_EXTENSION,
    }
}

/// The folders that tell of this user and machine, each with what a panic's place is to show in its stead. The crate's
/// own files have relative paths anyway. Of two that fit a path, the later counts.
fn private_folders() -> Vec<(PathBuf, &'static str)> {
    let mut folders = Vec::new();
    let home = env::home_dir();
    if let Some(home) = &home {
        folders.push((home.clone(), "~"));
    }
    let usual_cargo_home = || Some(home?.join(".cargo"));
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from);
    if let Some(cargo_home) = cargo_home.or_else(usual_cargo_home) {
        let registries = fs::read_dir(cargo_home.join("registry").join("src"));
        let mut registries = Vec::from_iter(registries.into_iter().flatten().flatten());
        registries.sort_by_key(fs::DirEntry::file_name);
        folders.push((cargo_home, "cargo"));
        folders.extend(registries.iter().map(|entry| (entry.path(), "crates")));
    }
    folders
}

/// Makes sure that the Rust which builds this crate has the target. At a terminal, it offers to add it.
pub(crate) fn ensure(crate_folder: &Path) -> Result<()> {
    if is_installed(crate_folder)? {
        return Ok(());
    }
    if io::stdin().is_terminal() && agrees_to_add()? {
        // Whether this worked is seen below.
        let _ = Command::new("rustup")
            .args(["target", "add", TARGET])
            .current_dir(crate_folder)
            .status();
    }
    if !is_installed(crate_folder)? {
        return Err(CliError::NoTarget(TARGET).into());
    }
    Ok(())
}

fn is_installed(crate_folder: &Path) -> Result<bool> {
    let printed = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()))
        .args(["--print=target-libdir", "--target", TARGET])
        .current_dir(crate_folder)
        .output()
        .map_err(CliError::NoCargo)?;
    Ok(Path::new(String::from_utf8_lossy(&printed.stdout).trim_end()).is_dir())
}

fn agrees_to_add() -> io::Result<bool> {
    output::progress(format_args!(
        "Packing needs Rust's {TARGET} target. Add it now, with `rustup target add {TARGET}`? [Y/n]"
    ));
    let mut answer = String::new();
    let has_answered = io::stdin().read_line(&mut answer)? > 0;
    Ok(has_answered && matches!(answer.trim().to_lowercase().as_str(), "" | "y" | "yes"))
}
