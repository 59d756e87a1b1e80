//! The moves that are tried in a duel.

use grab_robot_api::prelude::*;

use crate::model::TRAINED;
use crate::survey::Survey;

/// A map of up to this many countries is small: so few moves are possible that nearly all can be tried.
pub const SMALL_MAP: usize = 20;
/// On a small map, so many of a move's strongest sources may each join it or stay out.
const OPTIONAL_SOURCES: usize = 4;
/// A move that instinct scores this much below its favourite is not tried.
const HOPELESS: f32 = 10.0;
/// What a point of instinct's score is worth, in average countries.
const TRUST: f32 = 0.03;

/// A move to try.
#[derive(Clone, Copy, Debug)]
pub struct Proposal {
    /// The move.
    pub chosen: Move,
    /// What is taken from its value because instinct prefers another.
    pub doubt: f32,
}

/// The moves to try: on a small map all sensible ones, and on any other at most `width` of instinct's favourites.
/// There is at least one.
pub fn propose(view: &GameView, survey: &mut Survey, width: usize) -> Vec<Proposal> {
    if view.map().country_count() <= SMALL_MAP {
        sensible_moves(view)
    } else {
        favourites(view, survey, width)
    }
}

/// What an average country adds to a lead when it changes sides.
pub(super) fn country_worth(view: &GameView) -> f32 {
    2.0 / view.map().country_count() as f32
}

fn favourites(view: &GameView, survey: &mut Survey, width: usize) -> Vec<Proposal> {
    let mut scored = vec![(None, 0.0)];
    TRAINED.consider(view, survey, &survey.context(view), |candidate, score| {
        let place = scored.partition_point(|&(_, better)| better >= score);
        if place < width {
            scored.truncate(width - 1);
            scored.insert(place, (Some(candidate.choice), score));
        }
    });
    let top = scored[0].1;
    scored.retain(|&(_, score)| score >= top - HOPELESS);
    let country = country_worth(view);
    let proposals = scored.into_iter().map(|(choice, score)| Proposal {
        chosen: choice.map_or(Move::Pass, |choice| choice.to_move(view)),
        doubt: (top - score) * TRUST * country,
    });
    proposals.collect()
}

/// Each attack that wins and each gather that brings armies, from every choice of sources, and a pass.
fn sensible_moves(view: &GameView) -> Vec<Proposal> {
    let mut moves = Vec::new();
    let mut offer = |chosen| moves.push(Proposal { chosen, doubt: 0.0 });
    let mut sources = Vec::new();
    for target in view.my_targets() {
        if !view.click(target).is_ok_and(|click| view.wins(&click)) {
            continue;
        }
        sources.clear();
        sources.extend(view.my_neighbours(target));
        for subset in subsets(view, &mut sources) {
            let attack = Move::attack(target, subset);
            if view.wins(&attack) {
                offer(attack);
            }
        }
    }
    let mut can_spare = [false; SMALL_MAP];
    for country in view.my_countries() {
        can_spare[country.index()] = view.spare(country) > 0.0;
    }
    for target in view.my_countries() {
        sources.clear();
        sources.extend(
            view.friends(target)
                .filter(|source| can_spare[source.index()]),
        );
        for subset in subsets(view, &mut sources) {
            offer(Move::gather(target, subset));
        }
    }
    offer(Move::Pass);
    moves
}

/// All the sources, and then each choice that leaves out some of the strongest. None is empty.
fn subsets<'a>(
    view: &GameView,
    sources: &'a mut [CountryId],
) -> impl Iterator<Item = impl Iterator<Item = CountryId> + 'a> {
    sources.sort_by(|&a, &b| view.armies(b).total_cmp(&view.armies(a)));
    let sources = &*sources;
    // Bit `n` of a choice leaves out source `n`.
    let choices: u32 = (1 << OPTIONAL_SOURCES).min((1 << sources.len()) - 1);
    (0..choices).map(move |left_out| {
        let places = (0..sources.len()).filter(move |place| left_out >> place & 1 == 0);
        places.map(|place| sources[place])
    })
}

/// Plays a move. If that puts the rival out, it also plays the pass that ends the round and the game.
pub fn play_turn(sandbox: &mut Sandbox, chosen: &Move) {
    let mut next = Some(*chosen);
    while let Some(chosen) = next
        && sandbox.play(&chosen).is_ok()
    {
        next = Grab::forced_move(sandbox);
    }
}
