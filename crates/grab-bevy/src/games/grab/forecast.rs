//! The moves that the map tells of: the hint, what a click would do, and what the last click did.

use bevy::prelude::*;
pub(super) use grab_play::games::grab::effect::{ArmyChange, Effect};
use grab_play::games::grab::reasons::mentioned;
use grab_play::games::grab::rules::{CountryId, GameView, Grab, MoveResult};
use grab_play::games::grab::trace::TraceLine;

use super::geography::country_of;
use crate::board::{BoardScene, Cursor, Mode, MoveMade};
use crate::play::HintCard;

/// The moves that a board tells of.
#[derive(Component, Default)]
pub(super) struct Forecasts {
    /// The hint.
    pub hint: Option<Effect>,
    /// The countries that the hint's card speaks of, whose names are written on the map.
    pub named: Vec<CountryId>,
    /// What a click would do now. A picture previews its hint.
    pub preview: Option<Effect>,
    /// The player's last move, while the cursor stays on its target. Meanwhile there is no preview to cover it.
    pub just_played: Option<TraceLine>,
}

pub(super) fn update_forecasts(
    mut moves: MessageReader<MoveMade<Grab>>,
    mut boards: Query<(BoardScene<Grab>, Ref<Cursor>, &mut Forecasts)>,
    cards: Query<(), With<HintCard>>,
) {
    for made in moves.read() {
        if let Ok((scene, _, mut forecasts)) = boards.get_mut(made.board)
            && *scene.mode == Mode::Live
            && scene.is_local(made.seat)
        {
            forecasts.just_played.clone_from(&made.summary);
        }
    }
    for (scene, cursor, mut forecasts) in boards {
        if !scene.has_moved_on() && !scene.signs.is_changed() && !cursor.is_changed() {
            continue;
        }
        let view = scene.view();
        let pointed = cursor.spot.map(country_of);
        let hint = scene.signs.hint.and_then(|hint| Effect::of(view, &hint));
        let is_on_last_move = forecasts
            .just_played
            .as_ref()
            .is_some_and(|line| pointed.is_some() && line.effect.chosen.target() == pointed);
        if !is_on_last_move {
            forecasts.just_played = None;
        }
        forecasts.preview = match (scene.mode, scene.seating.acting, pointed) {
            (Mode::Picture, ..) => hint.clone(),
            (_, Some(_), Some(country)) if !is_on_last_move => view
                .click(country)
                .ok()
                .and_then(|click| Effect::of(view, &click)),
            _ => None,
        };
        if scene.signs.is_changed() {
            forecasts.named = match &scene.signs.hint {
                Some(hint) if cards.contains(scene.board) => mentioned(view, hint),
                _ => Vec::new(),
            };
        }
        forecasts.hint = hint;
    }
}

impl Forecasts {
    /// What the last click has come to, as it stands now.
    pub(super) fn result(&self, view: &GameView) -> Option<String> {
        let line = self.just_played.as_ref()?;
        let target = line.effect.chosen.target()?;
        let is_lost = view.owner(target) != Some(line.seat);
        Some(match line.effect.result {
            MoveResult::Conquered { .. } if is_lost => "Taken, and lost again".to_owned(),
            MoveResult::Gathered { .. } if is_lost => "Lost".to_owned(),
            _ => line.effect.outcome(),
        })
    }
}
