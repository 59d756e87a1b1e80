//! Who gains a seat and who loses one when a lobby's number of seats changes.

use grab_game::Control;
use grab_match::Seat;

use super::room::Holder;

/// Whether a robot on the host's machine has a seat.
pub(super) fn is_robot_here(holder: &Holder) -> bool {
    matches!(holder, Holder::Host(seat) if seat.control == Control::Robot)
}

/// Takes seats away until there are at most `count`: each time the last of those with the least claim.
pub(super) fn shrink(holders: &mut Vec<Holder>, count: usize) {
    while holders.len() > count {
        let from_last = (0..holders.len()).rev();
        if let Some(weakest) = from_last.min_by_key(|&index| claim(&holders[index])) {
            holders.remove(weakest);
        }
    }
}

fn claim(holder: &Holder) -> u8 {
    match holder {
        Holder::Host(_) if is_robot_here(holder) => 0,
        Holder::Open => 1,
        Holder::Guest { .. } => 2,
        Holder::Host(_) => 3,
    }
}

/// Adds seats until there are at least `count`, for the `waiting` guests and then for robots.
pub(super) fn grow(
    holders: &mut Vec<Holder>,
    count: usize,
    waiting: Vec<Holder>,
    robot: impl Fn(usize) -> Seat,
) {
    let free = count.saturating_sub(holders.len());
    holders.extend(waiting.into_iter().take(free));
    while holders.len() < count {
        let robots = holders.iter().filter(|it| is_robot_here(it)).count();
        holders.push(Holder::Host(robot(robots)));
    }
}
