//! A game with its record, which `grab_games.Game` wraps.

use std::collections::BTreeMap;
use std::sync::Arc;

use grab_game::{Options, PlayerId, Seed, View as _};
use grab_match::{Event, Match, Record, Seat, game_of_record, notation};
use grab_play::svg::Ids;
use grab_play::with_game;
use pyo3::prelude::*;

use crate::error::{Error, Result};
use crate::history::History;
use crate::json;
use crate::moves::Move;
use crate::options::TypedOptions;
use crate::position::Position;
use crate::seed::PySeed;
use crate::view::{View, Viewed, seat_of};

/// A match that is quick to copy: copies share its record, which is only brought up to date when it is asked for.
struct SharedMatch<G: Viewed> {
    /// The match as it was made or loaded.
    start: Arc<Match<G>>,
    since: History<Event<G::Move>>,
    game: G,
}

impl<G: Viewed> SharedMatch<G> {
    fn apply(&mut self, event: Event<G::Move>) -> Result<()> {
        if self.game.view().turn().is_none() {
            return Err(Error::GameOver);
        }
        event.apply_to(&mut self.game).map_err(Error::illegal)?;
        self.since.push(event);
        Ok(())
    }

    fn whole_match(&self) -> Result<Match<G>> {
        let mut whole = Match::clone(&self.start);
        for event in self.since.items() {
            whole.apply(event.clone()).map_err(Error::illegal)?;
        }
        Ok(whole)
    }
}

trait AnyMatch: Send + Sync {
    fn copy(&self) -> NativeGame;
    fn view<'py>(&self, py: Python<'py>) -> Result<Bound<'py, View>>;
    fn play(&mut self, chosen: &Bound<'_, PyAny>) -> Result<()>;
    fn resign(&mut self, seat: i64) -> Result<()>;
    fn seats(&self) -> &[Seat];
    fn seed(&self) -> Seed;
    fn robot_seed(&self, seat: PlayerId) -> Seed;
    fn options_json(&self) -> String;
    fn record(&self) -> Result<String>;
    fn svg(&self, ids: Ids) -> Result<String>;
}

impl<G: Viewed> AnyMatch for SharedMatch<G> {
    fn copy(&self) -> NativeGame {
        NativeGame(Box::new(Self {
            start: Arc::clone(&self.start),
            since: self.since.clone(),
            game: self.game.clone(),
        }))
    }

    fn view<'py>(&self, py: Python<'py>) -> Result<Bound<'py, View>> {
        View::of(py, Position::<G>::new(self.game.view().clone()), None)
    }

    fn play(&mut self, chosen: &Bound<'_, PyAny>) -> Result<()> {
        self.apply(Event::Move(Move::read::<G>(chosen)?))
    }

    fn resign(&mut self, seat: i64) -> Result<()> {
        self.apply(Event::Resign(seat_of(seat, self.seats().len())?))
    }

    fn seats(&self) -> &[Seat] {
        self.start.seats()
    }

    fn seed(&self) -> Seed {
        self.start.record().seed
    }

    fn robot_seed(&self, seat: PlayerId) -> Seed {
        self.start.robot_seed(seat)
    }

    fn options_json(&self) -> String {
        let options = &self.start.record().options;
        let mut values = serde_json::Map::new();
        for field in G::Options::FIELDS {
            // Numbers and switches are shown as JSON writes them, and a choice by its bare name.
            let shown = field.show(options);
            let value = shown.parse().unwrap_or_else(|_| shown.into());
            values.insert(field.name.to_owned(), value);
        }
        json::text(&values)
    }

    fn record(&self) -> Result<String> {
        Ok(self.whole_match()?.record().to_ron())
    }

    fn svg(&self, ids: Ids) -> Result<String> {
        Ok(G::svg(&self.whole_match()?, ids)?)
    }
}

/// The seats of a new game.
#[derive(FromPyObject)]
enum Seats {
    Count(usize),
    /// Each seat's name and parameters.
    Named(Vec<(String, BTreeMap<String, String>)>),
}

impl Seats {
    fn list<G: Viewed>(self, options: &G::Options) -> Result<Vec<Seat>> {
        match self {
            Self::Count(count) => {
                // A count that no game has is refused before that many seats are made.
                options.validate(count)?;
                Ok(vec![Seat::robot(PYTHON_SEAT); count])
            }
            Self::Named(named) => {
                let seat = |(name, parameters): (String, _)| {
                    let mut seat = Seat::robot(&name);
                    seat.parameters = parameters;
                    seat
                };
                Ok(named.into_iter().map(seat).collect())
            }
        }
    }
}

/// What a record calls a seat that Python plays, unless it is given a name.
pub(crate) const PYTHON_SEAT: &str = "Python";

/// A game with its record.
#[pyclass(module = "grab_games._native")]
pub(crate) struct NativeGame(Box<dyn AnyMatch>);

impl NativeGame {
    pub(crate) fn of<G: Viewed>(start: Match<G>) -> Self {
        Self(Box::new(SharedMatch {
            game: start.game().clone(),
            start: Arc::new(start),
            since: History::new(),
        }))
    }
}

#[pymethods]
impl NativeGame {
    #[new]
    fn new(game: &str, options: TypedOptions, seats: Option<Seats>, seed: PySeed) -> Result<Self> {
        with_game!(game.parse()?, G => {
            let (options, usual_seats) = options.read::<G>()?;
            let seats = seats.unwrap_or(Seats::Count(usual_seats)).list::<G>(&options)?;
            Ok(Self::of(Match::<G>::new(options, seats, seed.0)?))
        })
    }

    #[staticmethod]
    fn from_record(bytes: &[u8]) -> Result<Self> {
        let text = notation::decode(bytes.to_vec())?;
        with_game!(game_of_record(&text)?.parse()?, G => {
            Ok(Self::of(Match::resume(Record::<G>::from_ron(&text)?)?))
        })
    }

    fn copy(&self) -> Self {
        self.0.copy()
    }

    fn view<'py>(&self, py: Python<'py>) -> Result<Bound<'py, View>> {
        self.0.view(py)
    }

    fn play(&mut self, r#move: &Bound<'_, PyAny>) -> Result<()> {
        self.0.play(r#move)
    }

    fn resign(&mut self, seat: i64) -> Result<()> {
        self.0.resign(seat)
    }

    fn names(&self) -> Vec<String> {
        self.0.seats().iter().map(Seat::label).collect()
    }

    fn seed(&self) -> PySeed {
        PySeed(self.0.seed())
    }

    fn robot_seed(&self, seat: i64) -> Result<PySeed> {
        let seat = seat_of(seat, self.0.seats().len())?;
        Ok(PySeed(self.0.robot_seed(seat)))
    }

    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        json::load(py, &self.0.options_json())
    }

    fn record(&self) -> Result<String> {
        self.0.record()
    }

    fn svg(&self, ids: bool) -> Result<String> {
        self.0.svg(if ids { Ids::Shown } else { Ids::Hidden })
    }
}
