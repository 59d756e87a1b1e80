//! What a move does to the countries that it involves, taken from the real rules.

use std::fmt;

use bevy::prelude::*;
use grab_play::games::grab::rules::{CountryId, GameView, Grab, Move, MoveResult};

use super::geography::country_of;
use crate::board::{BoardScene, Cursor, Mode};

/// A country's armies before and after a move, rounded down as the map shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ArmyChange {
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

/// A move's effect.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Effect {
    /// The move.
    pub chosen: Move,
    /// What came of it.
    pub result: MoveResult,
    /// The target, then the sources.
    pub changes: Vec<ArmyChange>,
}

impl Effect {
    /// What a move would do, if it is legal.
    pub(super) fn forecast(view: &GameView, chosen: &Move) -> Option<Self> {
        Self::between(view, &view.try_move(chosen).ok()?, chosen)
    }

    /// What a move did, given the positions before and after it.
    pub(super) fn between(before: &GameView, after: &GameView, chosen: &Move) -> Option<Self> {
        before.check_move(chosen).ok()?;
        let result = after
            .last_round()
            .rfind(|played| played.player == before.me())?
            .result;
        let involved = chosen
            .target()
            .into_iter()
            .chain(chosen.sources().iter().copied());
        let change = |country| ArmyChange {
            country,
            before: before.armies(country) as u32,
            after: after.armies(country) as u32,
        };
        Some(Self {
            chosen: *chosen,
            result,
            changes: involved.map(change).collect(),
        })
    }

    /// The result in a word or two, as something yet to happen.
    pub(super) fn outlook(&self) -> String {
        match self.result {
            MoveResult::Conquered { .. } => "Attack wins".to_owned(),
            MoveResult::Repelled { .. } => "Attack fails".to_owned(),
            MoveResult::Gathered { armies } if armies < 0.05 => "Nothing to gather".to_owned(),
            MoveResult::Gathered { armies } => format!("Gather {armies:.1}"),
            _ => "Pass".to_owned(),
        }
    }
}

/// The moves that a board shows before they are played.
#[derive(Component, Default)]
pub(super) struct Forecasts {
    /// The hint.
    pub hint: Option<Effect>,
    /// What a click would do now. A picture previews its hint.
    pub preview: Option<Effect>,
}

pub(super) fn update_forecasts(boards: Query<(BoardScene<Grab>, Ref<Cursor>, &mut Forecasts)>) {
    for (scene, cursor, mut forecasts) in boards {
        if !scene.has_moved_on() && !scene.signs.is_changed() && !cursor.is_changed() {
            continue;
        }
        let view = scene.view();
        let hint = scene
            .signs
            .hint
            .and_then(|hint| Effect::forecast(view, &hint));
        let preview = match (scene.mode, scene.seating.acting, cursor.spot) {
            (Mode::Picture, ..) => hint.clone(),
            (_, Some(_), Some(spot)) => view
                .click(country_of(spot))
                .ok()
                .and_then(|click| Effect::forecast(view, &click)),
            _ => None,
        };
        *forecasts = Forecasts { hint, preview };
    }
}

#[cfg(test)]
mod tests {
    use grab_play::games::grab::rules::Scenario;

    use super::*;

    #[test]
    fn a_forecast_tells_a_win_from_a_failure_with_the_armies_afterwards() {
        let forecast = |attackers: f64| {
            let scenario = Scenario::new(2)
                .country(10, 0, attackers)
                .country(10, 1, 20.0)
                .borders([(0, 1)]);
            let view = scenario.view().unwrap();
            let effect = Effect::forecast(&view, &view.click(CountryId(1)).unwrap()).unwrap();
            (
                effect.outlook(),
                Vec::from_iter(effect.changes.iter().map(ArmyChange::to_string)),
            )
        };
        // 20 attackers strike with 10 and drop to 1; then both countries grow by 1.
        assert_eq!(
            forecast(21.0),
            (
                "Attack fails".to_owned(),
                vec!["20→11".to_owned(), "21→2".to_owned()]
            )
        );
        // 5 of the attackers are left, and the conquest brings 20 more. With no enemy left they all stay at home.
        assert_eq!(
            forecast(45.0),
            (
                "Attack wins".to_owned(),
                vec!["20→1".to_owned(), "45→25".to_owned()]
            )
        );
    }
}
