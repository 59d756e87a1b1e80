//! Basic Robot's way of choosing a move.

use std::cell::RefCell;
use std::hint::select_unpredictable;

use grab_game::MAX_PLAYERS;

use crate::convoy::PathSearch;
use crate::country::SmallSet;
use crate::shortlist::{Shortlist, share};
use crate::weights::{LargeWeights, SmallWeights, Weights};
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
        WORKSPACE.with_borrow_mut(|workspace| {
            let search = &mut workspace.search;
            if view.map().is_small() {
                let weights = &mut workspace.small_weights;
                let target = best_attack_on_border(view, weights);
                return self.attack_or_gather(view, target, weights, search);
            }
            let weights = workspace.large_weights.get_or_insert_default();
            let shortlist = &mut workspace.shortlists[view.me().index()];
            let target = match shortlist.targets(view, view.rules().attack / SAFETY_MARGIN) {
                Some(targets) => best_attack_among(view, targets),
                None => best_attack_on_border(view, weights),
            };
            self.attack_or_gather(view, target, weights, search)
        })
    }

    #[inline]
    fn attack_or_gather<const ENTRIES: usize>(
        &mut self,
        view: &GameView,
        target: Option<CountryId>,
        weights: &mut Weights<ENTRIES>,
        search: &mut PathSearch,
    ) -> Move {
        match target {
            Some(target) => Move::Attack {
                target,
                sources: view.all_sources(target),
            },
            None => self.gather(view, weights, search),
        }
    }

    fn gather<const ENTRIES: usize>(
        &mut self,
        view: &GameView,
        weights: &mut Weights<ENTRIES>,
        search: &mut PathSearch,
    ) -> Move {
        let map = view.map();
        let me = view.me();
        let from_inland = |target: CountryId| {
            let sources = map.neighbours[target].select(|other| view.is_inland(other));
            Move::Gather { target, sources }
        };
        let convoy = self
            .convoy
            .filter(|&at| map.contains(at) && view.is_mine(at) && view.is_inland(at));
        if let Some(stop) = convoy.and_then(|convoy| search.next_stop(view, convoy)) {
            self.convoy = view.is_inland(stop).then_some(stop);
            return from_inland(stop);
        }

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

/// The best attack on any country next to mine.
#[inline(never)]
fn best_attack_on_border<const ENTRIES: usize>(
    view: &GameView,
    weights: &mut Weights<ENTRIES>,
) -> Option<CountryId> {
    let map = view.map();
    let board = &view.0.board;
    let attack = view.rules().attack;
    let count = map.country_count();
    let armies = &board.armies[..count];
    let enemy_counts = &board.enemy_counts[..count];
    let sizes = &map.sizes[..count];
    let mut in_reach = SmallSet::default();
    weights.assign(map, view.my_border(), |source| {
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
    let force_against = weights.sums(map);
    best(board.foreign_among(candidates, view.me()), |target| {
        attack_score(
            force_against(target) / armies[target],
            attack,
            sizes[target],
        )
    })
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
    small_weights: SmallWeights,
    large_weights: Option<LargeWeights>,
    search: PathSearch,
}
