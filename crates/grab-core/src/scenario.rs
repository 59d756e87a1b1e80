//! Positions made by hand.

use grab_game::{Control, Invalid, PlayerId};

use crate::position::Progress;
use crate::setup::SetupCountry;
use crate::{CountryId, GameView, Grab, GrabOptions, Rules, Setup};

/// Builds a position by hand, to test a robot on. Countries get their ids in the order in which they are added.
///
/// Capacities follow from the sizes as in any game. With the default rules, make the largest size 20, and each
/// country's capacity is its size.
///
/// ```
/// use grab_core::{BasicPolicy, CountryId, Move, Scenario};
///
/// let view = Scenario::new(2)
///     .country(20, 0, 15.0) // size, owner, armies
///     .country(10, 1, 2.0)
///     .country(10, 1, 9.0)
///     .borders([(0, 1), (1, 2)])
///     .view()?;
/// assert_eq!(BasicPolicy::default().plan(&view), Move::attack(CountryId(1), [CountryId(0)]));
/// # Ok::<(), grab_core::Invalid>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Scenario {
    seats: usize,
    rules: Rules,
    turn: u8,
    humans: Vec<u8>,
    countries: Vec<SetupCountry>,
    borders: Vec<(u16, u16)>,
}

impl Scenario {
    /// An empty map for this many robots, with the default rules and seat 0 on turn.
    pub fn new(seats: usize) -> Scenario {
        Scenario {
            seats,
            rules: Rules::default(),
            turn: 0,
            humans: vec![],
            countries: vec![],
            borders: vec![],
        }
    }

    /// Adds a land country that seat `owner` holds.
    pub fn country(mut self, size: u32, owner: u8, armies: f64) -> Scenario {
        self.countries.push(SetupCountry {
            size,
            owner: Some(PlayerId(owner)),
            armies,
            ..SetupCountry::default()
        });
        self
    }

    /// Adds a mountain.
    pub fn mountain(mut self, size: u32) -> Scenario {
        self.countries.push(SetupCountry {
            size,
            ..SetupCountry::default()
        });
        self
    }

    /// Makes each pair of countries neighbours of one another. Naming a pair again does no harm.
    pub fn borders(mut self, pairs: impl IntoIterator<Item = (u16, u16)>) -> Scenario {
        self.borders.extend(pairs);
        self
    }

    /// Sets the rules.
    pub fn rules(mut self, rules: Rules) -> Scenario {
        self.rules = rules;
        self
    }

    /// Puts a seat on turn.
    pub fn turn(mut self, seat: u8) -> Scenario {
        self.turn = seat;
        self
    }

    /// Makes a seat a human's.
    pub fn human(mut self, seat: u8) -> Scenario {
        self.humans.push(seat);
        self
    }

    /// The game from this position. Its land need not be connected, and a seat without land is out.
    ///
    /// # Errors
    /// Naming each country, seat or rule that is impossible.
    pub fn game(&self) -> Result<Grab, Invalid> {
        let missing_seats = self
            .humans
            .iter()
            .chain([&self.turn])
            .filter(|&&seat| usize::from(seat) >= self.seats);
        Invalid::unless_empty(
            missing_seats.map(|seat| format!("there is no seat {seat} among {} seats", self.seats)),
        )?;
        let control = |seat: PlayerId| {
            if self.humans.contains(&seat.0) {
                Control::Human
            } else {
                Control::Robot
            }
        };
        let progress = Progress {
            turn: self.turn,
            ..Progress::opening(PlayerId::all(self.seats).map(control))
        };
        let (_, setup) = self.setup()?;
        let mut position = setup.position(self.rules, self.seats, progress)?;
        position.pass_for_absent_seats();
        Ok(Grab::at(position))
    }

    /// The view of [`game`](Scenario::game).
    ///
    /// # Errors
    /// As for [`game`](Scenario::game).
    pub fn view(&self) -> Result<GameView, Invalid> {
        Ok(self.game()?.snapshot())
    }

    /// The options and set-up for [`Game::start`](crate::Game::start), which asks more than [`game`](Scenario::game)
    /// does: at least 10 countries, connected land, and some for each seat. The set-up has no shapes to draw.
    ///
    /// # Errors
    /// If a border names a country that was not added.
    pub fn setup(&self) -> Result<(GrabOptions, Setup), Invalid> {
        let mut countries = self.countries.clone();
        for (from, to) in self.borders.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            let missing = || {
                Invalid::new(format!(
                    "a border joins {from} and {to}, but there is no country {from}"
                ))
            };
            let neighbours = &mut countries
                .get_mut(usize::from(from))
                .ok_or_else(missing)?
                .neighbours;
            if let Err(place) = neighbours.binary_search(&CountryId(to)) {
                neighbours.insert(place, CountryId(to));
            }
        }
        let options = GrabOptions {
            countries: countries.len() as u32,
            mountains: 0,
            ..self.rules.into()
        };
        Ok((
            options,
            Setup {
                width: 0,
                height: 0,
                countries,
            },
        ))
    }
}
