//! Installs `grab-cli` in each way that users do, and the Python package with pip. Then it deletes the checkout that
//! they came from, and uses them. Also packages the library crates.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::cargo::{cargo, output, root, run};
use crate::copy::copy;
use crate::error::Result;
use crate::installed::Installed;
use crate::python;
use crate::workspace::{self, Member};

/// Tries the files as they are now, committed or not.
pub(crate) fn check() -> Result {
    let usual_target =
        std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| root().join("target"), Into::into);
    // A folder of its own, or Cargo would take the copy's newer builds for those of this checkout.
    let target = std::path::absolute(usual_target.join("installs"))?;
    let temporary = tempfile::tempdir()?;
    let scratch = temporary.path();
    let checkout = scratch.join("checkout");
    copy_checkout(&checkout)?;

    run(cargo_install(&scratch.join("path"), &target)
        .arg("--path")
        .arg(checkout.join("crates/grab-cli")))?;
    let url = format!("file://{}", checkout.display());
    run(cargo_install(&scratch.join("git"), &target).args(["--git", &url, "grab-cli"]))?;
    let environment = python::install_from_git(&url, scratch.join("environment"), &target)?;
    unpack_dist(&checkout, scratch, &target)?;
    let members = workspace::members()?;
    package(&members, &checkout, &target)?;
    fs::remove_dir_all(checkout)?;

    let robots = members.iter().filter(|member| member.is_robot()).count();
    for (way, folder, has_libraries) in [
        ("path", "path/bin", false),
        ("git", "git/bin", false),
        ("dist", "grab", true),
    ] {
        let installed = Installed {
            program: scratch.join(folder).join(format!("grab-cli{EXE_SUFFIX}")),
            folder: scratch.join(format!("{way} work")),
            target: &target.join("robots"),
            has_libraries,
        };
        installed.try_out(robots)?;
        if way == "dist" {
            installed.try_lessons(&scratch.join(folder).join("robots"))?;
        }
        println!("{way}: {robots} shipped robots and a new one played");
    }
    environment.try_package()?;
    println!("pip: the Python package played a game");
    Ok(())
}

/// Makes a repository of one commit from the checkout's files.
fn copy_checkout(to: &Path) -> Result {
    copy(&root(), to)?;
    copy(&root().join(".cargo"), &to.join(".cargo"))?;
    let git = |arguments: &[&str]| {
        run(Command::new("git")
            .args(["-c", "user.name=Grab"])
            .args(["-c", "user.email="])
            .args(["-c", "commit.gpgsign=false"])
            .args(arguments)
            .current_dir(to))
    };
    git(&["init", "--quiet"])?;
    git(&["add", "."])?;
    git(&["commit", "--quiet", "--no-verify", "--message=Install me"])
}

fn cargo_install(into: &Path, target: &Path) -> Command {
    let mut command = cargo();
    command
        .args(["install", "--locked", "--root"])
        .arg(into)
        .env("CARGO_TARGET_DIR", target);
    command
}

/// Makes a checkout's archive, without the client, and unpacks it.
fn unpack_dist(checkout: &Path, into: &Path, target: &Path) -> Result {
    let printed = output(
        Command::new(std::env::current_exe()?)
            .args(["dist", "--no-client"])
            .env("CARGO_MANIFEST_DIR", checkout.join("crates/xtask"))
            .env("CARGO_TARGET_DIR", target),
    )?;
    let archive = printed.lines().last().unwrap_or_default();
    run(Command::new("tar").args(["-xf", archive, "-C"]).arg(into))
}

/// Packs each library crate as a registry would get it. The packages are not built here: Cargo assumes that a packed
/// version never changes, so it would build against the copies of an earlier run.
fn package(members: &[Member], checkout: &Path, target: &Path) -> Result {
    let mut command = cargo();
    command.args(["package", "--locked", "--no-verify", "--workspace"]);
    for member in members {
        if !member.is_public_library() {
            command.args(["--exclude", &member.name]);
        }
    }
    run(command
        .current_dir(checkout)
        .env("CARGO_TARGET_DIR", target))
}
