//! Installs `grab-cli` in each way that users do, deletes the checkout that it came from, and uses it. Also packages
//! the library crates.

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::Result;
use crate::cargo::{cargo, output, root, run};
use crate::dist::copy;

/// Each game, with options that make it short and the seats that it has.
const GAMES: [(&str, &[&str], usize); 3] = [
    ("grab", &["--countries=12"], 2),
    ("dots", &["--width=7", "--height=7"], 2),
    ("archipelago", &[], 4),
];

/// The members of the workspace that are no libraries.
const PROGRAMS: [&str; 6] = [
    "grab-bench",
    "grab-bevy",
    "grab-cli",
    "misfits",
    "survey",
    "xtask",
];

/// Tries the files as they are now, committed or not.
pub(crate) fn check() -> Result {
    // A folder of its own, or Cargo would take the copy's newer builds for those of this checkout.
    let target =
        std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| root().join("target"), Into::into);
    let (target, scratch) = (
        std::path::absolute(target.join("installs"))?,
        tempfile::tempdir()?,
    );
    let place = |name: &str| scratch.path().join(name);
    let checkout = place("checkout");
    copy_checkout(&checkout)?;

    let install = |into: &str| {
        let mut command = cargo();
        command
            .args(["install", "--locked", "--root"])
            .arg(place(into))
            .env("CARGO_TARGET_DIR", &target);
        command
    };
    run(install("path")
        .arg("--path")
        .arg(checkout.join("crates/grab-cli")))?;
    run(install("git").args([
        "--git",
        &format!("file://{}", checkout.display()),
        "grab-cli",
    ]))?;
    let mut dist = Command::new(std::env::current_exe()?);
    dist.args(["dist", "--no-client"])
        .env("CARGO_MANIFEST_DIR", checkout.join("crates/xtask"));
    let made = output(dist.env("CARGO_TARGET_DIR", &target))?;
    run(Command::new("tar")
        .args(["-xf", made.lines().last().unwrap_or_default(), "-C"])
        .arg(scratch.path()))?;
    let robots = fs::read_to_string(checkout.join("Cargo.toml"))?
        .matches("\"robots/")
        .count();
    package(&checkout, &target)?;
    fs::remove_dir_all(checkout)?;

    for (way, folder, has_libraries) in [
        ("path", "path/bin", false),
        ("git", "git/bin", false),
        ("dist", "grab", true),
    ] {
        let cli = place(folder).join(format!("grab-cli{EXE_SUFFIX}"));
        try_out(
            &cli,
            &place(&format!("{way} desk")),
            &target,
            has_libraries,
            robots,
        )?;
        println!("{way}: {robots} shipped robots and a new one played");
    }
    Ok(())
}

/// Makes a repository of one commit from the checkout's files.
fn copy_checkout(to: &Path) -> Result {
    copy(&root(), to)?;
    copy(&root().join(".cargo"), &to.join(".cargo"))?;
    let author = [
        "-c",
        "user.name=Grab",
        "-c",
        "user.email=",
        "-c",
        "commit.gpgsign=false",
    ];
    [
        &["init", "--quiet"][..],
        &["add", "."],
        &["commit", "--quiet", "--no-verify", "--message=Install me"],
    ]
    .into_iter()
    .try_for_each(|step| run(Command::new("git").args(author).args(step).current_dir(to)))
}

/// Packs each library crate as a registry would get it. They are not built from that here: Cargo takes a packed version
/// for unchanging, so it would build against the copies of an earlier run.
fn package(checkout: &Path, target: &Path) -> Result {
    let mut command = cargo();
    command.args(["package", "--locked", "--no-verify", "--workspace"]);
    command.args(PROGRAMS.map(|name| format!("--exclude={name}")));
    run(command
        .current_dir(checkout)
        .env("CARGO_TARGET_DIR", target))
}

fn try_out(cli: &Path, desk: &Path, target: &Path, has_libraries: bool, expected: usize) -> Result {
    fs::create_dir(desk)?;
    let command = |arguments: &[&str]| {
        let mut command = Command::new(cli);
        command
            .args(arguments)
            .current_dir(desk)
            .env("GRAB_HOME", desk.join("home"));
        command.env("CARGO_TARGET_DIR", target.join("robots"));
        command
    };
    let play = |(game, options, seats): (&str, &[&str], usize), robot: &str| -> Result {
        let robots = vec![robot; seats].join(",");
        let mut play = command(&[
            "play",
            "--json",
            "--seed=1",
            "--move-time=0",
            "--game",
            game,
            "--robots",
            &robots,
        ]);
        let result: Value = output(play.args(options))?.parse()?;
        let is_clean =
            result["finished"] == true && result["faults"] == Value::from(vec![0; seats]);
        if is_clean {
            Ok(())
        } else {
            Err(format!("{robot} did not play a clean game: {result}").into())
        }
    };

    let listing: Value = output(&mut command(&["robots", "--json"]))?.parse()?;
    let mut shipped = BTreeMap::new();
    for robot in listing["robots"].as_array().into_iter().flatten() {
        if robot["path"].is_string() != has_libraries {
            return Err(format!(
                "{} comes from the wrong place: {}",
                robot["name"], robot["path"]
            )
            .into());
        }
        shipped.insert(robot["name"].as_str().unwrap_or_default(), &robot["game"]);
    }
    if shipped.len() != expected {
        return Err(format!(
            "{} lists {} robots, not {expected}",
            cli.display(),
            shipped.len()
        )
        .into());
    }
    for game in GAMES {
        shipped
            .iter()
            .filter(|&(_, &of)| of == game.0)
            .try_for_each(|(robot, _)| play(game, robot))?;
    }
    output(&mut command(&["new", "newcomer"]))?;
    output(&mut command(&["install", "newcomer"]))?;
    play(GAMES[0], "newcomer")
}
