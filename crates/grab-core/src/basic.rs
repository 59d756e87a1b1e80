//! Basic Robot's way of choosing a move.

use std::cell::RefCell;
use std::hint::select_unpredictable;

use grab_game::MAX_PLAYERS;

use crate::country::SmallSet;
use crate::shortlist::{Shortlist, share};
use crate::weights::Weights;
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
    #[inline]
    pub fn plan(&mut self, view: &GameView) -> Move {
        if view.total_size(view.me()) == 0 {
            Move::Pass
        } else {
            self.plan_with_land(view)
        }
    }

    fn plan_with_land(&mut self, view: &GameView) -> Move {
        WORKSPACE.with_borrow_mut(|workspace| match workspace.best_attack(view) {
            Some(target) => Move::Attack {
                target,
                sources: view.all_sources(target),
            },
            None => self.gather(view, workspace),
        })
    }

    fn gather(&mut self, view: &GameView, workspace: &mut Workspace) -> Move {
        let map = view.map();
        let me = view.me();
        let from_inland = |target: CountryId| {
            let sources = map.neighbours[target].select(|other| view.is_inland(other));
            Move::Gather { target, sources }
        };
        let convoy = self
            .convoy
            .filter(|&at| map.contains(at) && view.is_mine(at) && view.is_inland(at));
        if let Some(stop) = convoy.and_then(|convoy| workspace.next_stop(view, convoy)) {
            self.convoy = view.is_inland(stop).then_some(stop);
            return from_inland(stop);
        }

        let weights = &mut workspace.weights;
        let inland = view.0.board.inland_of(me);
        weights.assign(map, inland.clone(), |country| view.armies(country));
        self.convoy = best(inland, weights.sums(map));
        if let Some(muster) = self.convoy {
            return from_inland(muster);
        }

        weights.assign(map, view.my_countries(), |country| view.spare(country));
        self.convoy = best(view.my_countries(), weights.sums(map));
        self.convoy.map_or(Move::Pass, |target| Move::Gather {
            target,
            sources: view.all_sources(target),
        })
    }
}

/// The best attack on one of these foreign countries, which may come in any order.
///
/// This loop is hot, so it has no branch. A rank has the score's bits on top, and below them what makes the lowest id
/// win a tie.
fn best_attack_among(view: &GameView, targets: &[CountryId]) -> Option<CountryId> {
    /// What part of a country's armies counts: by whether it is mine, and then whether it has only one enemy.
    static PARTS: [[f64; 2]; 2] = [[0.0, 0.0], [share(2), share(1)]];
    let me = view.me().0;
    let armies = &view.0.board.armies[..];
    let owners = &view.0.board.owners[..armies.len()];
    let enemy_counts = &view.0.board.enemy_counts[..armies.len()];
    let mut top = 0;
    for &target in targets {
        let mut force = 0.0;
        view.map().neighbours[target].visit_padded(|other| {
            let parts = &PARTS[usize::from(owners[other] == me)];
            force += armies[other] * parts[usize::from(enemy_counts[other] == 1)];
        });
        let ratio = force / armies[target];
        let score = attack_score(ratio, view.rules().attack, view.size(target));
        let rank = u128::from(score.to_bits()) << u16::BITS | u128::from(!target.0);
        top = rank.max(top);
    }
    (top >> u16::BITS > 0).then_some(CountryId(!(top as u16)))
}

/// The score of an attack with this ratio of force to defenders, or 0 if it is too weak. This is hot, so it has no branch.
#[inline]
fn attack_score(ratio: f64, attack: f64, size: u32) -> f64 {
    let score = (ratio * f64::from(size)).to_bits();
    f64::from_bits(select_unpredictable(
        ratio * attack > SAFETY_MARGIN,
        score,
        0,
    ))
}

/// The first country with the highest score, if that is above 0.
///
/// This loop is hot, so it has no branch. It compares the scores' bits as integers, which gives the same order because
/// no score is negative.
#[inline]
fn best(
    countries: impl Iterator<Item = CountryId>,
    score: impl Fn(CountryId) -> f64,
) -> Option<CountryId> {
    let (best, top) = countries.fold((CountryId(0), 0), |(best, top), country| {
        let score = score(country).to_bits();
        (
            select_unpredictable(score > top, country, best),
            score.max(top),
        )
    });
    (top > 0).then_some(best)
}

thread_local! {
    static WORKSPACE: RefCell<Workspace> = RefCell::default();
}

/// Memory that planning reuses, so that it need not allocate. No choice depends on what it holds.
#[derive(Default)]
struct Workspace {
    shortlists: [Shortlist; MAX_PLAYERS],
    weights: Weights,
    seen: Vec<bool>,
    paths: Vec<Path>,
}

/// The first path by which the search from the convoy reached a country.
#[derive(Clone, Copy)]
struct Path {
    end: CountryId,
    first_step: CountryId,
    /// The sum of the rounded-down armies on it.
    weight: f64,
}

impl Workspace {
    fn best_attack(&mut self, view: &GameView) -> Option<CountryId> {
        if !view.map().is_small() {
            let shortlist = &mut self.shortlists[view.me().index()];
            let defenders_per_army = view.rules().attack / SAFETY_MARGIN;
            if let Some(targets) = shortlist.targets(view, defenders_per_army) {
                return best_attack_among(view, targets);
            }
        }
        self.best_attack_on_border(view)
    }

    #[inline(never)]
    fn best_attack_on_border(&mut self, view: &GameView) -> Option<CountryId> {
        let map = view.map();
        let board = &view.0.board;
        let attack = view.rules().attack;
        let count = map.country_count();
        let armies = &board.armies[..count];
        let enemy_counts = &board.enemy_counts[..count];
        let sizes = &map.sizes[..count];
        let mut in_reach = SmallSet::default();
        self.weights.assign(map, view.my_border(), |source| {
            if let Some(neighbours) = map.neighbour_sets.get(source.index()) {
                in_reach.add_all(neighbours);
            }
            armies[source] * share(enemy_counts[source])
        });
        // Any border country will do on a large map. One that is not next to mine has no force against it.
        let candidates = if map.is_small() {
            &in_reach.0[..board.border.len()]
        } else {
            &board.border[..]
        };
        let force_against = self.weights.sums(map);
        best(board.foreign_among(candidates, view.me()), |target| {
            attack_score(
                force_against(target) / armies[target],
                attack,
                sizes[target],
            )
        })
    }

    /// The first step of the heaviest among the shortest paths from the convoy to the border. Only inland countries
    /// are searched from, so the search never leaves the convoy owner's land.
    fn next_stop(&mut self, view: &GameView, convoy: CountryId) -> Option<CountryId> {
        let Workspace { seen, paths, .. } = self;
        seen.clear();
        seen.resize(view.map().country_count(), false);
        seen[convoy] = true;
        paths.clear();
        paths.push(Path {
            end: convoy,
            first_step: convoy,
            weight: 0.0,
        });
        let mut level = 0..1;
        while !level.is_empty() {
            for index in level.clone() {
                let Path {
                    end,
                    first_step,
                    weight,
                } = paths[index];
                let unseen = view.map().neighbours[end].select(|other| !seen[other]);
                for &next in unseen.iter() {
                    seen[next] = true;
                    let first_step = if index == 0 { next } else { first_step };
                    let whole_armies = view.armies(next) as i64;
                    paths.push(Path {
                        end: next,
                        first_step,
                        weight: weight + whole_armies as f64,
                    });
                }
            }
            level = level.end..paths.len();
            let arrived = paths[level.clone()]
                .iter()
                .filter(|path| !view.is_inland(path.end));
            let heaviest = arrived.reduce(|best, path| {
                if path.weight > best.weight {
                    path
                } else {
                    best
                }
            });
            if let Some(path) = heaviest {
                return Some(path.first_step);
            }
        }
        None
    }
}
