//! Tries a level's coach, as a player who follows the golden border and as one who strays.

use grab_core::{CountryId, Game, GameView, Grab, Move, MoveResult, Outlines, Rng, View};
use grab_play::campaign::Level;
use grab_play::plan::Plan;

use crate::error::{Error, Result};
use crate::trial::{PERSON, Trial};

/// How many players who stray are tried.
const STRAYERS: u64 = 60;
/// The most rounds in which one of them clicks anywhere at all.
const LONGEST_STRAY: u64 = 3;
/// A gather of this many armies is plain to see.
const LARGE_GATHER: f64 = 8.0;
/// The coach must have won by this round.
const LAST_ROUND: u32 = 60;

/// One of the person's turns.
struct Turn {
    /// The index of the step that the coach shows.
    step: usize,
    view: GameView,
    chosen: Move,
}

/// Checks that the coach shows the level's idea and forgives a bad start. Returns the rounds that following it takes.
pub(crate) fn check(level: &Level<Grab>, plan: &Plan<Grab>) -> Result<u32> {
    let turns = play(level, plan, 0, &mut Rng::new(0))?.ok_or(Error::CoachLoses)?;
    let takes_each_step_at_once =
        (0..level.steps.len()).all(|step| turns.get(step).is_some_and(|turn| turn.step == step));
    if !takes_each_step_at_once || !shows_idea(&level.id, plan, &turns)? {
        return Err(Error::IdeaNotShown);
    }
    for player in 0..STRAYERS {
        let strays = 1 + player % LONGEST_STRAY;
        play(level, plan, strays, &mut Rng::new(player))?.ok_or(Error::Unforgiving)?;
    }
    Ok(turns.len() as u32)
}

/// Clicks anywhere for some rounds, and then follows the coach. Returns the turns if that conquers the map, with no
/// surrender to cut the lesson short.
fn play(
    level: &Level<Grab>,
    plan: &Plan<Grab>,
    strays: u64,
    rng: &mut Rng,
) -> Result<Option<Vec<Turn>>> {
    let mut trial = Trial::new(plan)?;
    let mut turns = Vec::new();
    let mut step = 0;
    while !trial.view().is_over() && !trial.is_offered() && trial.view().round() <= LAST_ROUND {
        let view = trial.view().clone();
        let chosen = if u64::from(view.round()) <= strays {
            rng.pick(&clicks(&view)).copied()
        } else {
            (level.steps[step].suggest)(&view)
        };
        let chosen = match chosen {
            Some(chosen) if clicks(&view).contains(&chosen) => chosen,
            // Only a player who has strayed may find nothing marked.
            None if strays > 0 => Move::Pass,
            _ => return Ok(None),
        };
        trial.play(chosen)?;
        let is_learnt = (level.steps[step].learnt)(&view, &chosen);
        turns.push(Turn { step, view, chosen });
        if is_learnt && step + 1 < level.steps.len() {
            step += 1;
        }
    }
    Ok(trial.is_conquered().then_some(turns))
}

fn clicks(view: &GameView) -> Vec<Move> {
    view.map()
        .land()
        .filter_map(|country| view.click(country).ok())
        .collect()
}

/// Whether the opening is a clear case of what the coach of this level talks about.
fn shows_idea(level: &str, plan: &Plan<Grab>, turns: &[Turn]) -> Result<bool> {
    let [first, second, rest @ ..] = turns else {
        return Ok(false);
    };
    let controls = Vec::from_iter(plan.seats.iter().map(|seat| seat.control));
    let outlines = Grab::setup(&plan.options, &controls, plan.seed)?.outlines()?;
    if level == "wrapped-edge" {
        return Ok(first.crosses_edge(&outlines));
    }
    // The edge has not been explained yet.
    if !first.aims_at_middle(&outlines)
        || !first.stays_on_map(&outlines)
        || !second.stays_on_map(&outlines)
    {
        return Ok(false);
    }
    Ok(match level {
        "attack" => first.chosen.sources().len() >= 2 && turns.iter().all(Turn::conquers),
        "failed-attack" => {
            !first.conquers()
                && second.chosen.target() == first.chosen.target()
                && second.conquers()
                && rest.iter().all(Turn::conquers)
        }
        "gather" => {
            let could_conquer = clicks(&first.view)
                .iter()
                .any(|click| first.view.wins(click));
            !could_conquer && second.uses_gather(first) && needed_first_move(plan, second)?
        }
        "counter-attack" => second.conquers() && always_loses_a_country(plan, &first.view)?,
        "growth" => {
            first.aims_at_biggest() && rest.first().is_some_and(|third| third.uses_gather(second))
        }
        _ => true,
    })
}

/// Whether a move of the second round would have failed after a pass in the first.
fn needed_first_move(plan: &Plan<Grab>, second: &Turn) -> Result<bool> {
    let mut trial = Trial::new(plan)?;
    trial.play(Move::Pass)?;
    Ok(!trial.view().wins(&second.chosen))
}

/// Whether the rival answers every first conquest with one of its own.
fn always_loses_a_country(plan: &Plan<Grab>, opening: &GameView) -> Result<bool> {
    for conquest in clicks(opening)
        .into_iter()
        .filter(|click| opening.wins(click))
    {
        let mut trial = Trial::new(plan)?;
        trial.play(conquest)?;
        let answer = trial
            .view()
            .last_round()
            .find(|played| played.player != PERSON);
        if !answer.is_some_and(|played| matches!(played.result, MoveResult::Conquered { .. })) {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Turn {
    fn conquers(&self) -> bool {
        self.view.wins(&self.chosen)
    }

    /// Whether the target is the rival's biggest country.
    fn aims_at_biggest(&self) -> bool {
        let view = &self.view;
        let foreign = view.map().land().filter(|&country| !view.is_mine(country));
        self.chosen.target() == foreign.max_by_key(|&country| view.size(country))
    }

    /// Whether the move conquers with the armies of an earlier, large gather.
    fn uses_gather(&self, earlier: &Turn) -> bool {
        let Move::Gather { target, sources } = &earlier.chosen else {
            return false;
        };
        let gathered: f64 = sources
            .iter()
            .map(|&source| earlier.view.spare(source))
            .sum();
        gathered >= LARGE_GATHER && self.conquers() && self.chosen.sources().contains(target)
    }

    /// Whether the target's number is well away from the map's edges.
    fn aims_at_middle(&self, outlines: &Outlines) -> bool {
        self.chosen.target().is_some_and(|target| {
            let [x, y] = outlines.countries()[target].label;
            let middle = 0.15..0.85;
            middle.contains(&(x / outlines.width())) && middle.contains(&(y / outlines.height()))
        })
    }

    /// Whether no arrow of the move crosses an edge of the map.
    fn stays_on_map(&self, outlines: &Outlines) -> bool {
        let is_on_map = |[x, y]: [f32; 2]| {
            (0.0..outlines.width()).contains(&x) && (0.0..outlines.height()).contains(&y)
        };
        self.chosen.target().is_some_and(|target| {
            self.chosen.sources().iter().all(|&source| {
                is_on_map(outlines.countries()[source].label)
                    && is_on_map(outlines.label_seen_from(source, target))
            })
        })
    }

    /// Whether the target lies wholly on one side of the map, and all the sources reach it from the other.
    fn crosses_edge(&self, outlines: &Outlines) -> bool {
        let Some(target) = self.chosen.target() else {
            return false;
        };
        let is_on_map = |x: f32| (0.0..outlines.width()).contains(&x);
        let [[left, _], [right, _]] = outlines.countries()[target].bounds;
        let margin = 0.03 * outlines.width();
        let comes_across = |&source: &CountryId| {
            let [x, _] = outlines.countries()[source].label;
            is_on_map(x) && !is_on_map(outlines.label_seen_from(source, target)[0])
        };
        is_on_map(left + margin)
            && is_on_map(right - margin)
            && self.chosen.sources().iter().all(comes_across)
    }
}
