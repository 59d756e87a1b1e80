//! The command line.

use std::path::PathBuf;

use grab_host::args::{GameArgs, RobotArgs};

const EXAMPLES: &str = "\
Examples:
  grab                                          open the home screen
  grab --continue                               go straight on with the last game, or start one
  grab --countries 60 --robots basic,champion   play against two robots on a small map
  grab --game dots --robots master              play Dots
  grab --spectate --robots basic,tactician      watch robots play each other
  grab game.ron                                 go on with a saved game, or watch a finished one

Settings, saves and your own robots are kept in one folder, which GRAB_HOME can move.";

/// Play Grab, Dots and Archipelago against robots and friends.
#[derive(Clone, Debug, clap::Parser)]
#[command(name = "grab", version = grab_host::version(), after_help = EXAMPLES)]
pub(super) struct Args {
    /// A saved game to go on with or to watch
    #[arg(value_name = "RECORD")]
    pub record: Option<PathBuf>,

    /// Your opponents, by name or by the path of a library; `champion:depth=3` sets a parameter
    #[arg(
        long,
        value_name = "A,B,..",
        value_delimiter = ',',
        conflicts_with = "record"
    )]
    pub robots: Vec<String>,

    /// Skip the home screen, and go on with the last game
    #[arg(long = "continue")]
    pub skips_home: bool,

    /// Take no seat, and watch the robots
    #[arg(long, conflicts_with = "record")]
    pub spectate: bool,

    #[command(flatten)]
    pub game: GameArgs,

    #[command(flatten)]
    pub folders: RobotArgs,
}

impl Args {
    /// Whether they name no game, so that the client opens on the home screen.
    pub(super) fn want_home(&self) -> bool {
        !self.skips_home && self.record.is_none() && !self.ask_for_a_game()
    }

    /// Whether they ask for a new game rather than the last one.
    pub(super) fn ask_for_a_game(&self) -> bool {
        !self.game.is_empty() || !self.robots.is_empty() || self.spectate
    }
}
