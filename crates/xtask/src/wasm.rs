//! Gives Rust a standard library for WebAssembly: rustup's, or else one built from conda-forge's copy of the source.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::cargo::{cargo, output, root, run};
use crate::error::{Error, Result};

const TARGET: &str = "wasm32-unknown-unknown";
/// The file that marks a target's folder as built here, and not installed by rustup.
const MARKER: &str = "built-by-xtask";

/// Makes sure that Rust can compile for WebAssembly.
pub(crate) fn ensure() -> Result {
    if can_compile()? {
        return Ok(());
    }
    let sysroot = PathBuf::from(output(rustc().arg("--print=sysroot"))?.trim_end());
    let folder = sysroot.join("lib/rustlib").join(TARGET);
    if folder.join(MARKER).exists() {
        // It was built for an earlier compiler, and rustup leaves it behind when it updates.
        fs::remove_dir_all(&folder)?;
    }
    let mut rustup = Command::new("rustup");
    rustup.args(["target", "add", TARGET]).current_dir(root());
    if run(&mut rustup).is_ok() && can_compile()? {
        return Ok(());
    }
    if output(Command::new("micromamba").arg("--version")).is_ok() {
        eprintln!("Building the standard library for {TARGET} from its source.");
        let scratch = tempfile::tempdir()?;
        let libraries = build_std(scratch.path())?;
        install(&libraries, &folder)?;
    }
    if can_compile()? {
        Ok(())
    } else {
        Err(Error::MissingTarget(TARGET))
    }
}

fn rustc() -> Command {
    let mut command = Command::new(std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    command.current_dir(root());
    command
}

/// Whether an empty crate compiles for the target.
fn can_compile() -> Result<bool> {
    let scratch = tempfile::tempdir()?;
    let status = rustc()
        .args(["-", "--crate-type=lib", "--emit=metadata"])
        .args(["--target", TARGET])
        .arg("--out-dir")
        .arg(scratch.path())
        .stdin(Stdio::null())
        .stderr(Stdio::null())
        .status()?;
    Ok(status.success())
}

/// Fetches and builds the standard library in `scratch`, and returns the folder that holds its `.rlib` files.
fn build_std(scratch: &Path) -> Result<PathBuf> {
    // It prints a line such as `rustc 1.95.0 (59807616e 2026-04-14)`.
    let description = output(rustc().arg("--version"))?;
    let version = description.split(' ').nth(1).unwrap_or_default();
    let source = scratch.join("source");
    run(Command::new("micromamba")
        .args(["create", "--yes", "--quiet", "--no-deps"])
        .args(["--channel", "conda-forge"])
        .arg("--prefix")
        .arg(&source)
        .arg(format!("rust-src={version}")))?;

    let built = scratch.join("target");
    run(cargo()
        .args(["build", "--locked", "--profile=dist", "--package=std"])
        .args(["--target", TARGET])
        .arg("--features=compiler-builtins-mem,panic-unwind")
        .arg("--manifest-path")
        .arg(source.join("lib/rustlib/src/rust/library/Cargo.toml"))
        // The standard library uses unstable features, and must keep its own dependencies out of users' reach.
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO_ENCODED_RUSTFLAGS", "-Zforce-unstable-if-unmarked")
        .env("CARGO_PROFILE_DIST_DEBUG", "0")
        .env("CARGO_TARGET_DIR", &built))?;
    Ok(built.join(TARGET).join("dist/deps"))
}

/// Copies the libraries to the target's folder, which appears whole or not at all.
fn install(libraries: &Path, folder: &Path) -> Result {
    let draft = folder.with_extension("draft");
    if draft.exists() {
        fs::remove_dir_all(&draft)?;
    }
    fs::create_dir_all(draft.join("lib"))?;
    for entry in fs::read_dir(libraries)? {
        let entry = entry?;
        if entry.path().extension() == Some("rlib".as_ref()) {
            fs::copy(entry.path(), draft.join("lib").join(entry.file_name()))?;
        }
    }
    fs::write(draft.join(MARKER), "")?;
    Ok(fs::rename(draft, folder)?)
}
