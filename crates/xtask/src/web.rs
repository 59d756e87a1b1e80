//! Builds, serves, checks and tests the site.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::cargo::{Profile, build, cargo, in_checkout, root, run};
use crate::error::{Error, Result};
use crate::{licences, packages, wasm, workspace};

/// The Cargo profile of the site's modules.
const PROFILE: &str = "site";
/// Selects those modules.
const MODULES: [&str; 3] = [
    "--package=grab-bevy",
    "--package=grab-browser",
    "--target=wasm32-unknown-unknown",
];
const PROBE: &str = "--features=grab-bevy/probe";
const USUAL_PORT: &str = "4780";
/// The robot that the browser tests add.
const ROGUE: &str = "crates/grab-cli/tests/rogue";

/// What is to be done with the site once it is made.
pub(crate) enum Then {
    Nothing,
    /// Serving it on this port.
    Serve(OsString),
}

impl Then {
    pub(crate) fn parse(arguments: &[OsString]) -> Option<Self> {
        match arguments {
            [] => Some(Self::Nothing),
            [serve] if serve == "--serve" => Some(Self::Serve(USUAL_PORT.into())),
            [serve, flag, port] if serve == "--serve" && flag == "--port" => {
                Some(Self::Serve(port.clone()))
            }
            _ => None,
        }
    }
}

/// Makes `target/web/`. `cli` packs the robots.
pub(crate) fn make(cli: &Path, then: Then) -> Result {
    let site = root().join("target").join("web");
    let tool = build_site(cli, &[], &site)?;
    match then {
        Then::Nothing => println!("{}", site.display()),
        Then::Serve(port) => run(Command::new(tool).arg("serve").arg(site).arg(port))?,
    }
    Ok(())
}

/// Runs a script of `package.json`, `test` or `bench`, on a site that has the probe.
pub(crate) fn drive(cli: &Path, script: &str) -> Result {
    packages::ensure(packages::BROWSER)?;
    install_node_tools()?;
    let scratch = tempfile::tempdir()?;
    // In a sub-folder, as on many hosts.
    let tool = build_site(cli, &[PROBE], &scratch.path().join("host/games/grab"))?;
    wasm::pack(cli, &root().join(ROGUE), &scratch.path().join("rogue.wasm"))?;
    run(npm()
        .args(["run", "--silent", script])
        .env("GRAB_CLI", cli)
        .env("GRAB_SITE_TOOL", tool)
        .env("GRAB_SITE_FILES", scratch.path()))
}

/// Runs clippy on all that is compiled for the browser, and the linter and the type check on all JavaScript.
pub(crate) fn check() -> Result {
    wasm::ensure(wasm::BARE)?;
    run(cargo()
        .args(["clippy", "--locked", PROBE])
        .args(MODULES)
        .args(["--", "-D", "warnings"]))?;
    install_node_tools()?;
    run(npm().args(["run", "--silent", "check"]))
}

/// Returns the program `grab-site`.
fn build_site(cli: &Path, features: &[&str], site: &Path) -> Result<PathBuf> {
    wasm::ensure(wasm::BARE)?;
    wasm::ensure(wasm::ROBOTS)?;
    let parts = tempfile::tempdir()?;
    let parts = parts.path();
    build_modules(features, parts)?;
    fs::create_dir(parts.join("robots"))?;
    for member in workspace::members()?
        .iter()
        .filter(|member| member.is_robot())
    {
        let file = parts.join(format!("robots/{}.wasm", member.name));
        wasm::pack(cli, &root().join("robots").join(&member.name), &file)?;
    }
    fs::copy(root().join("packaging/grab.svg"), parts.join("icon.svg"))?;
    let own_licence = fs::read_to_string(root().join("LICENSE"))?;
    fs::write(
        parts.join("licences.txt"),
        own_licence + "\n" + &licences::notice(&MODULES)?,
    )?;

    let tool =
        build(Profile::Dev, &["--locked", "--package=grab-site"])?.executable("grab-site")?;
    let page = root().join("crates/grab-site/page");
    run(Command::new(&tool)
        .arg("assemble")
        .args([&page, parts, site]))?;
    Ok(tool)
}

fn build_modules(features: &[&str], parts: &Path) -> Result {
    run(cargo()
        .args(["build", "--locked", "--bins", "--profile", PROFILE])
        .args(MODULES)
        .args(features)
        .env("CARGO_ENCODED_RUSTFLAGS", wasm::flags_to_hide_folders()))?;
    let built = workspace::target_folder()?.join(wasm::BARE).join(PROFILE);
    fs::copy(built.join("grab.wasm"), parts.join("client.wasm"))?;
    fs::copy(built.join("grab-worker.wasm"), parts.join("worker.wasm"))?;
    Ok(())
}

fn install_node_tools() -> Result {
    match run(npm().args(["ci", "--silent", "--ignore-scripts"])) {
        Err(Error::CannotRun { .. }) => Err(Error::NoNode),
        result => result,
    }
}

fn npm() -> Command {
    in_checkout(if cfg!(windows) { "npm.cmd" } else { "npm" })
}
