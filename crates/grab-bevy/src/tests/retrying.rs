//! Trying a game again that was played with other machines.

use grab_core::{Control, Grab, PlayerId};

use super::harness::{Client, small_grab};

#[test]
fn robots_take_the_seats_of_people_at_other_machines_but_not_of_those_at_this_one() {
    let client = Client::start(small_grab(1, 1));
    let opener = client.opener::<Grab>();
    let game = small_grab(2, 1).set_up().unwrap();
    let mut attempt = opener.attempt_at(game.record());
    let people_in_retry = |attempt: &_| {
        let session = opener.restart(game.record(), attempt).unwrap();
        let seats = session.source().seats().iter();
        Vec::from_iter(seats.map(|seat| seat.control == Control::Human))
    };
    assert_eq!(people_in_retry(&attempt), [true, true, false]);
    attempt.player = Some(PlayerId(1));
    assert_eq!(people_in_retry(&attempt), [false, true, false]);
}
