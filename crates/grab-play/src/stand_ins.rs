//! The names of robots that have taken over a seat.

use grab_game::{Control, Game, PlayerId};
use grab_match::{Event, Record, Seat};

/// Renames the robots among the present `seats` that did not begin the game.
///
/// One that plays for a person who `is_still_here` takes that person's name, so that the result is theirs. Any other is
/// marked, which also keeps it out of its namesakes' numbering.
pub(crate) fn name_stand_ins<G: Game>(
    seats: &mut [Seat],
    record: &Record<G>,
    is_still_here: impl Fn(PlayerId) -> bool,
) {
    for ((id, seat), first) in PlayerId::all(seats.len()).zip(seats).zip(&record.seats) {
        if seat.control != Control::Robot {
            continue;
        }
        match last_person(record, id) {
            Some(person) if is_still_here(id) => seat.name.clone_from(&person.name),
            _ if seat.name != first.name => seat.name.push_str(" (stand-in)"),
            _ => {}
        }
    }
}

/// The last person who has had a seat.
pub(crate) fn last_person<G: Game>(record: &Record<G>, seat: PlayerId) -> Option<&Seat> {
    let successors = record.events.iter().filter_map(|event| match event {
        Event::HandOver(handed, successor) if *handed == seat => Some(&**successor),
        _ => None,
    });
    std::iter::once(&record.seats[seat.index()])
        .chain(successors)
        .rfind(|sitter| sitter.control == Control::Human)
}
