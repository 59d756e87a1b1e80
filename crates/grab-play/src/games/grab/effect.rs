//! What a move does to the countries that it involves, taken from the real rules.

use std::fmt;

use grab_core::{CountryId, GameView, Move, MoveResult};

use super::clicks::is_empty_gather;
use crate::words::counted;

/// Some armies in words, rounded down as the map shows them.
pub fn armies(count: f64) -> String {
    if count > 0.0 && count < 1.0 {
        "less than 1 army".to_owned()
    } else {
        counted(count as u64, "army", "armies")
    }
}

/// A country's armies before and after a move, rounded down as the map shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArmyChange {
    /// The country.
    pub country: CountryId,
    /// Its armies before.
    pub before: u32,
    /// Its armies afterwards.
    pub after: u32,
}

impl fmt::Display for ArmyChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}→{}", self.before, self.after)
    }
}

/// A move's own effect. The growth that follows every move is no part of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    /// The move.
    pub chosen: Move,
    /// What comes of it.
    pub result: MoveResult,
    /// The target, then the sources.
    pub changes: Vec<ArmyChange>,
    /// The armies that the attackers lose, before any reward for a conquest.
    pub fallen: f64,
    is_empty_gather: bool,
}

impl Effect {
    /// What a move does in a position, if it is legal there.
    pub fn of(view: &GameView, chosen: &Move) -> Option<Self> {
        let (result, armies_after) = view.before_growth(chosen).ok()?;
        let involved = chosen
            .target()
            .into_iter()
            .chain(chosen.sources().iter().copied());
        let change = |(country, after): (CountryId, f64)| ArmyChange {
            country,
            before: view.armies(country) as u32,
            after: after as u32,
        };
        let fallen = match result {
            MoveResult::Conquered { losses, .. } | MoveResult::Repelled { losses, .. } => {
                losses / view.rules().attack
            }
            _ => 0.0,
        };
        Some(Self {
            chosen: *chosen,
            result,
            changes: involved.zip(armies_after).map(change).collect(),
            fallen,
            is_empty_gather: is_empty_gather(view, chosen),
        })
    }

    /// What a gather of so many armies adds, in words that agree with the target's number before and after.
    fn gain(&self, gathered: f64) -> String {
        match self.changes[0].after - self.changes[0].before {
            0 => armies(gathered),
            shown => counted(shown, "army", "armies"),
        }
    }

    /// The result in a word or two, as something yet to happen.
    pub fn outlook(&self) -> String {
        match self.result {
            MoveResult::Conquered { .. } => "Attack wins".to_owned(),
            // The map shows the last part of an army as 0.
            MoveResult::Repelled { .. } if self.changes[0].after == 0 => {
                "Attack just fails".to_owned()
            }
            MoveResult::Repelled { .. } => "Attack fails".to_owned(),
            MoveResult::Gathered { .. } if self.is_empty_gather => "Nothing to gather".to_owned(),
            MoveResult::Gathered { armies: count } => format!("Gather {}", self.gain(count)),
            _ => "Pass".to_owned(),
        }
    }

    /// The result in a word or two, once it has happened.
    pub fn outcome(&self) -> String {
        match self.result {
            MoveResult::Conquered { .. } => "Taken".to_owned(),
            MoveResult::Repelled { .. } => "Beaten back".to_owned(),
            MoveResult::Gathered { armies: count } => format!("Gathered {}", self.gain(count)),
            _ => "Passed".to_owned(),
        }
    }

    /// What the mover did, to follow their name. `place` is what the target is called.
    pub fn deed(&self, place: &str) -> String {
        match self.result {
            MoveResult::Conquered { .. } => format!("took {place}"),
            MoveResult::Repelled { .. } => format!("failed to take {place}"),
            MoveResult::Gathered { .. } if self.is_empty_gather => {
                format!("gathered nothing at {place}")
            }
            MoveResult::Gathered { armies: count } => {
                format!("gathered {} at {place}", armies(count))
            }
            _ => "passed".to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use grab_core::Scenario;

    use super::*;

    fn attack_on_twenty(attackers: f64) -> Effect {
        let scenario = Scenario::new(2)
            .country(10, 0, attackers)
            .country(10, 1, 20.0)
            .borders([(0, 1)]);
        let view = scenario.view().unwrap();
        Effect::of(&view, &view.click(CountryId(1)).unwrap()).unwrap()
    }

    fn changes(effect: &Effect) -> Vec<String> {
        effect.changes.iter().map(ArmyChange::to_string).collect()
    }

    #[test]
    fn the_words_agree_with_the_rounded_numbers() {
        let near_miss = attack_on_twenty(40.0);
        assert_eq!(changes(&near_miss)[0], "20→0");
        assert_eq!(near_miss.outlook(), "Attack just fails");

        let scenario = Scenario::new(2)
            .country(10, 0, 5.6)
            .country(10, 0, 9.6)
            .country(10, 1, 1.0)
            .borders([(0, 1), (1, 2)]);
        let view = scenario.view().unwrap();
        let gather = Effect::of(&view, &view.click(CountryId(1)).unwrap()).unwrap();
        assert_eq!(changes(&gather)[0], "9→15");
        assert_eq!(gather.outlook(), "Gather 6 armies");
    }

    #[test]
    fn an_effect_has_the_armies_that_the_move_leaves_without_the_growth_after_it() {
        // 20 attackers strike with 10 and drop to 1.
        let failure = attack_on_twenty(21.0);
        assert_eq!(failure.outlook(), "Attack fails");
        assert_eq!(changes(&failure), ["20→10", "21→1"]);
        assert_eq!(failure.fallen, 20.0);
        // 5 of the attackers are left, and the conquest brings 20 more. With no enemy left they all stay at home.
        let conquest = attack_on_twenty(45.0);
        assert_eq!(conquest.outlook(), "Attack wins");
        assert_eq!(changes(&conquest), ["20→0", "45→25"]);
    }
}
