//! Which moves of a game at this screen can be taken back.

use grab_game::{Control, Game, View};
use grab_match::{Event, Match};

/// What a game says of taking one move back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TakeBack {
    /// It stands, and so does every move before it.
    Never,
    /// It revealed nothing, so taking it back is no help.
    Free,
    /// Taking it back marks the game as played with help.
    WithHelp,
    /// It changed nothing on the board, and goes with the move before it.
    Along,
}

/// Judges a move by the position before it, the move itself, and the position after it. Robots' moves are judged too.
pub type TakeBackRule<G> =
    fn(&<G as Game>::View, &<G as Game>::Move, &<G as Game>::View) -> TakeBack;

/// A position before a person's move, to which the game can go back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WayBack {
    /// How many events led to it.
    pub events: usize,
    /// Whether going there from the next such position, or from the present one, is help.
    pub is_help: bool,
}

/// All those positions, the latest last.
pub(crate) struct WaysBack<G: Game> {
    rule: Option<TakeBackRule<G>>,
    ways: Vec<WayBack>,
}

impl<G: Game> WaysBack<G> {
    /// Those of a match as it stands.
    pub(crate) fn of(game: &Match<G>, rule: Option<TakeBackRule<G>>) -> Self {
        let mut ways = Self {
            rule,
            ways: Vec::new(),
        };
        let record = game.record();
        if rule.is_none() || record.events.is_empty() {
            return ways;
        }
        let Ok(mut replayed) = Match::resume(record.truncated(0)) else {
            return ways;
        };
        for event in &record.events {
            let before = replayed.view().clone();
            let chosen = match event {
                Event::Move(chosen) => Some(chosen.clone()),
                Event::Fault(_) => Some(replayed.game().fallback()),
                _ => None,
            };
            match (replayed.apply(event.clone()), chosen) {
                (Ok(()), Some(chosen)) => ways.follow(&before, &chosen, &replayed),
                _ => ways.clear(),
            }
        }
        ways
    }

    /// Takes note of the move that has just been played in `game`.
    pub(crate) fn follow(&mut self, before: &G::View, chosen: &G::Move, game: &Match<G>) {
        let Some(rule) = self.rule else {
            return;
        };
        let is_help = match rule(before, chosen, game.view()) {
            TakeBack::Never => return self.clear(),
            TakeBack::Along => return,
            TakeBack::Free => false,
            TakeBack::WithHelp => true,
        };
        let mover = before.turn().map(|seat| &game.seats()[seat.index()]);
        if mover.is_some_and(|mover| mover.control == Control::Human) {
            let events = game.record().events.len() - 1;
            self.ways.push(WayBack { events, is_help });
        } else if is_help && let Some(latest) = self.ways.last_mut() {
            latest.is_help = true;
        }
    }

    /// Lets all that has happened stand.
    pub(crate) fn clear(&mut self) {
        self.ways.clear();
    }

    pub(crate) fn latest(&self) -> Option<WayBack> {
        self.ways.last().copied()
    }

    pub(crate) fn take_latest(&mut self) -> Option<WayBack> {
        self.ways.pop()
    }
}

#[cfg(test)]
mod tests {
    use dots_core::{Dots, DotsOptions, DotsView, Move, Point};
    use grab_game::PlayerId;
    use grab_match::Seat;

    use super::*;

    /// Judges a dot by its row.
    fn by_row(_: &DotsView, chosen: &Move, _: &DotsView) -> TakeBack {
        match chosen {
            Move::Place(Point { y: 0, .. }) => TakeBack::Never,
            Move::Place(Point { y: 1, .. }) => TakeBack::Free,
            Move::Place(Point { y: 2, .. }) => TakeBack::WithHelp,
            _ => TakeBack::Along,
        }
    }

    /// A game in which a person and a robot have placed dots in these rows by turns.
    fn played(rows: &[u8]) -> Match<Dots> {
        let seats = vec![Seat::human("Ola"), Seat::robot("Pupil")];
        let mut game = Match::new(DotsOptions::default(), seats, 1.into()).unwrap();
        for (x, &y) in (0..).zip(rows) {
            game.apply(Event::Move(Point::new(x, y).into())).unwrap();
        }
        game
    }

    fn ways(game: &Match<Dots>) -> Vec<(usize, bool)> {
        let ways = WaysBack::of(game, Some(by_row)).ways;
        Vec::from_iter(ways.iter().map(|way| (way.events, way.is_help)))
    }

    #[test]
    fn a_persons_move_goes_back_with_the_answers_to_it_and_is_help_if_any_of_them_is() {
        assert_eq!(
            ways(&played(&[1, 1, 1, 2, 2, 1, 3, 1])),
            [(0, false), (2, true), (4, true)]
        );
    }

    #[test]
    fn nothing_goes_back_past_a_move_that_stands_or_a_change_of_seats() {
        assert_eq!(ways(&played(&[1, 0, 1])), [(2, false)]);
        let mut game = played(&[1, 1]);
        assert_eq!(WaysBack::of(&game, None).latest(), None);
        let successor = Box::new(Seat::robot("Master"));
        game.apply(Event::HandOver(PlayerId(1), successor)).unwrap();
        assert_eq!(ways(&game), []);
    }
}
