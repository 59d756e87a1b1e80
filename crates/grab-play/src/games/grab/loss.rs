//! What a mistake lost, in a player's terms.

use grab_core::{CountryId, GameView, Grab, MoveResult};

use super::coach::{HORIZON, follow};
use super::effect::{Effect, armies};
use super::names::name;
use super::prospects::Prospects;
use super::reasons::largest;
use crate::choice::Choice;
use crate::words::counted;

/// What the player did, what that lost at once, and what it comes to in the long run.
pub(super) fn tell(choice: &Choice<Grab>) -> String {
    let view = choice.view;
    let name = |country| name(view.map(), country);
    let mut sentences = Vec::new();
    if let Some(effect) = Effect::of(view, choice.played) {
        let place = choice.played.target().map(name).unwrap_or_default();
        let mut deed = format!("You {}", effect.deed(&place));
        if matches!(effect.result, MoveResult::Repelled { .. }) {
            deed = format!("{deed} and lost {}", armies(effect.fallen));
        } else if let Some(missed) = missed_conquest(choice) {
            deed = format!("{deed}, and missed the conquest of {}", name(missed));
        }
        sentences.push(format!("{deed}."));
    }
    match needless_loss(choice) {
        Some(lost) if view.is_mine(lost) => {
            sentences.push(format!("That left {} open, and it fell.", name(lost)));
        }
        Some(_) => sentences.push("It was taken straight back.".to_owned()),
        None => {}
    }
    sentences.push(long_run(choice));
    sentences.join(" ")
}

/// The country that the better move takes, if the one played takes none.
fn missed_conquest(choice: &Choice<Grab>) -> Option<CountryId> {
    if choice.view.wins(choice.better) && !choice.view.wins(choice.played) {
        choice.better.target()
    } else {
        None
    }
}

/// The largest country that did fall before the player's next turn, and would not have been in danger after the better
/// move.
fn needless_loss(choice: &Choice<Grab>) -> Option<CountryId> {
    let me = choice.view.me();
    let played = Prospects::after(choice.view, choice.played)?;
    let better = Prospects::after(choice.view, choice.better)?;
    let lost = played.dangers.into_keys().filter(|&country| {
        choice.next_turn.owner(country) != Some(me) && !better.is_in_danger(country)
    });
    largest(choice.view, lost)
}

/// An estimate of what the player has less of some rounds later.
fn long_run(choice: &Choice<Grab>) -> String {
    let me = choice.view.me();
    let played = follow(choice.view, choice.played);
    let better = follow(choice.view, choice.better);
    let countries = |view: &GameView| view.countries_of(me).count();
    let fewer_countries = countries(&better).saturating_sub(countries(&played));
    let fewer_armies = better.total_armies(me) - played.total_armies(me);
    let mut losses = Vec::new();
    if fewer_countries > 0 {
        losses.push(counted(fewer_countries, "country", "countries"));
    }
    if fewer_armies >= 1.0 {
        losses.push(armies(fewer_armies));
    }
    if losses.is_empty() {
        "It is likely to leave you worse placed against your strongest rival.".to_owned()
    } else {
        format!("Likely loss in {HORIZON} rounds: {}.", losses.join(" and "))
    }
}

#[cfg(test)]
mod tests {
    use grab_core::{Move, Scenario};

    use super::*;

    /// I hold countries 0 and 1 of a row of four. The rival answers my move with a click on 1, or with a pass.
    fn story(armies: [f64; 4], played: Option<u16>, better: u16, strikes_back: bool) -> String {
        let mut scenario = Scenario::new(2).borders([(0, 1), (1, 2), (2, 3)]);
        for (owner, armies) in [0, 0, 1, 1].into_iter().zip(armies) {
            scenario = scenario.country(20, owner, armies);
        }
        let view = scenario.view().unwrap();
        let click = |id| view.click(CountryId(id)).unwrap();
        let played = played.map_or(Move::Pass, click);
        let after = view.try_move(&played).unwrap();
        let answer = if strikes_back {
            after.click(CountryId(1)).unwrap()
        } else {
            Move::Pass
        };
        let story = tell(&Choice {
            view: &view,
            played: &played,
            better: &click(better),
            next_turn: &after.try_move(&answer).unwrap(),
            cost: 1.0,
        });
        story
            .replace(&name(view.map(), CountryId(1)), "Home")
            .replace(&name(view.map(), CountryId(2)), "Abroad")
    }

    #[test]
    fn a_failed_attack_has_its_dead_and_a_country_falls_only_if_it_did() {
        let fell = story([20.0, 11.0, 20.0, 1.0], Some(2), 1, true);
        let failure = "You failed to take Abroad and lost 10 armies. ";
        assert!(fell.starts_with(failure), "{fell}");
        assert!(fell.contains("That left Home open, and it fell."), "{fell}");
        let spared = story([20.0, 11.0, 20.0, 1.0], Some(2), 1, false);
        assert!(
            spared.starts_with(failure) && !spared.contains("fell"),
            "{spared}"
        );
    }

    #[test]
    fn a_pass_names_the_conquest_that_it_missed() {
        let missed = story([1.0, 20.0, 8.0, 20.0], None, 2, false);
        let beginning = "You passed, and missed the conquest of Abroad. ";
        assert!(missed.starts_with(beginning), "{missed}");
    }
}
