//! The duels that are learned from.

use champion::duel::moves::{SMALL_MAP, play_turn, propose};
use champion::duel::network::{DuelNetwork, lead};
use champion::duel::valuer::Valuer;
use champion::survey::Survey;
use grab_robot_api::prelude::*;

/// A practice game is cut off after this many moves for each country, or at the most after [`LONGEST`].
const MOVES_PER_COUNTRY: usize = 8;
const LONGEST: usize = 500;
/// How many of instinct's favourites are tried.
const WIDTH: usize = 6;
/// How much less a lead counts for each move that it lies ahead.
const DISCOUNT: f32 = 0.992;
/// How much of a position's value is learned from what followed, and not from the next position's value.
const TRACE: f32 = 0.8;
/// The share of moves that are drawn by lot, so that the network also meets what it would not play.
const EXPLORATION: f64 = 0.06;
const RANDOM_OPTIONS_SHARE: f64 = 0.2;
const COMPACT_SHARE: f64 = 0.15;

/// The maps that one network is for.
#[derive(Clone, Copy)]
pub(crate) enum Maps {
    Small,
    Large,
}

impl Maps {
    fn draw_countries(self, rng: &mut Rng) -> usize {
        let (usual, range) = match self {
            Maps::Small => (10, 10..SMALL_MAP + 1),
            Maps::Large => (140, SMALL_MAP + 1..100),
        };
        let usual_share = match self {
            Maps::Small => 0.8,
            Maps::Large => 0.4,
        };
        if rng.chance(usual_share) {
            usual
        } else {
            range.start + rng.below(range.len())
        }
    }
}

/// A position, and what it turned out to be worth to the seat on turn.
pub(crate) struct Lesson {
    pub(crate) view: GameView,
    pub(crate) value: f32,
}

/// Plays a duel in which both sides look one move ahead.
pub(crate) fn practise(
    network: &DuelNetwork,
    maps: Maps,
    seed: Seed,
    rng: &mut Rng,
) -> Vec<Lesson> {
    let start = set_up(maps, seed, rng);
    let mut valuer = Valuer::new(network, &start);
    let mut survey = Survey::new(start.map());
    let mut game = Sandbox::new(&start);
    let mut after = Sandbox::new(&start);
    let longest = LONGEST.min(MOVES_PER_COUNTRY * start.map().country_count());
    let mut turns = Vec::new();
    while !game.is_over() && turns.len() < longest {
        let proposals = propose(&game, &mut survey, WIDTH);
        let mut best = Move::Pass;
        let mut best_merit = f32::MIN;
        let mut value = 0.0;
        for proposal in &proposals {
            after.reset(&game);
            play_turn(&mut after, &proposal.chosen);
            let promised = valuer.value_for(game.me(), &after);
            if promised - proposal.doubt > best_merit {
                best = proposal.chosen;
                best_merit = promised - proposal.doubt;
                value = promised;
            }
        }
        let mut chosen = best;
        if rng.chance(EXPLORATION) {
            chosen = proposals[rng.below(proposals.len())].chosen;
        }
        let view = GameView::clone(&game);
        turns.push((Lesson { view, value }, chosen == best));
        play_turn(&mut game, &chosen);
    }
    look_back(turns)
}

fn set_up(maps: Maps, seed: Seed, rng: &mut Rng) -> GameView {
    let mut options = GrabOptions::default();
    if rng.chance(RANDOM_OPTIONS_SHARE) {
        options.randomize(2, rng);
    } else if rng.chance(COMPACT_SHARE) {
        options.distribution = Distribution::Compact;
    }
    options.countries = maps.draw_countries(rng) as u32;
    let game = Grab::new(&options, &[Control::Robot; 2], seed);
    game.expect("the options suit two seats").snapshot()
}

/// Blends what each move promised with what came of it, unless it was drawn by lot. Each turn says whether its best
/// move was played.
fn look_back(turns: Vec<(Lesson, bool)>) -> Vec<Lesson> {
    let mut lessons = Vec::<Lesson>::new();
    for (mut lesson, was_best) in turns.into_iter().rev() {
        if was_best && let Some(next) = lessons.last() {
            lesson.value += TRACE * (-next.value - lesson.value);
        }
        let lead = lead(&lesson.view, lesson.view.me());
        lesson.value = lead + DISCOUNT * (lesson.value - lead);
        lessons.push(lesson);
    }
    lessons
}
