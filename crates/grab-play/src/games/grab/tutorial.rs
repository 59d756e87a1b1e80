//! What the coach says and points out in the first levels of the campaign.
//!
//! A player may ignore the coach. So a step that speaks of one position is the first of its level and lasts one move,
//! and the text of every other step is true in any position.

use grab_core::{CountryId, GameView, Grab, Move, MoveResult};

use super::clicks::is_empty_gather;
use super::coach::best;
use crate::campaign::LessonStep;

type Steps = &'static [LessonStep<Grab>];

/// The coach's steps in the level with this id.
pub(super) fn steps(level: &str) -> Steps {
    match level {
        "attack" => ATTACK,
        "failed-attack" => FAILED_ATTACK,
        "gather" => GATHER,
        "counter-attack" => COUNTER_ATTACK,
        "growth" => GROWTH,
        "wrapped-edge" => WRAPPED_EDGE,
        _ => &[],
    }
}

const ATTACK: Steps = &[
    LessonStep {
        title: "Attack",
        text: "You are red, and the numbers are armies. Click a rival's country, and all your countries next to it \
               attack together. A golden border marks an attack that wins.",
        suggest: conquest,
        learnt: |view, chosen| view.wins(chosen) || conquest(view).is_none(),
    },
    LessonStep {
        title: "Two for one",
        text: "It takes two attackers to beat one defender, so pick on weak countries: a white disc marks the \
               weakest. Point at a country to see how an attack would end.",
        suggest: good_move,
        learnt: GameView::wins,
    },
    last_step(
        "Take them all",
        "Each conquest brings fresh armies, and a big disc shows whose the country was. Take every country to win: \
         the fewer rounds, the more stars.",
    ),
];

const FAILED_ATTACK: Steps = &[
    LessonStep {
        title: "Too strong",
        text: "Each country keeps one army at home, and the rest count half, so the golden one is just too strong. \
               Attack it all the same, and watch the numbers.",
        suggest: nearest_miss,
        learnt: |_, _| true,
    },
    LessonStep {
        title: "When an attack fails",
        text: "A failed attack costs all but one army in each attacking country. But the defender's losses stand \
               too, so a second blow can finish the job.",
        suggest: |view| second_blow(view).or_else(|| good_move(view)),
        learnt: |_, _| true,
    },
    last_step(
        "Look first",
        "Failing is costly, because it leaves your countries weak. Point before you click, and attack where you \
         will win. Now take the rest.",
    ),
];

const GATHER: Steps = &[
    LessonStep {
        title: "Gather",
        text: "When no attack would win, gather. Click one of your own countries, and its neighbours send it the \
               armies they can spare. A golden border marks a good place.",
        suggest: useful_gather,
        learnt: |view, chosen| is_gather(chosen) || useful_gather(view).is_none(),
    },
    LessonStep {
        title: "Strike",
        text: "Gathered armies wait for as long as you like, and they hit hard. Attack a country next to them as \
               soon as it would fall.",
        suggest: good_move,
        learnt: GameView::wins,
    },
    last_step(
        "Gather and strike",
        "A country that touches a rival keeps some guards at home; any other can spare all it has. Nobody crosses \
         mountains. Gather and strike until the map is yours.",
    ),
];

const COUNTER_ATTACK: Steps = &[
    LessonStep {
        title: "Brace yourself",
        text: "Your rival attacks too, and you cannot guard everything. Make your move, then watch where theirs \
               lands.",
        suggest: good_move,
        learnt: |_, _| true,
    },
    LessonStep {
        title: "Strike back",
        text: "An attack spreads armies thin. When you lose a country, look at it at once: it is often weakly held, \
               and you can take it straight back.",
        suggest: |view| counter_attack(view).or_else(|| good_move(view)),
        learnt: |view, chosen| counter_attack(view) == Some(*chosen),
    },
    last_step(
        "Hold what you take",
        "Your own attacks spread you thin too. Press X, or Wins and dangers, to see what you can take and what you \
         could lose. Then win the whole map.",
    ),
];

const GROWTH: Steps = &[
    LessonStep {
        title: "Big is rich",
        text: "Every round, countries grow armies until they are full. Big countries grow faster and hold more, so \
               they are the best prizes. Go for the biggest you can take.",
        suggest: |view| biggest_conquest(view).or_else(|| good_move(view)),
        learnt: GameView::wins,
    },
    LessonStep {
        title: "Full countries",
        text: "A country with a bold number is full, and stops growing. Gather next to it, and it has room to grow \
               again. Gathered armies have no limit.",
        suggest: relief,
        learnt: |view, chosen| is_relief(view, chosen) || relief(view).is_none(),
    },
    last_step(
        "Outgrow them",
        "More land means more armies every round. Hold your big countries, put their armies to work, and take the \
         rest.",
    ),
];

const WRAPPED_EDGE: Steps = &[
    LessonStep {
        title: "No edge",
        text: "The map wraps round: left joins right, and top joins bottom. The country with the golden border \
               touches yours across the edge. Attack it!",
        suggest: conquest,
        learnt: |_, _| true,
    },
    LessonStep {
        title: "Watch your back",
        text: "Rivals cross the edge too, so no corner is safe. Drag the map to bring any part of it to the middle, \
               then make your move.",
        suggest: good_move,
        learnt: |_, _| true,
    },
    last_step(
        "Take the world",
        "Any darkened strip at the edge is the same map again. That is all there is to it: attack, gather, grow. \
         The golden border helps you one last time.",
    ),
];

/// A step that points out good moves until the game is won.
const fn last_step(title: &'static str, text: &'static str) -> LessonStep<Grab> {
    LessonStep {
        title,
        text,
        suggest: good_move,
        learnt: |_, _| false,
    }
}

/// A conquest if there is one, and otherwise a gather. If the best of those moves nothing, the advice is to pass.
fn good_move(view: &GameView) -> Option<Move> {
    conquest(view)
        .or_else(|| useful_gather(view))
        .or_else(|| best(view, is_gather))
        .filter(|chosen| !is_empty_gather(view, chosen))
}

fn conquest(view: &GameView) -> Option<Move> {
    best(view, |chosen| view.wins(chosen))
}

fn conquest_of(view: &GameView, target: CountryId) -> Option<Move> {
    view.click(target).ok().filter(|attack| view.wins(attack))
}

fn biggest_conquest(view: &GameView) -> Option<Move> {
    let within_reach = view
        .my_targets()
        .filter(|&target| conquest_of(view, target).is_some());
    conquest_of(view, within_reach.max_by_key(|&target| view.size(target))?)
}

/// The attack that fails, and leaves the fewest defenders.
fn nearest_miss(view: &GameView) -> Option<Move> {
    let misses = view.my_targets().filter_map(|target| {
        let attack = view
            .click(target)
            .ok()
            .filter(|attack| !view.wins(attack))?;
        Some((view.try_move(&attack).ok()?.armies(target), attack))
    });
    misses
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, attack)| attack)
}

/// The conquest of the country that I failed to take in the last round.
fn second_blow(view: &GameView) -> Option<Move> {
    let mine = view
        .last_round()
        .find(|played| played.player == view.me())?;
    match mine.result {
        MoveResult::Repelled { .. } => conquest_of(view, mine.chosen.target()?),
        _ => None,
    }
}

/// The conquest of a country that I lost in the last round.
fn counter_attack(view: &GameView) -> Option<Move> {
    view.last_round().find_map(|played| match played.result {
        MoveResult::Conquered { defender, .. } if defender == view.me() => {
            conquest_of(view, played.chosen.target()?)
        }
        _ => None,
    })
}

fn is_gather(chosen: &Move) -> bool {
    matches!(chosen, Move::Gather { .. })
}

/// The best gather that is seen to move armies.
fn useful_gather(view: &GameView) -> Option<Move> {
    best(view, |chosen| {
        is_gather(chosen)
            && chosen
                .sources()
                .iter()
                .any(|&source| view.spare(source) >= 1.0)
    })
}

/// The best gather that lets a full country grow again.
fn relief(view: &GameView) -> Option<Move> {
    best(view, |chosen| is_relief(view, chosen))
}

fn is_relief(view: &GameView, chosen: &Move) -> bool {
    let gets_room = |&source: &CountryId| {
        let capacity = view.capacity(source);
        view.armies(source) >= capacity && view.need(source) <= capacity - 1.0
    };
    is_gather(chosen) && chosen.sources().iter().any(gets_room)
}

#[cfg(test)]
mod tests {
    use grab_core::Scenario;

    use super::*;

    #[test]
    fn the_coach_points_at_no_gather_that_a_click_would_refuse() {
        let view = Scenario::new(2)
            .country(20, 0, 5.0)
            .country(20, 0, 5.0)
            .country(20, 1, 30.0)
            .borders([(0, 1), (0, 2), (1, 2)])
            .view()
            .unwrap();
        assert_eq!(good_move(&view), None);
    }
}
