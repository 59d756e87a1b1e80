//! System packages: installed on Debian and Ubuntu, and named elsewhere.

use std::io::{self, IsTerminal};
use std::process::Command;

use crate::cargo::run;
use crate::error::{Error, Result};

/// What compiling the client needs.
pub(crate) const BUILD: &[&str] = &["gcc", "libasound2-dev", "libc6-dev", "pkg-config"];

/// What its window needs. Mesa's Vulkan drivers include one for machines without a GPU.
pub(crate) const PLAY: &[&str] = &[
    "libvulkan1",
    "libx11-xcb1",
    "libxcursor1",
    "libxi6",
    "libxkbcommon-x11-0",
    "libxrandr2",
    "mesa-vulkan-drivers",
];

/// What the tests need besides.
pub(crate) const TEST: &[&str] = &[
    "git",
    "imagemagick",
    "python3",
    "python3-venv",
    "xclip",
    "xdotool",
    "xvfb",
];

/// What the Python package's tools need.
pub(crate) const PYTHON: &[&str] = &["python3", "python3-venv"];

/// What the site's tests need.
pub(crate) const BROWSER: &[&str] = &["chromium"];

/// Installs whichever of these Debian packages are missing.
pub(crate) fn ensure(wanted: &[&'static str]) -> Result {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let Some(installed) = installed() else {
        eprintln!(
            "If this fails, install your system's equivalents of Debian's {}.",
            wanted.join(", ")
        );
        return Ok(());
    };
    let missing: Vec<&str> = wanted
        .iter()
        .copied()
        .filter(|&name| !installed.iter().any(|have| have == name))
        .collect();
    if missing.is_empty() {
        return Ok(());
    }
    let is_root = Command::new("id")
        .arg("-u")
        .output()
        .is_ok_and(|id| id.stdout.trim_ascii() == b"0");
    if !may_install(&missing, is_root)? {
        return Err(Error::MissingPackages(missing));
    }
    let apt_get = || {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args([
            "DEBIAN_FRONTEND=noninteractive",
            "apt-get",
            "--quiet",
            "--yes",
        ]);
        command
    };
    // One unreachable source fails the update, yet the others may have all that is needed.
    if let Err(error) = run(apt_get().arg("update")) {
        eprintln!("warning: {error}");
    }
    run(apt_get()
        .args(["install", "--no-install-recommends"])
        .args(missing))
}

fn may_install(missing: &[&str], is_root: bool) -> Result<bool> {
    if is_root && std::env::var_os("CI").is_some() {
        return Ok(true);
    }
    if !io::stdin().is_terminal() {
        // Root without a terminal is a container or a build machine, with nobody to ask.
        return Ok(is_root);
    }
    let list = missing.join(" ");
    ask(&format!(
        "Grab needs these system packages: {list}\nInstall them now?"
    ))
}

/// The installed packages and the names that they provide, on a system with APT.
fn installed() -> Option<Vec<String>> {
    Command::new("apt-get").arg("--version").output().ok()?;
    let format = "--showformat=${db:Status-Status} ${Package} ${Provides}\n";
    let listing = Command::new("dpkg-query")
        .args(["--show", format])
        .output()
        .ok()?;
    let listing = String::from_utf8_lossy(&listing.stdout);
    let names = listing
        .lines()
        .filter_map(|line| line.strip_prefix("installed "))
        .flat_map(|line| line.split([' ', ',']));
    Some(names.map(str::to_owned).collect())
}

fn ask(question: &str) -> Result<bool> {
    eprint!("{question} [Y/n] ");
    let mut answer = String::new();
    let has_answered = io::stdin().read_line(&mut answer)? > 0;
    Ok(has_answered && matches!(answer.trim().to_lowercase().as_str(), "" | "y" | "yes"))
}
