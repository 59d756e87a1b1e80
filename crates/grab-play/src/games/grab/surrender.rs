//! When beaten robots offer to give up.

use grab_core::{Control, GameView, PlayerId, View};
use grab_match::Seat;

/// Whether all the robots that still play would give up to `leader`.
pub fn is_offered(view: &GameView, leader: PlayerId, seats: &[Seat]) -> bool {
    let mut rivals = view
        .players()
        .filter(|&rival| rival != leader && !view.is_out(rival));
    !view.is_over()
        && view.round() > 10
        && view.land_share(leader) >= 0.75
        && rivals.all(|rival| seats[rival.index()].control == Control::Robot)
}
