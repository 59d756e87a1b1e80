//! `grab-cli seat`, which is hidden. The SDK's `testing/installed.rs` starts it, and describes the messages.

use std::io::{self, Write as _};

use anyhow::Result;
use grab_game::{PlayerId, Seed, View};
use grab_host::args::RobotArgs;
use grab_host::{ProcessRobot, frame};
use grab_match::{Seated, Start};
use grab_play::{GameKind, Playable, with_game};
use serde::de::DeserializeOwned;

use crate::error::CliError;

/// Play one seat of a game that a robot crate's test holds
#[derive(clap::Args)]
pub(crate) struct Args {
    /// A robot's name or a library's path, with any parameters as `:name=value`
    robot: String,

    /// The version of the test's SDK
    #[arg(long)]
    sdk: String,

    #[arg(long)]
    game: GameKind,

    #[command(flatten)]
    loading: RobotArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    if args.sdk != env!("CARGO_PKG_VERSION") {
        return Err(CliError::OtherSdk(args.sdk.clone()).into());
    }
    with_game!(args.game, G => serve::<G>(args))
}

fn serve<G: Playable>(args: &Args) -> Result<()> {
    let (catalog, mut runner) = args.loading.scan()?;
    // The test's own robots have no limit either.
    runner.limits.move_time = None;
    let entrant = catalog.entrants(G::KIND, &[&args.robot])?.remove(0);
    let (seat, seed, fixed): (PlayerId, Seed, <G::View as View>::Fixed) = receive(args)?;
    let process = ProcessRobot::new(entrant.clone(), &runner);
    let mut robot = Seated::with_start(process, Start::new(seat, seed, None));
    loop {
        let view = G::View::assemble(&fixed, receive(args)?)?;
        entrant.check_edition(view.edition())?;
        let answer = match view.outcome() {
            Some(_) => robot.end::<G>(&view).map(|()| None),
            None => robot.choose::<G>(&view).map(Some),
        };
        robot.brain.trouble.check()?;
        let name = entrant.seat().label();
        let Some(chosen) = answer.map_err(|fault| CliError::RobotFault { name, fault })? else {
            return Ok(());
        };
        frame::write(&mut io::stdout(), &chosen)?;
        io::stdout().flush()?;
    }
}

fn receive<T: DeserializeOwned>(args: &Args) -> Result<T, CliError> {
    frame::read(&mut io::stdin(), frame::PROCESS_LIMIT)
        .map_err(|_| CliError::OtherSdk(args.sdk.clone()))
}
