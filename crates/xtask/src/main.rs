//! `cargo xtask`: builds, tests and packs the workspace.

mod bench;
mod cargo;
mod copy;
mod dist;
mod error;
mod floors;
mod glibc;
#[cfg(all(test, target_os = "linux"))]
mod install_script;
mod installed;
mod installs;
mod lessons;
mod licences;
mod packages;
mod python;
mod reference;
mod slurm;
mod wasm;
mod web;
mod workspace;

use std::ffi::OsString;
use std::process::{Command, ExitCode};

use crate::cargo::{SELECTION, build_program, build_targets, cargo, root, run};
use crate::error::{Error, Result};

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  play [ARGS]     build the client and the robots, and start the game with ARGS
  test [ARGS]     run every test but the site's, the window tests included; or only those that ARGS select, as for
                  `cargo test`: `--test cli league`
  dist            make target/dist/grab/, optimised, and an archive of it; --no-client leaves out `grab`,
                  and --glibc VERSION fails if anything needs a later glibc
  web             make the site, in target/web/; --serve [--port N] then serves it on loopback
  web test        play the site in Chromium; `web bench` measures it, and `web check` runs clippy and the JavaScript checks
  wheel           make the Python package's wheel, optimised; the last line is its path
  python test     run only the Python package's tests; `python check` runs ruff and mypy
  installs        install grab-cli in each way that users do and try it; package the library crates
  reference DIR   replay the reference data in DIR, which has a folder for each game
  bench [PARTS]   measure the figures of docs/performance.md; the client is measured only as the part `client`
  campaign [ARGS] prove that each level can be won, and measure how hard it is; --help lists the tools for levels
  slurm           run examples/slurm on a real Slurm, as root
  setup           only install the system packages that `test` needs, and Rust's WebAssembly targets";

fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let Some((command, rest)) = arguments.split_first() else {
        eprintln!("{USAGE}");
        return ExitCode::FAILURE;
    };
    let outcome = match (command.to_str().unwrap_or_default(), rest) {
        ("play", _) => play(rest),
        ("test", []) => test_all(),
        ("test", _) => test_some(rest),
        ("dist", _) => dist::make(rest),
        ("web", _) => web(rest),
        ("wheel", []) => python::wheel(),
        ("python", [task]) if task == "check" => python::check(),
        ("python", [task]) if task == "test" => test_python(),
        ("installs", []) => installs::check(),
        ("reference", [folder]) => reference::check(folder.as_ref()),
        ("bench", _) => bench::measure(rest),
        ("campaign", _) => campaign(rest),
        ("slurm", _) => slurm::test(rest),
        ("setup", []) => setup(),
        ("help" | "--help" | "-h", _) => {
            println!("{USAGE}");
            Ok(())
        }
        _ => Err(Error::UnknownCommand { usage: USAGE }),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn setup() -> Result {
    packages::ensure(&[packages::BUILD, packages::PLAY, packages::TEST].concat())?;
    // Players run this too, and the game builds without the target.
    for target in [wasm::BARE, wasm::ROBOTS] {
        if let Err(error) = wasm::ensure(target) {
            eprintln!("warning: {error}");
        }
    }
    Ok(())
}

fn play(arguments: &[OsString]) -> Result {
    packages::ensure(&[packages::BUILD, packages::PLAY].concat())?;
    let client = build_program("grab")?;
    let arguments = arguments.strip_prefix(&["--".into()]).unwrap_or(arguments);
    let status = Command::new(client)
        .args(arguments)
        .arg("--robots-dir")
        .arg(root().join("robots"))
        .status()?;
    // The game has said what was wrong, if anything was.
    std::process::exit(status.code().unwrap_or(1));
}

fn campaign(arguments: &[OsString]) -> Result {
    let tool = build_targets(&["--bin=grab-campaign"])?.executable("grab-campaign")?;
    let status = Command::new(tool).args(arguments).status()?;
    // The tool has said what was wrong, if anything was.
    std::process::exit(status.code().unwrap_or(1));
}

fn test_all() -> Result {
    // Built with the others, this program would be linked again, and Windows does not replace a running one.
    run(cargo().args(["test", "--locked", "--package=xtask", "--bins"]))?;
    test_some(&["--no-fail-fast".into()])?;
    test_python()
}

fn test_some(arguments: &[OsString]) -> Result {
    packages::ensure(&[packages::BUILD, packages::PLAY, packages::TEST].concat())?;
    wasm::ensure(wasm::ROBOTS)?;
    // The tests look for the robots' libraries beside the programs.
    build_program("grab-cli")?;
    run(cargo().arg("test").args(SELECTION).args(arguments))
}

fn test_python() -> Result {
    python::test(&build_program("grab-cli")?)
}

fn web(arguments: &[OsString]) -> Result {
    match arguments {
        [task] if task == "check" => web::check(),
        [task] if task == "bench" => web::drive(&build_program("grab-cli")?, "bench"),
        [task] if task == "test" => {
            run(cargo().args(["test", "--locked", "--package=grab-site"]))?;
            web::drive(&build_program("grab-cli")?, "test")
        }
        _ => {
            let then = web::Then::parse(arguments).ok_or(Error::UnknownCommand { usage: USAGE })?;
            web::make(&build_program("grab-cli")?, then)
        }
    }
}
