//! The Python class `Batch`.

use grab_game::{Options, Seed};
use grab_play::with_game;
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use super::buffers::Buffers;
use super::episode::{Episode, Setting};
use super::threads;
use crate::encoding::Shapes;
use crate::error::{Error, Result, index_of};
use crate::game::NativeGame;
use crate::options::TypedOptions;
use crate::position::Position;
use crate::seed::PySeed;
use crate::shipped::{Opponent, Shipped};
use crate::view::{View, Viewed, seat_of};

/// Who plays.
struct LineUp {
    /// The robots' names. One name is for every other seat, none means that the learner plays them, and `None` that the
    /// game's usual robot does.
    opponents: Option<Vec<String>>,
    seats: Option<usize>,
    seat: Option<i64>,
}

impl LineUp {
    fn setting<G: Shipped>(&self, options: &TypedOptions) -> Result<Setting<G>> {
        let (options, usual_seats) = options.read::<G>()?;
        let mut opponents = match &self.opponents {
            Some(names) => {
                let named = names.iter().map(|name| Opponent::named(name));
                named.collect::<Result<_>>()?
            }
            None => vec![Opponent::usual()],
        };
        let seats = self.seats.unwrap_or(usual_seats);
        options.validate(seats)?;
        match &opponents[..] {
            [] => {}
            [one] => opponents = vec![one.clone(); seats - 1],
            several if several.len() + 1 == seats => {}
            several => {
                let opponents = several.len();
                return Err(Error::OpponentCount { seats, opponents });
            }
        }
        let seat = self.seat.map(|seat| seat_of(seat, seats)).transpose()?;
        Ok(Setting {
            options,
            seats,
            opponents,
            seat,
        })
    }
}

/// What a reset does to one game.
struct Restart {
    is_wanted: bool,
    /// Without it, the game is the one that follows the last.
    seed: Option<PySeed>,
}

trait AnyBatch: Send + Sync {
    fn example<'py>(&self, py: Python<'py>) -> Result<Bound<'py, View>>;
    fn reset(&mut self, py: Python<'_>, restarts: &[Restart], buffers: Buffers<'_>) -> Result<()>;
    fn step(&mut self, py: Python<'_>, actions: &[i64], buffers: Buffers<'_>) -> Result<()>;
    fn game(&self, index: i64) -> Result<NativeGame>;
    fn is_ready(&self) -> bool;
    fn clear(&mut self);
}

struct Games<G: Viewed + Shipped> {
    setting: Setting<G>,
    /// A position with the shapes that all have.
    example: G::View,
    shapes: Shapes,
    threads: usize,
    episodes: Vec<Option<Box<Episode<G>>>>,
    /// False before the first reset, and after a call that was stopped half way.
    is_ready: bool,
}

impl<G: Viewed + Shipped> Games<G> {
    fn new(setting: Setting<G>, threads: usize) -> Result<Self> {
        let episode = Episode::new(&setting, Seed::default())?;
        let example = episode.view().clone();
        Ok(Self {
            setting,
            shapes: Shapes::of::<G>(&example),
            example,
            threads,
            episodes: Vec::new(),
            is_ready: false,
        })
    }

    fn check_actions(&self, actions: &[i64]) -> Result<()> {
        if !self.is_ready {
            return Err(Error::ResetNeeded);
        }
        if actions.len() != self.episodes.len() {
            return Err(Error::BadBuffers);
        }
        for (index, (episode, &action)) in self.episodes.iter().flatten().zip(actions).enumerate() {
            episode
                .check(action)
                .map_err(|cause| Error::BadActionInBatch {
                    index,
                    action,
                    cause: Box::new(cause),
                })?;
        }
        Ok(())
    }
}

impl<G: Viewed + Shipped> AnyBatch for Games<G> {
    fn example<'py>(&self, py: Python<'py>) -> Result<Bound<'py, View>> {
        View::of(py, Position::<G>::new(self.example.clone()), None)
    }

    fn reset(
        &mut self,
        py: Python<'_>,
        restarts: &[Restart],
        mut buffers: Buffers<'_>,
    ) -> Result<()> {
        if !self.is_ready && !restarts.iter().all(|restart| restart.is_wanted) {
            return Err(Error::ResetNeeded);
        }
        let rows = buffers.rows(restarts.len(), self.shapes)?;
        self.is_ready = false;
        self.episodes.resize_with(restarts.len(), || None);
        let setting = &self.setting;
        let mut tasks = Vec::from_iter(self.episodes.iter_mut().zip(restarts).zip(rows));
        threads::run(py, &mut tasks, self.threads, |task, lookout| {
            let ((slot, restart), row) = task;
            if restart.is_wanted {
                match restart.seed {
                    Some(PySeed(seed)) => **slot = Some(Box::new(Episode::new(setting, seed)?)),
                    None => slot
                        .as_mut()
                        .ok_or(Error::ResetNeeded)?
                        .set_up_next(setting)?,
                }
            }
            let episode = slot.as_mut().ok_or(Error::ResetNeeded)?;
            if restart.is_wanted {
                episode.begin(setting, lookout)?;
            }
            episode.write_map(row);
            episode.write(row);
            Ok(())
        })?;
        self.is_ready = true;
        Ok(())
    }

    fn step(&mut self, py: Python<'_>, actions: &[i64], mut buffers: Buffers<'_>) -> Result<()> {
        self.check_actions(actions)?;
        let rows = buffers.rows(actions.len(), self.shapes)?;
        self.is_ready = false;
        let setting = &self.setting;
        let episodes = self.episodes.iter_mut().flatten();
        let mut tasks = Vec::with_capacity(actions.len());
        tasks.extend(episodes.zip(actions.iter().copied()).zip(rows));
        threads::run(py, &mut tasks, self.threads, |task, lookout| {
            let ((episode, action), row) = task;
            if episode.is_over() {
                episode.set_up_next(setting)?;
                episode.begin(setting, lookout)?;
                episode.write_map(row);
            } else {
                episode.step(*action, lookout)?;
            }
            episode.write(row);
            Ok(())
        })?;
        self.is_ready = true;
        Ok(())
    }

    fn game(&self, index: i64) -> Result<NativeGame> {
        if !self.is_ready {
            return Err(Error::ResetNeeded);
        }
        let episode = self.episodes[index_of("game", index, self.episodes.len())?].as_ref();
        let game = episode
            .ok_or(Error::ResetNeeded)?
            .named_game(&self.setting)?;
        Ok(NativeGame::of(game))
    }

    fn is_ready(&self) -> bool {
        self.is_ready
    }

    fn clear(&mut self) {
        self.is_ready = false;
        self.episodes = Vec::new();
    }
}

/// Games that are stepped together.
#[pyclass(module = "grab_games._native")]
pub(crate) struct Batch(Box<dyn AnyBatch>);

#[pymethods]
impl Batch {
    #[new]
    fn new(
        game: &str,
        options: TypedOptions,
        opponents: Option<Vec<String>>,
        seats: Option<usize>,
        seat: Option<i64>,
        threads: usize,
    ) -> Result<Self> {
        let line_up = LineUp {
            opponents,
            seats,
            seat,
        };
        with_game!(game.parse()?, G => {
            Ok(Self(Box::new(Games::new(line_up.setting::<G>(&options)?, threads)?)))
        })
    }

    /// A position with the shapes that all have.
    fn example<'py>(&self, py: Python<'py>) -> Result<Bound<'py, View>> {
        self.0.example(py)
    }

    /// Starts some games afresh, and fills every row of the buffers.
    fn reset(
        &mut self,
        py: Python<'_>,
        wanted: Vec<bool>,
        seeds: Vec<Option<PySeed>>,
        buffers: Buffers<'_>,
    ) -> Result<()> {
        let restart = |(is_wanted, seed)| Restart { is_wanted, seed };
        let restarts = Vec::from_iter(wanted.into_iter().zip(seeds).map(restart));
        self.0.reset(py, &restarts, buffers)
    }

    /// Plays an action in each game, or starts the next game where one is over. Only that fills in `neighbours`.
    fn step(
        &mut self,
        py: Python<'_>,
        actions: PyReadonlyArray1<'_, i64>,
        buffers: Buffers<'_>,
    ) -> Result<()> {
        let actions = actions.as_slice().map_err(|_| Error::BadBuffers)?;
        self.0.step(py, actions, buffers)
    }

    /// Whether all games have been started, and no call has been stopped half way since.
    fn is_ready(&self) -> bool {
        self.0.is_ready()
    }

    /// Frees the games.
    fn clear(&mut self) {
        self.0.clear();
    }

    /// A copy of one of the games.
    fn game(&self, index: i64) -> Result<NativeGame> {
        self.0.game(index)
    }
}
