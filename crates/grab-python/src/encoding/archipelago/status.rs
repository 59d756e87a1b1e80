//! What an observation says of the whole game. Both functions here go in the same order.

use archipelago_core::{Action, ArchipelagoView, Direction, Good, Port, STORE_LIMIT, Team};
use grab_game::{PlayerId, View};

use crate::encoding::encoded::seats_from;
use crate::json::name_of;

/// The score that an observation shows as 1.
const POINTS: f32 = 100.0;

pub(super) fn features() -> Vec<String> {
    let mut names = Vec::from(["on_turn", "round", "actions", "market_open"].map(String::from));
    for wind in Direction::ALL {
        names.push(format!("wind_{}", name_of(&wind)));
    }
    for after in 0..Team::ALL.len() {
        names.push(format!("points_{after}"));
        names.push(format!("out_{after}"));
    }
    for port in Port::ALL {
        let port = name_of(&port);
        names.push(format!("{port}_served"));
        for good in Good::ALL {
            names.push(format!("{port}_{}", name_of(&good)));
        }
    }
    names
}

pub(super) fn list(view: &ArchipelagoView, seat: PlayerId, mut put: impl FnMut(f32)) {
    let team_in = |seat: PlayerId| Team::ALL[seat.index()];
    put((view.turn() == Some(seat)).into());
    put(view.round() as f32 / view.options().last_round() as f32);
    put(f32::from(view.actions_taken()) / f32::from(Action::LIMIT));
    put(view.is_market_open().into());
    for wind in Direction::ALL {
        put((view.wind() == wind).into());
    }
    for team in seats_from(seat, Team::ALL.len()).map(team_in) {
        put(view.points(team) as f32 / POINTS);
        put(view.is_out(team).into());
    }
    for port in Port::ALL {
        put(view.serves(team_in(seat), port).into());
        for good in Good::ALL {
            let mut open = view.open_contracts();
            let contract = open.find(|contract| contract.port == port && contract.good == good);
            let amount = contract.map_or(0, |contract| contract.amount);
            put(f32::from(amount) / f32::from(STORE_LIMIT));
        }
    }
}
