//! Seeded first moves, so that robots without chance play a different game on each map.

use grab_game::{Game, Invalid, Rng, Seed, View};
use grab_match::{Event, Match, Seat};
use grab_play::Playable;

use crate::settings::Settings;

/// The label of the seed that a map's opening is drawn from. No game or robot uses it.
const OPENING: u64 = 1 << 34;
/// How many moves are drawn in search of one that does not end the game.
const TRIES: usize = 100;

/// The opening moves of a league or a tuning that names none. Without chance, robots would repeat their games.
pub(crate) fn usual_openings<G: Playable>() -> u32 {
    if G::HAS_CHANCE { 0 } else { 4 }
}

impl Settings {
    /// A game on one map, as it stands when the robots take over.
    pub(crate) fn start_game<G: Playable>(
        &self,
        map: u64,
        options: G::Options,
        seats: Vec<Seat>,
    ) -> Result<Match<G>, Invalid> {
        let seed = self.map_seed(map);
        let mut game = Match::new(options, seats, seed)?;
        if self.openings > 0 {
            play_opening(&mut game, self.openings, seed.derive(OPENING));
        }
        Ok(game)
    }
}

/// Plays `count` random moves, or fewer if the next would end the game.
fn play_opening<G: Game>(game: &mut Match<G>, count: u32, seed: Seed) {
    let mut rng = Rng::new(seed);
    for _ in 0..count {
        let Some(chosen) = draw_move(game.game(), &mut rng) else {
            return;
        };
        game.apply(Event::Move(chosen))
            .expect("the move was legal in a copy of the game");
    }
}

/// A legal move after which the game goes on.
fn draw_move<G: Game>(game: &G, rng: &mut Rng) -> Option<G::Move> {
    game.view().turn()?;
    for _ in 0..TRIES {
        let chosen = G::random_move(game.view(), rng);
        let mut trial = game.clone();
        if trial.play(&chosen).is_ok() && trial.view().turn().is_some() {
            return Some(chosen);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use grab_play::{GameKind, with_game};

    use super::*;
    use crate::hash::hash_of;

    fn start<G: Playable>(settings: &Settings, map: u64) -> Match<G> {
        let options = settings.options_for::<G>(map).unwrap();
        let seats = vec![Seat::robot(""); settings.seats];
        settings.start_game(map, options, seats).unwrap()
    }

    /// A log with openings can be replayed and resumed only as long as this holds.
    #[test]
    fn the_openings_never_change() {
        let hashes = [GameKind::Grab, GameKind::Dots, GameKind::Archipelago].map(|game| {
            let seats = with_game!(game, G => *G::SEATS.start());
            let settings = Settings {
                game,
                openings: 200,
                ..Settings::example(2, seats, 1)
            };
            with_game!(game, G => hash_of(start::<G>(&settings, 3).record()))
        });
        assert_eq!(
            hashes,
            ["9f1cdd881b43867c", "d2d6c753dbbcb9f0", "7d59074bfbdb38a8"]
        );
    }

    #[test]
    fn an_opening_never_ends_the_game() {
        let small = [("rules", "classic"), ("width", "5"), ("height", "5")];
        let settings = Settings {
            game: GameKind::Dots,
            openings: 30,
            options: small
                .map(|(name, value)| (name.into(), value.into()))
                .into(),
            ..Settings::example(2, 2, 1)
        };
        for map in 0..100 {
            let summary = with_game!(settings.game, G => start::<G>(&settings, map).summary());
            assert!(!summary.finished && summary.moves > 10, "{summary:?}");
        }
    }
}
