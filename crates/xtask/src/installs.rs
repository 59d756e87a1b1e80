//! Installs `grab-cli` in each way that users do, deletes the checkout that it came from, and uses it.

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::Result;
use crate::cargo::{cargo, output, root, run};

/// Each game, with options that make it short and the seats that it has.
const GAMES: [(&str, &[&str], usize); 3] =
    [("grab", &["--countries=12"], 2), ("dots", &["--width=7", "--height=7"], 2), ("archipelago", &[], 4)];

/// Tries the last commit.
pub(crate) fn check() -> Result {
    // A folder of its own, or Cargo would take the clone's newer builds for those of this checkout.
    let target = std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| root().join("target"), Into::into);
    let (target, scratch) = (std::path::absolute(target.join("installs"))?, tempfile::tempdir()?);
    let place = |name: &str| scratch.path().join(name);
    let checkout = place("checkout");
    run(Command::new("git").args(["clone", "--quiet"]).arg(root()).arg(&checkout))?;

    let install = |into: &str| {
        let mut command = cargo();
        command.args(["install", "--locked", "--root"]).arg(place(into)).env("CARGO_TARGET_DIR", &target);
        command
    };
    run(install("path").arg("--path").arg(checkout.join("crates/grab-cli")))?;
    run(install("git").args(["--git", &format!("file://{}", checkout.display()), "grab-cli"]))?;
    let mut dist = Command::new(std::env::current_exe()?);
    dist.args(["dist", "--no-client"]).env("CARGO_MANIFEST_DIR", checkout.join("crates/xtask"));
    let made = output(dist.env("CARGO_TARGET_DIR", &target))?;
    run(Command::new("tar").args(["-xf", made.lines().last().unwrap_or_default(), "-C"]).arg(scratch.path()))?;
    let robots = fs::read_dir(checkout.join("robots"))?.count();
    fs::remove_dir_all(checkout)?;

    for (way, folder, has_libraries) in [("path", "path/bin", false), ("git", "git/bin", false), ("dist", "grab", true)]
    {
        let cli = place(folder).join(format!("grab-cli{EXE_SUFFIX}"));
        try_out(&cli, &place(&format!("{way} desk")), &target, has_libraries, robots)?;
        println!("{way}: {robots} shipped robots and a new one played");
    }
    Ok(())
}

fn try_out(cli: &Path, desk: &Path, target: &Path, has_libraries: bool, expected: usize) -> Result {
    fs::create_dir(desk)?;
    let command = |arguments: &[&str]| {
        let mut command = Command::new(cli);
        command.args(arguments).current_dir(desk).env("GRAB_HOME", desk.join("home"));
        command.env("CARGO_TARGET_DIR", target.with_file_name("tmp").join("outside"));
        command
    };
    let play = |(game, options, seats): (&str, &[&str], usize), robot: &str| -> Result {
        let robots = vec![robot; seats].join(",");
        let mut play = command(&["play", "--json", "--seed=1", "--game", game, "--robots", &robots]);
        let result: Value = output(play.args(options))?.parse()?;
        let is_clean = result["finished"] == true && result["faults"] == Value::from(vec![0; seats]);
        if is_clean { Ok(()) } else { Err(format!("{robot} did not play a clean game: {result}").into()) }
    };

    let listing: Value = output(&mut command(&["robots", "--json"]))?.parse()?;
    let mut shipped = BTreeMap::new();
    for robot in listing["robots"].as_array().into_iter().flatten() {
        if robot["path"].is_string() != has_libraries {
            return Err(format!("{} comes from the wrong place: {}", robot["name"], robot["path"]).into());
        }
        shipped.insert(robot["name"].as_str().unwrap_or_default(), &robot["game"]);
    }
    if shipped.len() != expected {
        return Err(format!("{} lists {} robots, not {expected}", cli.display(), shipped.len()).into());
    }
    for game in GAMES {
        shipped.iter().filter(|&(_, &of)| of == game.0).try_for_each(|(robot, _)| play(game, robot))?;
    }
    output(&mut command(&["new", "newcomer"]))?;
    output(&mut command(&["install", "newcomer"]))?;
    play(GAMES[0], "newcomer")
}
