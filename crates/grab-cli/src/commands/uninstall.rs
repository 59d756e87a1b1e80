//! `grab-cli uninstall`

use anyhow::Result;
use grab_host::args::TrustArgs;
use grab_host::install::{Removed, RobotsFolder};
use grab_play::GameKind;

use crate::output;

/// Take a robot out of your robots folder
#[derive(clap::Args)]
#[command(after_help = "\
Only unchanged copies that `install` made are deleted. Any other file is moved aside, and the command says where.

Examples:
  grab-cli uninstall turtle")]
pub(crate) struct Args {
    /// The robot's name. The other robots of its library go with it
    name: String,

    /// Its game, if several games have a robot of this name
    #[arg(long)]
    game: Option<GameKind>,

    /// Take it out even if `install` did not put it there
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    trust: TrustArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let removed =
        RobotsFolder::open(&args.trust.runner()?)?.uninstall(&args.name, args.game, args.force)?;
    output::line(format_args!(
        "Uninstalled {} from {}",
        removed.names.join(", "),
        output::path(&removed.path)
    ))?;
    what_was_kept(&removed).map_or(Ok(()), output::line)
}

pub(super) fn what_was_kept(removed: &Removed) -> Option<String> {
    let folder = output::path(removed.kept_in.as_ref()?);
    Some(format!(
        "Files that may have no other copy were moved to {folder}"
    ))
}
