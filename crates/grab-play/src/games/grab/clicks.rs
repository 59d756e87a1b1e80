//! The moves that a person can make: one click on a country.

use grab_core::{CountryId, GameView, IllegalMove, Move};

use super::names::name;

/// A gather that brings fewer armies than this moves nothing that anyone would notice.
const LEAST_GATHER: f64 = 0.05;

/// Why a click is no move, in a player's words.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum RefusedClick {
    /// It is on a mountain.
    #[error("nobody can enter the mountains")]
    Mountain,
    /// It is on a rival's country that none of the player's borders.
    #[error("you can attack only countries that border your own")]
    OutOfReach,
    /// It is on a country of the player's that stands alone.
    #[error("no country of yours borders this one, so there is nothing to gather")]
    Alone,
    /// It would spend the turn on moving nothing. This holds the country's name.
    #[error("the neighbours of {0} have no armies to spare. It is still your turn")]
    NothingToGather(String),
    /// Another rule forbids it.
    #[error(transparent)]
    Illegal(IllegalMove),
}

/// The move that a click on a country makes for the seat on turn.
///
/// # Errors
/// If the move is illegal, or is a gather that would only lose the turn.
pub fn click(view: &GameView, country: CountryId) -> Result<Move, RefusedClick> {
    match view.click(country) {
        Ok(chosen) if is_empty_gather(view, &chosen) => {
            Err(RefusedClick::NothingToGather(name(view.map(), country)))
        }
        Ok(chosen) => Ok(chosen),
        Err(IllegalMove::Mountain(_)) => Err(RefusedClick::Mountain),
        Err(IllegalMove::NoSources(_)) if view.is_mine(country) => Err(RefusedClick::Alone),
        Err(IllegalMove::NoSources(_)) => Err(RefusedClick::OutOfReach),
        Err(rule) => Err(RefusedClick::Illegal(rule)),
    }
}

/// Whether a legal move is a gather that moves nothing.
pub(crate) fn is_empty_gather(view: &GameView, chosen: &Move) -> bool {
    let Move::Gather { sources, .. } = chosen else {
        return false;
    };
    let brought: f64 = sources.iter().map(|&source| view.spare(source)).sum();
    brought < LEAST_GATHER
}

/// The nearest that a person can come to a robot's move. A robot may leave some neighbours out, and a click cannot.
pub(super) fn nearest_click(view: &GameView, chosen: &Move) -> Move {
    match chosen.target() {
        Some(target) => click(view, target).unwrap_or(Move::Pass),
        None => Move::Pass,
    }
}

#[cfg(test)]
mod tests {
    use grab_core::Scenario;

    use super::*;

    /// Countries 0 and 1 are mine, and both border the rival's 30 armies in country 2.
    fn front(armies: f64) -> GameView {
        Scenario::new(2)
            .country(20, 0, 5.0)
            .country(20, 0, armies)
            .country(20, 1, 30.0)
            .borders([(0, 1), (0, 2), (1, 2)])
            .view()
            .unwrap()
    }

    #[test]
    fn a_gather_is_refused_only_if_it_would_move_nothing() {
        let refused = click(&front(20.0), CountryId(0));
        assert!(matches!(refused, Err(RefusedClick::NothingToGather(_))));
        assert!(click(&front(20.5), CountryId(0)).is_ok());
    }

    #[test]
    fn a_robots_move_becomes_a_click_or_a_pass() {
        let view = front(20.0);
        let [first, second, rival] = [0, 1, 2].map(CountryId);
        assert_eq!(
            nearest_click(&view, &Move::attack(rival, [second])),
            Move::attack(rival, [first, second])
        );
        assert_eq!(
            nearest_click(&view, &Move::gather(first, [second])),
            Move::Pass
        );
        assert_eq!(
            nearest_click(&view, &Move::attack(CountryId(99), [first])),
            Move::Pass
        );
    }
}
