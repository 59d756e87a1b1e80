//! `grab-cli pack`

use std::path::{Path, PathBuf};

use anyhow::Result;
use grab_game::text::plain;
use grab_host::files::{FileKind, Outputs};
use grab_host::install::Package;
use grab_host::{Catalog, Credits, PACKED_EXTENSION, PackedFile, Runner, is_packed};
use grab_play::words::counted;

use crate::cargo::Platform;
use crate::error::CliError;
use crate::packing::{about, target, trial};
use crate::robot_crate::RobotCrate;
use crate::sdk::copy::SdkCopy;
use crate::{build_robot, output};

/// The most data files that are named.
const MOST_NAMED: usize = 12;

/// Make one .wasm file of a robot, which runs on every system and is safe to share
#[derive(clap::Args)]
#[command(after_help = "\
The file holds the crate's robots, its `data` folder without hidden files, and the `authors` and `version` of its
Cargo.toml. A few games are then played in both forms, with a warning if they differ.

Examples:
  grab-cli pack turtle
  grab-cli play --robots turtle.wasm,basic")]
pub(crate) struct Args {
    /// A crate's folder
    path: PathBuf,

    /// The file to write [default: the crate's name, with .wasm]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Replace a file even if it is of another kind or write-protected
    #[arg(long)]
    force: bool,

    /// Leave out the games in both forms
    #[arg(long)]
    no_trial: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let Some(robot) = RobotCrate::at(&args.path)? else {
        return Err(CliError::NotACrateToPack(args.path.clone()).into());
    };
    if SdkCopy::of(&robot).is_some_and(|copy| !copy.can_be_packed()) {
        return Err(CliError::SdkTooOldToPack(args.path.clone()).into());
    }
    let about = about::read(&robot)?;
    let default_path = || PathBuf::from(format!("{}.{PACKED_EXTENSION}", about.name));
    let path = args.out.clone().unwrap_or_else(default_path);
    if !is_packed(&path) {
        return Err(CliError::NotAPackedName(path).into());
    }
    let file = Outputs::new([robot.manifest_path()], args.force).add(&path, FileKind::Packed)?;
    target::ensure(robot.folder())?;

    let runner = Runner::new()?;
    let library = build_robot::build(&robot, &Platform::NATIVE)?;
    let native = Package::open(&library, Some(robot.folder()), &runner)?;
    let module = build_robot::build(&robot, &target::platform())?;
    let packed = grab_host::pack(
        &module,
        native.robots(),
        robot.folder(),
        about.credits.clone(),
    )?;
    file.write(&packed.bytes)?;
    tell(&native, &about.credits, &packed, &path)?;

    if !args.no_trial {
        let packed_robots = Catalog::robots_at(&path, &runner)?;
        for (native, packed) in native.robots().iter().zip(&packed_robots) {
            output::progress(format_args!("Trying {} in both forms", native.name));
            match trial::compare(native, packed, &runner)? {
                Ok(alike) => output::line(format_args!("{} {alike}.", native.name))?,
                Err(difference) => {
                    output::progress(format_args!("warning: {} {difference}.", native.name));
                }
            }
        }
    }
    Ok(())
}

/// Says all that is in the file, since it is about to go to others.
fn tell(native: &Package, credits: &Credits, packed: &PackedFile, path: &Path) -> Result<()> {
    let names = Vec::from_iter(native.robots().iter().map(|robot| robot.name.as_str()));
    output::line(format_args!(
        "Packed {}, {}, as {} ({} kB)",
        names.join(", "),
        plain(&credits.to_string(), output::PATH_LENGTH),
        output::path(path),
        packed.bytes.len().div_ceil(1000)
    ))?;
    if credits.author.is_empty() {
        output::line(
            "It names no author. To have it do so, write `authors = [\"Your Name\"]` under [package] in Cargo.toml.",
        )?;
    }
    if !packed.data.is_empty() {
        let mut named = packed.data.clone();
        if named.len() > MOST_NAMED {
            named.truncate(MOST_NAMED);
            named.push("and more".to_owned());
        }
        output::line(format_args!(
            "It holds {}: {}",
            counted(packed.data.len(), "data file", "data files"),
            plain(&named.join(", "), output::PATH_LENGTH)
        ))?;
    }
    Ok(())
}
