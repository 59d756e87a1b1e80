//! Basic Robot's way of choosing a move.

use crate::{CountryId, GameView, Move};

/// By how much its force must exceed the defenders before Basic Robot attacks.
const SAFETY_MARGIN: f64 = 1.1;

/// How Basic Robot plays, for other robots to fall back on or to predict their rivals with. Use one for each seat.
///
/// It attacks where it is clearly stronger. Otherwise it marches its convoy towards the border, musters a new convoy
/// inland, or concentrates its spare armies.
///
/// ```
/// use grab_core::{BasicPolicy, Game, Grab};
///
/// let mut game = Grab::example(7);
/// let chosen = BasicPolicy::default().plan(game.view());
/// assert!(game.play(&chosen).is_ok());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BasicPolicy {
    convoy: Option<CountryId>,
}

impl BasicPolicy {
    /// Basic Robot's move for the seat on turn. It is legal while the game runs.
    pub fn plan(&mut self, view: &GameView) -> Move {
        if view.total_size(view.me()) == 0 {
            return Move::Pass;
        }
        if let Some(target) = best_attack(view) {
            return Move::attack(target, view.my_neighbours(target));
        }
        let inland = |country| view.my_neighbours(country).filter(|&other| view.is_inland(other));
        let convoy = self.convoy.filter(|&c| view.map().contains(c) && view.is_mine(c) && view.is_inland(c));
        if let Some(stop) = convoy.and_then(|convoy| next_stop(view, convoy)) {
            self.convoy = Some(stop).filter(|&stop| view.is_inland(stop));
            return Move::gather(stop, inland(stop));
        }
        self.convoy = best(view.0.board.inland_of(view.me()), |c| inland(c).fold(0.0, |sum, o| sum + view.armies(o)));
        if let Some(muster) = self.convoy {
            return Move::gather(muster, inland(muster));
        }
        self.convoy = best(view.my_countries(), |c| view.my_neighbours(c).fold(0.0, |sum, o| sum + view.spare(o)));
        self.convoy.map_or(Move::Pass, |target| Move::gather(target, view.my_neighbours(target)))
    }
}

fn best(countries: impl Iterator<Item = CountryId>, score: impl Fn(CountryId) -> f64) -> Option<CountryId> {
    let (mut best, mut top) = (None, 0.0);
    for country in countries {
        let score = score(country);
        if score > top {
            (best, top) = (Some(country), score);
        }
    }
    best
}

fn best_attack(view: &GameView) -> Option<CountryId> {
    best(view.0.board.foreign_border(view.me()), |target| {
        let share = |source| if view.enemy_count(source) == 1 { 1.0 } else { 0.5 };
        let ratio =
            view.my_neighbours(target).fold(0.0, |sum, o| sum + view.armies(o) * share(o)) / view.armies(target);
        if ratio * view.rules().attack > SAFETY_MARGIN { ratio * f64::from(view.size(target)) } else { 0.0 }
    })
}

fn next_stop(view: &GameView, convoy: CountryId) -> Option<CountryId> {
    let mut seen = vec![false; view.map().country_count()];
    seen[convoy] = true;
    let mut level = vec![(convoy, None, 0.0)];
    while !level.is_empty() {
        let mut next = Vec::new();
        for &(country, first, weight) in &level {
            for &other in view.neighbours(country) {
                if !std::mem::replace(&mut seen[other], true) {
                    next.push((other, first.or(Some(other)), weight + view.armies(other).floor()));
                }
            }
        }
        let ends = next.iter().filter(|path| !view.is_inland(path.0));
        if let Some(path) = ends.reduce(|best, path| if path.2 > best.2 { path } else { best }) {
            return path.1;
        }
        level = next;
    }
    None
}
