//! `grab-cli show`

use std::path::PathBuf;

use anyhow::Result;

use grab_host::files::{FileKind, Outputs, RecordFile};
use grab_match::Match;
use grab_play::games::dots::sgf;
use grab_play::svg::Drawn;
use grab_play::{Playable, with_game};

use crate::error::CliError;
use crate::output;

/// Replay a record, check every move, and print the outcome
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grab-cli show game.ron --svg end.svg
  grab-cli show game.sgf --json
  grab-cli show game.sgf --save imported.ron")]
pub(crate) struct Args {
    /// A record, or a game of Dots in SGF
    file: PathBuf,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Draw the last position
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,

    /// Write the game again: as a record, or for Dots as SGF if the name ends in .sgf
    #[arg(long, value_name = "OUT")]
    save: Option<PathBuf>,

    /// Replace a file even if it is of another kind or write-protected
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    if grab_host::files::sgf::is_sgf(&args.file) {
        return run_sgf(args);
    }
    let file = RecordFile::open(&args.file)?;
    with_game!(file.game(), G => show_record::<G>(args, &file))
}

fn show_record<G: Playable + Drawn>(args: &Args, file: &RecordFile) -> Result<()> {
    let game = show::<G>(args, || Ok(file.resume()?))?;
    if let Some(remark) = sgf::score_remark(game.record()) {
        output::progress(format_args!("note: {remark}"));
    }
    Ok(())
}

/// Shows an SGF game as far as it can be played, and then fails if a move was refused.
fn run_sgf(args: &Args) -> Result<()> {
    let imported = grab_host::files::sgf::open(&args.file)?;
    if let Some(refused) = &imported.refused
        && args.save.is_some()
    {
        return Err(CliError::PartialCopy {
            path: args.file.clone(),
            refused: refused.clone(),
        }
        .into());
    }
    show(args, || Ok(Match::resume(imported.record.clone())?))?;
    if let Some(remark) = imported.remark() {
        output::progress(format_args!("note: {remark}"));
    }
    match imported.refusal() {
        Some(refusal) => Err(CliError::PartialReplay {
            path: args.file.clone(),
            refusal,
        }
        .into()),
        None => Ok(()),
    }
}

fn show<G: Playable + Drawn>(
    args: &Args,
    replay: impl FnOnce() -> Result<Match<G>>,
) -> Result<Match<G>> {
    let mut outputs = Outputs::new([&args.file], args.force);
    let picture_file = match &args.svg {
        Some(path) => Some(outputs.add(path, FileKind::Svg)?),
        None => None,
    };
    let game_file = match &args.save {
        Some(path) => Some(outputs.add_game(path, G::KIND)?),
        None => None,
    };

    let game = replay()?;
    output::summary_with(&game.summary(), &sgf::details(game.record()), args.json)?;
    if let Some(file) = picture_file {
        file.write(G::svg(&game)?.as_bytes())?;
    }
    if let Some(file) = game_file {
        file.write_game(game.record())?;
    }
    Ok(game)
}
