//! The arguments that set up a game.

use std::path::PathBuf;

use grab_game::{Game, Options, Preset, Rng, Seed};
use grab_play::{GameKind, Playable, with_game};

use super::flags::OptionFlags;
use crate::{Result, files, fresh_seed};

/// Which game is played, with which seed and options.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Game")]
pub struct GameArgs {
    /// The game, if one was named
    #[arg(long, value_name = "GAME", help = game_help())]
    pub game: Option<GameKind>,

    /// The same seed gives the same game; a random one is drawn if none is given
    #[arg(long, value_name = "N")]
    pub seed: Option<Seed>,

    /// The preset that the options start from, if one was named
    #[arg(long, value_name = "NAME", conflicts_with_all = ["options", "random_options"], help = preset_help())]
    pub preset: Option<String>,

    /// Read options from a file such as `(countries: 60)`; flags win over it
    #[arg(long, value_name = "FILE")]
    pub options: Option<PathBuf>,

    /// Draw the options from the seed; flags win over the draw
    #[arg(long, conflicts_with = "options")]
    pub random_options: bool,

    /// A flag for each option of each game.
    #[command(flatten)]
    pub flags: OptionFlags,
}

impl GameArgs {
    /// The game.
    pub fn kind(&self) -> GameKind {
        self.game.unwrap_or_default()
    }

    /// Whether none of these arguments was given.
    pub fn is_empty(&self) -> bool {
        self.game.is_none() && self.seed.is_none() && !self.sets_options()
    }

    /// Whether any option was chosen.
    pub fn sets_options(&self) -> bool {
        self.preset.is_some()
            || self.options.is_some()
            || self.random_options
            || !self.flags.0.is_empty()
    }

    /// The seed given, or a fresh one.
    ///
    /// # Errors
    /// As [`fresh_seed`] does.
    pub fn seed<G: Game>(&self) -> Result<Seed> {
        self.seed.map_or_else(fresh_seed::<G>, Ok)
    }

    /// The options for a game with this seed and this many seats.
    ///
    /// # Errors
    /// If the preset, the file or a flag is bad or is for another game, or the options do not suit the seats.
    pub fn options<G: Playable>(&self, seats: usize, seed: Seed) -> Result<G::Options> {
        let mut options = match (&self.options, &self.preset) {
            (Some(path), _) => files::read_options(path)?,
            (None, Some(name)) => G::Options::preset(name)?.options,
            (None, None) => G::Options::default(),
        };
        if self.random_options && G::SEATS.contains(&seats) {
            options.randomize(seats, &mut Rng::new(seed.derive(RANDOM_OPTIONS)));
        }
        self.flags.apply::<G>(&mut options)?;
        if G::SEATS.contains(&seats) {
            options.validate(seats)?;
        }
        Ok(options)
    }
}

/// The label of the seed that random options are drawn from. Games and robots use labels near the ends of the range.
const RANDOM_OPTIONS: u64 = 1 << 32;

/// The help of `--game`: every game's name.
fn game_help() -> String {
    let names = GameKind::ALL.map(|game| {
        if game == GameKind::default() {
            format!("{game} (the default)")
        } else {
            game.to_string()
        }
    });
    let [others @ .., last] = names;
    format!("{} or {last}", others.join(", "))
}

/// The help of `--preset`: every game's presets.
fn preset_help() -> String {
    let mut help = "Start from a preset's options; flags win over it".to_owned();
    for game in GameKind::ALL {
        let names = with_game!(game, G => preset_names::<G>());
        help += &format!("\n{}: {}", game.title(), names.join(", "));
    }
    help
}

/// A game's presets, spelt so that a shell needs no quotes.
fn preset_names<G: Game>() -> Vec<String> {
    let spelling = |preset: Preset<_>| preset.name.to_lowercase().replace(' ', "-");
    G::Options::presets().into_iter().map(spelling).collect()
}
