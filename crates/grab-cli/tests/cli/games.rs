//! Command lines for any game, so that a test can cover `GameKind::ALL`.

use grab_game::Game;
use grab_play::{GameDetails, GameKind, with_game};

/// The flags for a game, on a small board if its default one is large.
pub(crate) fn flags(game: GameKind) -> String {
    let size = match game {
        GameKind::Grab => "--countries 30",
        GameKind::Dots => "--width 10 --height 10",
        _ => "",
    };
    format!("--game {game} {size}")
}

/// The fewest seats that a game allows.
pub(crate) fn seats(game: GameKind) -> usize {
    with_game!(game, G => *G::SEATS.start())
}

/// A game's robot of some level, from 0 for the easiest, with no space in its name.
pub(crate) fn robot(game: GameKind, level: usize) -> String {
    with_game!(game, G => G::LINE_UPS[level].robots[0]).replace(' ', "-")
}

/// The easiest robot for each seat.
pub(crate) fn easy_robots(game: GameKind) -> Vec<String> {
    vec![robot(game, 0); seats(game)]
}
