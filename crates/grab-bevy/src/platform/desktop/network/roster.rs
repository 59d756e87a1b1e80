//! A roster in the words and colours that hosts and guests both show.

use bevy_egui::egui::Color32;
use grab_game::{Control, PlayerId};
use grab_match::Seat;
use grab_net::{Place, Roster};
use grab_play::{GameDetails, players};

use crate::ui::theme;

/// Each seat's colour as the game will show it.
pub(super) fn colours<G: GameDetails>(roster: &Roster) -> Vec<Color32> {
    let seats: Vec<_> = roster
        .places
        .iter()
        .map(|place| place.sitter().cloned().unwrap_or_else(|| Seat::human("")))
        .collect();
    players::colours::<G>(&seats)
        .into_iter()
        .map(theme::colour)
        .collect()
}

/// Who has a seat, in a few words.
pub(super) fn describe(place: &Place) -> String {
    match place {
        Place::Host(seat) if seat.control == Control::Human => format!("{} (host)", seat.name),
        Place::Away(seat) => format!("{} (away)", seat.name),
        Place::StandIn { robot, guest } => format!("{}, for {}", robot.label(), guest.name),
        place => place
            .sitter()
            .map_or_else(|| "Open for a guest".to_owned(), Seat::label),
    }
}

/// The seats that are waiting for their guests to come back, with those guests.
pub(super) fn away(roster: &Roster) -> impl Iterator<Item = (PlayerId, &Seat)> {
    roster.numbered().filter_map(|(seat, place)| match place {
        Place::Away(guest) => Some((seat, guest)),
        _ => None,
    })
}

/// The same as a phrase, such as "Ola is away", if anybody is.
pub(super) fn absentees(roster: &Roster) -> Option<String> {
    let names: Vec<_> = away(roster).map(|(_, guest)| &*guest.name).collect();
    match &names[..] {
        [] => None,
        [one] => Some(format!("{one} is away")),
        several => Some(format!("{} are away", several.join(", "))),
    }
}

/// The names of those who watch, as a list.
pub(super) fn watcher_names(roster: &Roster) -> String {
    let names: Vec<_> = roster
        .watchers
        .iter()
        .map(|watcher| &*watcher.seat.name)
        .collect();
    names.join(", ")
}

/// How many watch, as the end of a line in the bar.
pub(super) fn audience(roster: &Roster) -> String {
    match roster.watchers.len() {
        0 => String::new(),
        count => format!(" · {count} watching"),
    }
}
