//! Sets up a numbered game, plays it, and writes down the result.

use std::time::Duration;

use grab_game::{PlayerId, View};
use grab_match::{Brain, Match, Seat, Seated, play_out};
use grab_play::Playable;

use super::error::RunError;
use super::stopwatch::Timed;
use crate::hash::hash_of;
use crate::result::GameResult;
use crate::settings::{OptionValues, Settings, values_of};

/// Opens a tournament's games. It keeps the last map, since the next game is mostly on the same one.
pub(super) struct Referee<'a, G: Playable> {
    settings: &'a Settings,
    options: Option<G::Options>,
    prepared: Option<PreparedMap<G>>,
}

struct PreparedMap<G: Playable> {
    map: u64,
    /// The game after its opening moves.
    opening: Match<G>,
    /// The copy that is played on, which is kept for its allocations.
    game: Match<G>,
}

impl<'a, G: Playable> Referee<'a, G> {
    pub(super) fn new(settings: &'a Settings) -> Self {
        Self {
            settings,
            options: None,
            prepared: None,
        }
    }

    /// A game after its opening moves, and as much of its result as is known by then.
    pub(super) fn open(&mut self, number: u64) -> Result<(&mut Match<G>, GameResult), RunError> {
        let settings = self.settings;
        let map = self.settings.map_of(number);
        let prepared = match self.prepared.take().filter(|prepared| prepared.map == map) {
            Some(prepared) => prepared,
            None => self.prepare(map)?,
        };
        let PreparedMap { opening, game, .. } = self.prepared.insert(prepared);
        game.clone_from(opening);
        let options = if settings.random_options {
            values_of(&game.record().options)
        } else {
            OptionValues::new()
        };
        let result = GameResult {
            number,
            robots: settings.lineup(number),
            options,
            ..GameResult::default()
        };
        Ok((game, result))
    }

    fn prepare(&mut self, map: u64) -> Result<PreparedMap<G>, RunError> {
        let settings = self.settings;
        let options = match self.options.take() {
            Some(same) if !settings.random_options => same,
            _ => settings.options_for::<G>(map)?,
        };
        let seats = vec![Seat::robot(""); settings.seats];
        let options = self.options.insert(options).clone();
        let opening = settings
            .start_game(map, options, seats)
            .map_err(RunError::SetUp)?;
        Ok(PreparedMap {
            map,
            game: opening.clone(),
            opening,
        })
    }
}

/// Plays a game to its end with a robot for each seat, and fills in the rest of its result.
pub(super) fn play<G: Playable, B: Brain<G> + Timed>(
    game: &mut Match<G>,
    robots: Vec<B>,
    move_time: Option<Duration>,
    result: &mut GameResult,
) {
    let mut seated = seat(game, robots, move_time);
    finish(game, &mut seated, result);
}

/// Seats robots in their order.
pub(crate) fn seat<G: Playable, B: Brain<G>>(
    game: &Match<G>,
    robots: Vec<B>,
    move_time: Option<Duration>,
) -> Vec<Seated<B>> {
    let seats = PlayerId::all(robots.len()).zip(robots);
    seats
        .map(|(seat, robot)| Seated::new(robot, game, seat, move_time))
        .collect()
}

/// Plays whatever is left of a game, the `end` hooks included, and fills in the rest of its result.
pub(super) fn finish<G: Playable, B: Brain<G> + Timed>(
    game: &mut Match<G>,
    seated: &mut [Seated<B>],
    result: &mut GameResult,
) {
    play_out(game, seated, |incident| result.add_fault(&incident));
    let seats = PlayerId::all(seated.len());
    let view = game.view();
    let outcome = view
        .outcome()
        .expect("a game in which nobody is on turn has an outcome");
    result.ranks = outcome.ranks().to_vec();
    result.score = seats.map(|seat| view.score(seat).round() as i64).collect();
    result.adjudicated = outcome.adjudicated();
    result.rounds = view.round();
    result.moves = game.moves() as u32;
    result.hash = hash_of(game.record());
    (result.asked, result.nanoseconds) = seated.iter().map(|robot| robot.brain.spent()).unzip();
}
