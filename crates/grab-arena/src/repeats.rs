//! Finds games that were played before, move for move. They are no new evidence.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use grab_play::{GameDetails, with_game};

use crate::result::GameResult;
use crate::settings::Settings;

/// Equal for two games with the same options, the same seating and the same moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    pub(crate) fn of(game: &GameResult) -> Self {
        let mut hasher = DefaultHasher::new();
        (&game.options, &game.robots, &game.hash).hash(&mut hasher);
        Self(hasher.finish())
    }

    /// For games of several logs. `rows` gives each robot of this one a number that holds in them all.
    pub(crate) fn in_rows(game: &GameResult, rows: &[usize]) -> Self {
        let mut hasher = DefaultHasher::new();
        (&game.options, &game.hash).hash(&mut hasher);
        for &robot in &game.robots {
            rows[usize::from(robot)].hash(&mut hasher);
        }
        Self(hasher.finish())
    }
}

/// The games that have counted so far, each with its map.
#[derive(Debug, Default)]
pub(crate) struct Repeats(HashMap<Fingerprint, u64>);

impl Repeats {
    /// Whether games can repeat at all. Where the seed draws a map or throws dice, the same moves are another game.
    pub(crate) fn are_possible(settings: &Settings) -> bool {
        with_game!(settings.game, G => !G::HAS_CHANCE)
    }

    /// The earlier map that had one of this map's games. If there is none, the games are remembered.
    ///
    /// One repeated game is enough to discount a map, since its other games alone would favour a seat.
    pub(crate) fn find_or_add(
        &mut self,
        map: u64,
        games: impl Iterator<Item = Fingerprint> + Clone,
    ) -> Option<u64> {
        let earlier = games.clone().find_map(|game| self.0.get(&game).copied());
        if earlier.is_none() {
            self.0.extend(games.map(|game| (game, map)));
        }
        earlier
    }
}
