//! `grab-cli show`

use std::path::PathBuf;

use grab_host::files::{self, RecordFile};
use grab_host::{Error, Match, Result, sgf, with_game};

use crate::output;
use crate::svg::Drawn;

/// Replay a record, check every move, and print the outcome
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  grab-cli show game.ron --svg end.svg\n  grab-cli show game.sgf --json"
)]
pub(crate) struct Args {
    /// A record, or a game of Dots in SGF
    file: PathBuf,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Draw the last position
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    if sgf::is_sgf(&args.file) {
        return run_sgf(args);
    }
    let file = RecordFile::open(&args.file)?;
    with_game!(file.game(), G => show(&file.resume::<G>()?, args))
}

/// Shows an SGF game as far as it can be played, and then fails if a move was refused.
fn run_sgf(args: &Args) -> Result<()> {
    let imported = sgf::open(&args.file)?;
    let (remark, refusal) = (imported.remark(), imported.refusal());
    show(&Match::resume(imported.record)?, args)?;
    if let Some(remark) = remark {
        output::progress(format_args!("note: {remark}"));
    }
    refusal.map_or(Ok(()), |refusal| {
        Err(Error::file("finish replaying", &args.file, refusal))
    })
}

fn show<G: Drawn>(game: &Match<G>, args: &Args) -> Result<()> {
    output::summary(&game.summary(), args.json)?;
    args.svg
        .as_deref()
        .map_or(Ok(()), |path| files::write(path, G::svg(game)?.as_bytes()))
}
