//! `grab-cli show`

use std::path::PathBuf;

use grab_host::files::RecordFile;
use grab_host::{Result, with_game};

use crate::output;

/// Replay a record, check every move, and print the outcome
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  grab-cli show game.ron --svg end.svg\n  grab-cli show game.sgf --json")]
pub(crate) struct Args {
    /// A record, or a game of Dots in SGF
    file: PathBuf,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let file = RecordFile::open(&args.file)?;
    with_game!(file.game(), G => output::summary(&file.resume::<G>()?.summary(), args.json))
}
