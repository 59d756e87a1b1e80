//! Gives Rust its standard libraries for WebAssembly: rustup's, or else ones built from conda-forge's copy of the source.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::cargo::{cargo, in_checkout, output, root, run};
use crate::error::{Error, Result};
use crate::packages;

/// The target of code that needs no system at all.
pub(crate) const BARE: &str = "wasm32-unknown-unknown";
/// The target of packed robots.
pub(crate) const ROBOTS: &str = "wasm32-wasip1";
/// Where Debian's `wasi-libc` has the C library that rustup would bring for that target, and its files.
const C_LIBRARY_FOLDER: &str = "/usr/lib/wasm32-wasi";
const C_LIBRARY_FILES: [&str; 3] = ["crt1-command.o", "crt1-reactor.o", "libc.a"];
/// The file that marks a target's folder as built here, and not installed by rustup.
const MARKER: &str = "built-by-xtask";

/// Makes sure that Rust can compile for a target.
pub(crate) fn ensure(target: &'static str) -> Result {
    if can_compile(target)? {
        return Ok(());
    }
    let sysroot = PathBuf::from(output(rustc().arg("--print=sysroot"))?.trim_end());
    let folder = sysroot.join("lib/rustlib").join(target);
    if folder.join(MARKER).exists() {
        // It was built for an earlier compiler, and rustup leaves it behind when it updates.
        fs::remove_dir_all(&folder)?;
    }
    let mut rustup = Command::new("rustup");
    rustup.args(["target", "add", target]).current_dir(root());
    if run(&mut rustup).is_ok() && can_compile(target)? {
        return Ok(());
    }
    if output(Command::new("micromamba").arg("--version")).is_ok() {
        eprintln!("Building the standard library for {target} from its source.");
        let scratch = tempfile::tempdir()?;
        let libraries = build_std(target, scratch.path())?;
        install(target, &libraries, &folder)?;
    }
    if can_compile(target)? {
        Ok(())
    } else {
        Err(Error::MissingTarget(target))
    }
}

/// Has `cli` pack a robot's crate into a file.
pub(crate) fn pack(cli: &Path, robot: &Path, file: &Path) -> Result {
    run(in_checkout(cli)
        .args(["pack", "--no-trial"])
        .arg(robot)
        .arg("--out")
        .arg(file)
        .stdout(std::io::stderr()))
}

fn rustc() -> Command {
    let mut command = Command::new(std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    command.current_dir(root());
    command
}

/// Whether an empty crate compiles for the target.
fn can_compile(target: &str) -> Result<bool> {
    let scratch = tempfile::tempdir()?;
    let status = rustc()
        .args(["-", "--crate-type=lib", "--emit=metadata"])
        .args(["--target", target])
        .arg("--out-dir")
        .arg(scratch.path())
        .stdin(Stdio::null())
        .stderr(Stdio::null())
        .status()?;
    Ok(status.success())
}

/// Fetches and builds the standard library in `scratch`, and returns the folder that holds its `.rlib` files.
fn build_std(target: &str, scratch: &Path) -> Result<PathBuf> {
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
    // The standard library must keep its own dependencies out of users' reach.
    let mut flags = "-Zforce-unstable-if-unmarked".to_owned();
    // Its panics name its files, and so would tell of this machine in each packed robot.
    for folder in downloaded_sources().into_iter().chain([source.clone()]) {
        flags += &format!("\x1f--remap-path-prefix={}=rust", folder.display());
    }
    run(cargo()
        .args(["build", "--locked", "--profile=dist", "--package=std"])
        .args(["--target", target])
        .arg("--features=compiler-builtins-mem,panic-unwind")
        .arg("--manifest-path")
        .arg(source.join("lib/rustlib/src/rust/library/Cargo.toml"))
        // It uses unstable features.
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO_ENCODED_RUSTFLAGS", flags)
        .env("CARGO_PROFILE_DIST_DEBUG", "0")
        .env("CARGO_TARGET_DIR", &built))?;
    Ok(built.join(target).join("dist/deps"))
}

/// Encoded flags that keep this machine's folders out of a module's panics. Of two that fit a path, the later counts.
pub(crate) fn flags_to_hide_folders() -> String {
    let mut folders = Vec::from_iter(std::env::home_dir().map(|home| (home, "~")));
    folders.extend(std::env::var_os("CARGO_HOME").map(|home| (home.into(), "cargo")));
    folders.extend(
        downloaded_sources()
            .into_iter()
            .map(|folder| (folder, "crates")),
    );
    let flag = |(folder, name): (PathBuf, &str)| {
        format!("--remap-path-prefix={}={name}", folder.display())
    };
    Vec::from_iter(folders.into_iter().map(flag)).join("\x1f")
}

/// The folders that Cargo unpacks crates in.
fn downloaded_sources() -> Vec<PathBuf> {
    // Cargo sets this for the programs that it runs.
    let cargo_home = PathBuf::from(std::env::var_os("CARGO_HOME").unwrap_or_default());
    let folders = fs::read_dir(cargo_home.join("registry/src"));
    let folders = folders.into_iter().flatten().flatten();
    folders.map(|folder| folder.path()).collect()
}

/// Copies the libraries to the target's folder, which appears whole or not at all.
fn install(target: &str, libraries: &Path, folder: &Path) -> Result {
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
    if target == ROBOTS {
        packages::ensure(&["wasi-libc"])?;
        let c_library = draft.join("lib/self-contained");
        fs::create_dir(&c_library)?;
        for name in C_LIBRARY_FILES {
            fs::copy(Path::new(C_LIBRARY_FOLDER).join(name), c_library.join(name))?;
        }
    }
    fs::write(draft.join(MARKER), "")?;
    Ok(fs::rename(draft, folder)?)
}
