//! `grab-cli show`

use std::path::PathBuf;

use anyhow::Result;
use futures_lite::future::block_on;
use grab_host::files::{FileKind, Outputs, RecordFile};
use grab_match::Match;
use grab_play::games::dots::sgf;
use grab_play::progression::Progression;
use grab_play::svg::{Drawn, Ids};
use grab_play::timeline::Timeline;
use grab_play::{Playable, with_game};

use crate::error::CliError;
use crate::{output, rounds};

/// Replay a record, check every move, and print the outcome, its course or any position
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grab-cli show game.ron --svg end.svg
  grab-cli show game.ron --timeline
  grab-cli show game.ron --round 20 --svg round-20.svg
  grab-cli show game.sgf --json
  grab-cli show game.sgf --save imported.ron")]
pub(crate) struct Args {
    /// A record, or a game of Dots in SGF
    file: PathBuf,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Print each seat's figures after each round, and the turning points
    #[arg(long)]
    timeline: bool,

    /// Show, draw or save the game as it stood after round N; 0 is the start
    #[arg(long, value_name = "N", conflicts_with = "timeline")]
    round: Option<usize>,

    /// Draw the last position, or that of --round with the ids that moves use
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
    let mut earlier = None;
    let mut ids = Ids::Hidden;
    if let Some(round) = args.round {
        earlier = Some(print_round(args, &game, round)?);
        ids = Ids::Shown;
    } else if args.timeline {
        print_timeline(&game, args.json)?;
    } else {
        output::summary_with(&game.summary(), &sgf::details(game.record()), args.json)?;
    }
    let shown = earlier.as_ref().unwrap_or(&game);
    if let Some(file) = picture_file {
        file.write(G::svg(shown, ids)?.as_bytes())?;
    }
    if let Some(file) = game_file {
        file.write_game(shown.record())?;
    }
    Ok(game)
}

/// Prints the position after a round, and returns the game as far as that.
fn print_round<G: Playable>(args: &Args, game: &Match<G>, round: usize) -> Result<Match<G>> {
    let timeline = block_on(Timeline::new(game.record().clone()))?;
    let ends = Vec::from_iter(timeline.round_ends());
    let last = ends.len() - 1;
    let Some(&end) = ends.get(round) else {
        let path = args.file.clone();
        return Err(CliError::NoSuchRound { path, round, last }.into());
    };
    let earlier = Match::resume(game.record().truncated(end))?;
    if args.json {
        output::json(&rounds::Position::of(&earlier, round))?;
    } else {
        output::line(rounds::position_text(&earlier, round, last))?;
    }
    Ok(earlier)
}

fn print_timeline<G: Playable>(game: &Match<G>, as_json: bool) -> Result<()> {
    let timeline = block_on(Timeline::new(game.record().clone()))?;
    let progression = Progression::of(&timeline);
    let summary = game.summary();
    if as_json {
        let mut fields = rounds::timeline_json(&progression, &summary.seats);
        if let serde_json::Value::Object(outcome) = serde_json::to_value(&summary)? {
            fields.extend(outcome);
        }
        return output::json(&fields);
    }
    output::line(rounds::timeline_text(&progression, &summary.seats) + "\n")?;
    output::summary(&summary, false)
}
