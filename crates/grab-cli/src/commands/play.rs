//! `grab-cli play`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use grab_game::{Options, PlayerId, View};
use grab_host::args::{GameArgs, RobotArgs};
use grab_host::files::{Outputs, notes};
use grab_host::{Entrant, rejoin_paths};
use grab_match::Match;
use grab_play::{Playable, with_game};

use crate::output::{self, INCIDENTS_SHOWN};

/// Play one game between robots
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grab-cli play --robots basic,basic,simple --seed 7 --save game.ron
  grab-cli play --robots turtle/target/release/libturtle.so,basic --countries 60
  grab-cli play --game dots --rules classic --robots master,scholar --save game.sgf")]
pub(crate) struct Args {
    /// A robot for each seat: a name or a file's path, with any parameters as `:name=value`
    #[arg(long, required = true, value_delimiter = ',', value_name = "A,B,..")]
    robots: Vec<String>,

    /// Write the record, which `grab FILE` and `grab-cli show FILE` open; for Dots, NAME.sgf writes SGF
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Write each move's notes, marks, prints and time beside the record, as NAME.notes.jsonl
    #[arg(long, requires = "save")]
    notes: bool,

    /// Replace a file even if it is of another kind or write-protected
    #[arg(long, requires = "save")]
    force: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    setup: GameArgs,

    #[command(flatten)]
    loading: RobotArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    with_game!(args.setup.kind(), G => play::<G>(args))
}

fn play<G: Playable>(args: &Args) -> Result<()> {
    let typed = rejoin_paths(&args.robots);
    let seats = typed.len();
    let seed = args.setup.seed::<G>()?;
    let options = args.setup.options::<G>(seats, seed)?;
    let (catalog, runner) = args.loading.scan()?;
    let robots = catalog.entrants(G::KIND, &typed)?;
    for robot in &robots {
        robot.check_edition(options.edition())?;
    }
    let game = Match::<G>::new(options, robots.iter().map(Entrant::seat).collect(), seed)?;

    let mut game_file = None;
    let mut notes_file = None;
    if let Some(path) = &args.save {
        let robot_files = robots.iter().flat_map(|robot| robot.robot().input_files());
        let mut outputs = Outputs::new(robot_files.chain(args.setup.options.clone()), args.force);
        game_file = Some(outputs.add_game(path, G::KIND)?);
        if args.notes {
            notes_file = Some(output::add_notes(&mut outputs, path)?);
        }
    }
    if args.setup.seed.is_none() {
        output::progress(format_args!("Playing with --seed {seed}"));
    }

    let mut table =
        grab_host::set_table(game, robots.into_iter().map(Some).collect(), &runner, || {});
    for seat in PlayerId::all(seats) {
        table.watch(seat, args.notes);
    }
    let mut notes = String::new();
    let mut incidents = 0;
    while table.robot_on_turn() {
        let step = table.step(Duration::from_secs(1));
        let Some(played) = step.map_err(anyhow::Error::from_boxed)? else {
            continue;
        };
        if let Some(incident) = &played.incident {
            incidents += 1;
            if incidents <= INCIDENTS_SHOWN || incident.fault.kind().is_strike() {
                output::progress(incident);
            }
        }
        if args.notes {
            let number = table.game().moves();
            let round = played.before.round();
            let fault = played.incident.as_ref().map(|incident| &incident.fault);
            notes += &notes::line(number, round, played.seat, &played.thoughts, fault);
        }
    }
    let (game, late_incidents) = table.finish();
    for incident in late_incidents {
        output::progress(incident);
    }

    output::summary(&game.summary(), args.json)?;
    if let Some(file) = game_file {
        let old_notes = output::notes_of(file.path()).filter(|_| !args.notes);
        file.write_game(game.record())?;
        if let Some(old_notes) = old_notes {
            output::remove_notes(&old_notes)?;
        }
    }
    if let Some(file) = notes_file {
        file.write(notes.as_bytes())?;
    }
    Ok(())
}
