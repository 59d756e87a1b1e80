//! A flag for each option of each game.

use std::collections::BTreeMap;

use clap::{Arg, ArgMatches, Command};
use grab_game::{Kind, Options};
use grab_play::{GameKind, Playable, with_game};

use super::error::FlagError;
use crate::Result;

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
                let flag = name.replace('_', "-");
                let game = uses[0].game;
                return Err(FlagError::OfAnotherGame { flag, game }.into());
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

/// Each flag by its name, with its meaning in each game that has it.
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

/// The argument for a flag. It is listed under the first game that has it.
fn argument(name: &'static str, uses: &[Flag]) -> Arg {
    let first = &uses[0];
    let mut help = first.help.clone();
    for other in &uses[1..] {
        help += &format!("\nIn {}: {}", other.game.title(), other.help);
    }
    let argument = Arg::new(name)
        .long(name.replace('_', "-"))
        .value_name("VALUE")
        .allow_negative_numbers(true)
        .help(help)
        .help_heading(format!("Options of {}", first.game.title()))
        .hide_short_help(true);
    if first.is_switch {
        argument.num_args(0..=1).default_missing_value("true")
    } else {
        argument
    }
}

impl clap::Args for OptionFlags {
    fn augment_args(command: Command) -> Command {
        let mut flags = Vec::from_iter(flags());
        flags.sort_by_key(|(_, uses)| uses[0].order);
        command.args(flags.iter().map(|(name, uses)| argument(name, uses)))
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
