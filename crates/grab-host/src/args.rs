//! The command-line arguments that `grab` and `grab-cli` share.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Arg, ArgMatches, Command};
use grab_game::{Game, Kind, Options, Rng, Seed};
use grab_play::{GameKind, Playable, with_game};

use crate::{Catalog, Error, Folders, Result, Runner, files, fresh_seed};

/// Where robots are looked for, and how long they may think.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Robots")]
pub struct RobotArgs {
    /// Another folder of robots, which wins over those of the same name elsewhere
    #[arg(long, value_name = "DIR")]
    pub robots_dir: Vec<PathBuf>,

    /// Processor time that a robot may take for a move; 0 lifts the limit, for debuggers
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    pub move_time: u32,
}

impl RobotArgs {
    /// A runner with this time limit.
    ///
    /// # Errors
    /// As [`Runner::new`] does.
    pub fn runner(&self) -> Result<Runner> {
        let mut runner = Runner::new()?;
        runner.limits.move_time =
            (self.move_time > 0).then(|| Duration::from_millis(self.move_time.into()));
        Ok(runner)
    }

    /// The folders to look in.
    ///
    /// # Errors
    /// If a given folder does not exist.
    pub fn folders(&self) -> Result<Folders> {
        Folders::standard(&self.robots_dir)
    }

    /// Scans the folders.
    ///
    /// # Errors
    /// As [`runner`](Self::runner) and [`folders`](Self::folders) do.
    pub fn scan(&self) -> Result<(Catalog, Runner)> {
        let runner = self.runner()?;
        Ok((Catalog::scan(&self.folders()?, &runner), runner))
    }
}

/// Which game is played, with which seed and options.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Game")]
pub struct GameArgs {
    /// grab (the default), dots or archipelago
    #[arg(long, value_name = "GAME")]
    pub game: Option<GameKind>,

    /// The same seed gives the same game; a random one is drawn if none is given
    #[arg(long, value_name = "N")]
    pub seed: Option<Seed>,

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
        self.options.is_some() || self.random_options || !self.flags.0.is_empty()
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
    /// If the file or a flag is bad or is for another game, or the options do not suit the seats.
    pub fn options<G: Playable>(&self, seats: usize, seed: Seed) -> Result<G::Options> {
        let mut options = match &self.options {
            Some(path) => files::read_options(path)?,
            None => G::Options::default(),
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

/// The game options that were given as flags, by name and as typed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OptionFlags(pub Vec<(String, String)>);

impl OptionFlags {
    /// Sets these options.
    ///
    /// # Errors
    /// If a value is bad, or a flag is for another game.
    pub fn apply<G: Playable>(&self, options: &mut G::Options) -> Result<()> {
        for (name, _) in &self.0 {
            if G::Options::field(name).is_err()
                && let Some(uses) = flags().get(name.as_str())
            {
                let game = uses[0].game;
                return Err(Error::new(format!(
                    "--{} is an option of {}; add `--game {game}`, or leave it out",
                    name.replace('_', "-"),
                    game.title()
                )));
            }
        }
        Ok(options.apply(&self.0)?)
    }
}

/// What a flag means in one game.
struct Flag {
    game: GameKind,
    order: usize,
    help: String,
    is_switch: bool,
}

fn flags() -> BTreeMap<&'static str, Vec<Flag>> {
    fn add<G: Playable>(flags: &mut BTreeMap<&'static str, Vec<Flag>>) {
        let defaults = G::Options::default();
        for field in G::Options::FIELDS {
            let allowed = field.kind.describe();
            let default = field.show(&defaults);
            let flag = Flag {
                game: G::KIND,
                order: flags.len(),
                help: format!("{} [{allowed}; default: {default}]", field.help),
                is_switch: field.kind == Kind::Switch,
            };
            flags.entry(field.name).or_default().push(flag);
        }
    }
    let mut flags = BTreeMap::new();
    for game in GameKind::ALL {
        with_game!(game, G => add::<G>(&mut flags));
    }
    flags
}

impl clap::Args for OptionFlags {
    fn augment_args(command: Command) -> Command {
        let mut flags = Vec::from_iter(flags());
        flags.sort_by_key(|(_, uses)| uses[0].order);
        command.args(flags.into_iter().map(|(name, uses)| {
            let others = uses[1..]
                .iter()
                .map(|flag| format!("\nIn {}: {}", flag.game.title(), flag.help));
            let flag = Arg::new(name)
                .long(name.replace('_', "-"))
                .value_name("VALUE")
                .allow_negative_numbers(true)
                .help(uses[0].help.clone() + &others.collect::<String>())
                .help_heading(format!("Options of {}", uses[0].game.title()))
                .hide_short_help(true);
            if uses[0].is_switch {
                flag.num_args(0..=1).default_missing_value("true")
            } else {
                flag
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for OptionFlags {
    fn from_arg_matches(matches: &ArgMatches) -> std::result::Result<Self, clap::Error> {
        let given = |name: &str| Some((name.to_owned(), matches.get_one::<String>(name)?.clone()));
        Ok(Self(flags().into_keys().filter_map(given).collect()))
    }

    fn update_from_arg_matches(
        &mut self,
        matches: &ArgMatches,
    ) -> std::result::Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}
