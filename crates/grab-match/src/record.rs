//! The record: a saved game and its replay in one.

use std::collections::BTreeMap;

use grab_game::text::{fold, plain};
use grab_game::{Control, Game, Invalid, Options, PlayerId, Seed};
use serde::{Deserialize, Serialize};

use crate::{FaultKind, notation};

/// The newest version of the record format. A record has the oldest that can hold it: see [`Game::record_version`].
pub const RECORD_VERSION: u32 = 2;

/// Who sits in a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Seat {
    /// The person's or the robot's name. It is plain text once the seat is in a [`Match`](crate::Match).
    pub name: String,
    /// Whether it is a person or a robot.
    pub control: Control,
    /// The robot's parameters that were set.
    #[serde(default)]
    pub parameters: BTreeMap<String, String>,
    /// The seat's colour, if one was chosen.
    #[serde(default)]
    pub colour: Option<[u8; 3]>,
}

impl Seat {
    /// The most characters that a name has.
    pub const NAME_LENGTH: usize = 60;

    /// A person's seat.
    pub fn human(name: &str) -> Self {
        Self::new(name, Control::Human)
    }

    /// A robot's seat.
    pub fn robot(name: &str) -> Self {
        Self::new(name, Control::Robot)
    }

    fn new(name: &str, control: Control) -> Self {
        Self {
            name: plain(name, Self::NAME_LENGTH),
            control,
            parameters: BTreeMap::new(),
            colour: None,
        }
    }

    /// The name with any parameters, as a command line gives them: `Champion:depth=3`.
    pub fn label(&self) -> String {
        let mut label = self.name.clone();
        for (name, value) in &self.parameters {
            label += &format!(":{name}={value}");
        }
        plain(&label, 200)
    }

    pub(crate) fn made_plain(&self) -> Self {
        Self {
            name: plain(&self.name, Self::NAME_LENGTH),
            ..self.clone()
        }
    }
}

/// Something that happened in a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event<M> {
    /// The seat on turn moved.
    Move(M),
    /// The robot on turn had a fault, and the game's fallback move was played for it.
    Fault(FaultKind),
    /// A seat gave up, on turn or not.
    Resign(PlayerId),
    /// Someone else took over a seat.
    HandOver(PlayerId, Box<Seat>),
}

/// A whole game. Grab puts no dates, paths or robot output in it, so the same game is always the same bytes.
///
/// It is plain data: [`Match::resume`](crate::Match::resume) checks it by playing it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Record<G: Game> {
    version: u32,
    game: String,
    /// The options.
    #[serde(default)]
    pub options: G::Options,
    /// The seed.
    pub seed: Seed,
    /// Who sat where at the start.
    pub seats: Vec<Seat>,
    /// The starting position.
    pub setup: G::Setup,
    /// All that happened, in order.
    #[serde(default)]
    pub events: Vec<Event<G::Move>>,
}

impl<G: Game> Record<G> {
    /// The record of a game in which nothing has happened yet.
    pub fn new(options: G::Options, seats: Vec<Seat>, seed: Seed, setup: G::Setup) -> Self {
        Self {
            version: version_for::<G>(&options, &setup),
            game: G::NAME.to_owned(),
            options,
            seed,
            seats,
            setup,
            events: Vec::new(),
        }
    }

    /// The same game, cut off after its first `events` events.
    #[must_use]
    pub fn truncated(&self, events: usize) -> Self {
        let events = self.events[..events.min(self.events.len())].to_vec();
        Self {
            events,
            ..Self::new(
                self.options.clone(),
                self.seats.clone(),
                self.seed,
                self.setup.clone(),
            )
        }
    }

    /// The record as RON, with a line for each event.
    pub fn to_ron(&self) -> String {
        let Self {
            version: _,
            game,
            options,
            seed,
            seats,
            setup,
            events,
        } = self;
        let mut version = version_for::<G>(options, setup);
        // The set-up's lists lie one level deeper than the others, and those that version 2 added one more.
        let setup_depth = if version == 1 { 2 } else { 3 };
        for event in events {
            if let Event::Move(chosen) = event {
                version = version.max(G::move_version(chosen));
            }
        }
        let fields = [
            ("version", notation::write(&version, 0)),
            ("game", notation::write(game, 0)),
            ("options", notation::write(options, 1)),
            ("seed", notation::write(seed, 0)),
            ("seats", notation::write(seats, 1)),
            ("setup", notation::write(setup, setup_depth)),
            ("events", notation::write(events, 1)),
        ];
        let fields = fields.map(|(name, value)| {
            format!("  {name}: {},\n", value.trim_end().replace('\n', "\n  "))
        });
        format!("(\n{})\n", fields.concat())
    }

    /// Reads a record.
    ///
    /// # Errors
    /// If the text is not a record of this game, or is from a newer version. The error names the line.
    pub fn from_ron(text: &str) -> Result<Self, Invalid> {
        let game = game_of_record(text)?;
        if game != G::NAME {
            return Err(Invalid::new(format!(
                "this is a record of {game}, not of {}",
                G::NAME
            )));
        }
        let record: Self = notation::read(&notation::with_standard_options::<G::Options>(text)?)?;
        Ok(Self { game, ..record })
    }
}

/// The oldest version of the format that can hold a game. Version 1 knows only the first edition of each game's rules.
fn version_for<G: Game>(options: &G::Options, setup: &G::Setup) -> u32 {
    let for_options = if options.edition() == 1 { 1 } else { 2 };
    G::record_version(setup).max(for_options)
}

/// The name of the game that a record holds, without reading the rest.
///
/// # Errors
/// If the text is no record, or is from a newer version.
pub fn game_of_record(text: &str) -> Result<String, Invalid> {
    if text.trim().is_empty() {
        return Err(Invalid::new("it is empty"));
    }
    let field = |name| {
        notation::top_field(text, name).ok_or_else(|| {
            Invalid::new(format!(
                "it is not a game record, or its `{name}` field is missing"
            ))
        })
    };
    let version = field("version")?;
    notation::check_version("record version", Some(version), RECORD_VERSION)?;
    match version.parse::<u32>() {
        Ok(1..) => Ok(plain(&fold(field("game")?), 40)),
        _ => Err(Invalid::new("its `version` is not a whole number from 1")),
    }
}
