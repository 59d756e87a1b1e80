//! Archipelago as numbers. All of it is read from the view, which holds nothing hidden.

mod actions;
mod board;
mod status;

use archipelago_core::{Action, Archipelago, ArchipelagoView, IllegalAction};
use grab_game::PlayerId;

pub(crate) use self::board::ACROSS;
use super::encoded::Encoded;

impl Encoded for Archipelago {
    const BOARD_FEATURES: &[&str] = &board::FEATURES;

    fn board_shape(_view: &ArchipelagoView) -> Vec<usize> {
        vec![ACROSS, ACROSS]
    }

    fn status_features(_seats: usize) -> Vec<String> {
        status::features()
    }

    fn write_board(view: &ArchipelagoView, seat: PlayerId, numbers: &mut [f32]) {
        board::write(view, seat, numbers);
    }

    fn list_status(view: &ArchipelagoView, seat: PlayerId, put: impl FnMut(f32)) {
        status::list(view, seat, put);
    }

    fn legal_moves(view: &ArchipelagoView) -> Vec<Action> {
        view.legal_actions()
    }

    fn action_count(view: &ArchipelagoView) -> usize {
        actions::of(view.me()).count()
    }

    fn decode(view: &ArchipelagoView, action: usize) -> Result<Action, IllegalAction> {
        let chosen = actions::of(view.me()).get(action);
        view.check(&chosen)?;
        Ok(chosen)
    }

    fn encode(view: &ArchipelagoView, chosen: &Action) -> Option<usize> {
        actions::of(view.me()).number_of(chosen)
    }
}
