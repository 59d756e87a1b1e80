//! What an action is about, and how a player would say it. `view` is always the position before it.

use archipelago_core::{Action, ArchipelagoView, Event, Good, Port, Side, Tile};

use super::landmarks;
use crate::take_back::TakeBack;

/// The tile that an action is about.
pub fn subject(view: &ArchipelagoView, action: &Action) -> Option<Tile> {
    let beside = |ship, side: Side| view.ship(view.me(), ship)?.at.step(side);
    match *action {
        Action::Move { to, .. } => Some(to),
        Action::Build { harbour, .. } => Some(harbour),
        Action::Claim { ship, side }
        | Action::Load { ship, side, .. }
        | Action::Unload { ship, side, .. } => beside(ship, side),
        Action::Deliver { ship } => Some(view.ship(view.me(), ship)?.at),
        _ => None,
    }
}

/// The good that a legal action moves or claims.
pub fn good_of(view: &ArchipelagoView, action: &Action) -> Option<Good> {
    match *action {
        Action::Unload { ship, .. } | Action::Deliver { ship } => {
            Some(view.ship(view.me(), ship)?.cargo?.good)
        }
        _ => {
            let resource = view.resource_at(subject(view, action)?);
            resource
                .map(|resource| resource.good)
                .or(view.store(view.me()).map(|store| store.good))
        }
    }
}

/// An action in a player's words.
pub fn describe(view: &ArchipelagoView, action: &Action) -> String {
    let port = subject(view, action).and_then(Port::with_harbour);
    match (*action, good_of(view, action), port) {
        (Action::Claim { .. }, Some(good), _) => format!("claim the {}", good.source()),
        (Action::Load { ship, quantity, .. }, Some(good), _) => {
            format!("load {quantity} {good} onto the {ship}")
        }
        (Action::Unload { ship, quantity, .. }, Some(good), _) => {
            format!("unload {quantity} {good} from the {ship}")
        }
        (Action::Deliver { .. }, Some(good), Some(port)) => format!("deliver the {good} to {port}"),
        _ => action.to_string(),
    }
}

/// The same with landmarks in the place of coordinates.
pub fn order(view: &ArchipelagoView, action: &Action) -> String {
    match *action {
        Action::Move { ship, to } => match view.ship(view.me(), ship) {
            Some(moored) => format!("sail the {ship} {}", landmarks::way(view, moored.at, to)),
            None => describe(view, action),
        },
        Action::Build { kind, .. } => format!("build a {kind}"),
        _ => describe(view, action),
    }
}

/// An action can be taken back unless chance had a part in it: it explored an island, or it ended the turn.
pub(super) fn take_back(before: &ArchipelagoView, _: &Action, after: &ArchipelagoView) -> TakeBack {
    let is_same_turn = after.actions_taken() > before.actions_taken();
    let mut events = after.events_since(before.event_count());
    if is_same_turn && !events.any(|event| matches!(event, Event::Discovered { .. })) {
        TakeBack::Free
    } else {
        TakeBack::Never
    }
}
