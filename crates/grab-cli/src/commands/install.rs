//! `grab-cli install`

use std::path::PathBuf;

use anyhow::Result;
use grab_host::Manifest;
use grab_host::args::{MemoryArgs, TrustArgs};
use grab_host::install::{Installed, RobotsFolder};

use super::uninstall::what_was_kept;
use crate::{build_robot, output};

/// Build a robot, optimised, if need be, and put it in your robots folder
#[derive(clap::Args)]
#[command(after_help = "\
A new build from the same source replaces the old one. Any other robot is replaced or hidden only with --force.

Examples:
  grab-cli install turtle
  grab-cli install turtle --as old && grab-cli compare turtle old")]
pub(crate) struct Args {
    /// A crate's folder, a library, a packed robot, or the folder of a robot in another language; PATH#NAME picks one
    /// robot of several
    path: PathBuf,

    /// Keep this build under another name, to measure later ones against
    #[arg(long = "as", value_name = "NAME")]
    alias: Option<String>,

    /// Replace or hide another robot of the same name
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    memory: MemoryArgs,

    #[command(flatten)]
    trust: TrustArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let alias = args.alias.as_deref();
    // A bad name is found before the build, which takes a while.
    if let Some(alias) = alias {
        Manifest::check_name(alias)?;
    }
    let mut runner = args.trust.runner()?;
    args.memory.apply(&mut runner.limits);
    let package = build_robot::package(&args.path, &runner)?;
    let installed = RobotsFolder::open(&runner)?.install(&package, alias, args.force)?;
    output::line(describe(&installed))
}

/// What was installed, and what had to make way for it, in sentences.
pub(super) fn describe(installed: &Installed) -> String {
    let mut lines = vec![format!(
        "Installed {} as {}",
        installed.names.join(", "),
        output::path(&installed.path)
    )];
    for old in &installed.replaced {
        if old.is_earlier_build {
            lines.push("It replaces the earlier build.".to_owned());
        } else {
            lines.push(format!(
                "It replaces {}, which was in {}.",
                old.names.join(", "),
                output::path(&old.path)
            ));
        }
        lines.extend(what_was_kept(old));
    }
    for name in &installed.hidden {
        lines.push(format!(
            "It hides the {name} that comes with Grab, until you uninstall it."
        ));
    }
    lines.join("\n")
}
