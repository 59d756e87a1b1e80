//! A roster in the words and colours that hosts and guests both show.

use bevy_egui::egui::Color32;
use grab_game::{Control, PlayerId};
use grab_match::Seat;
use grab_net::{GuestId, Place, Roster};
use grab_play::{GameDetails, players};

use super::hosted::HOST;
use crate::ui::theme;

/// Each seat's colour as the game will show it.
pub(super) fn colours<G: GameDetails>(roster: &Roster) -> Vec<Color32> {
    players::colours::<G>(&roster.expected_seats())
        .into_iter()
        .map(theme::colour)
        .collect()
}

/// The host's name, with a mark that says so unless the name does.
pub(super) fn as_host(name: &str) -> String {
    if name == HOST {
        return name.to_owned();
    }
    format!("{name} (host)")
}

/// Who has a seat, in a few words.
pub(super) fn describe(place: &Place) -> String {
    match place {
        Place::Host(seat) if seat.control == Control::Human => as_host(&seat.name),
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
    phrase(&names, "is away", "are away")
}

/// Names with the words for one of them or for several, unless there are none.
fn phrase(names: &[&str], of_one: &str, of_several: &str) -> Option<String> {
    match names {
        [] => None,
        [one] => Some(format!("{one} {of_one}")),
        several => Some(format!("{} {of_several}", several.join(", "))),
    }
}

/// The guests who have a seat and are connected.
pub(super) fn seated_guests(roster: &Roster) -> impl Iterator<Item = (GuestId, &Seat)> {
    roster.places.iter().filter_map(|place| match place {
        Place::Guest(id, seat) => Some((*id, seat)),
        _ => None,
    })
}

/// How many seats it takes for the people at the host's screen and every guest who would play.
pub(super) fn people(roster: &Roster) -> usize {
    let is_person = |it: &&Place| matches!(it, Place::Host(seat) if seat.control == Control::Human);
    let here = roster.places.iter().filter(is_person).count();
    let waiting = roster.watchers.iter().filter(|it| it.would_play).count();
    here + seated_guests(roster).count() + waiting
}

/// The names of the seated guests who are still at the last game, or else of those who are not.
fn guest_names(roster: &Roster, are_lingering: bool) -> Vec<&str> {
    seated_guests(roster)
        .filter(|(id, _)| roster.lingering.contains(id) == are_lingering)
        .map(|(_, guest)| &*guest.name)
        .collect()
}

/// Who has come back to the lobby, such as "Ola wants a rematch", if anybody has.
pub(super) fn challengers(roster: &Roster) -> Option<String> {
    let names = guest_names(roster, false);
    phrase(&names, "wants a rematch", "want a rematch")
}

/// Whom a lobby has to wait for, as a sentence, if anybody.
pub(super) fn what_start_waits_for(roster: &Roster) -> Option<String> {
    if roster.seats().is_none() {
        return Some("Every seat needs a guest, a robot or you.".to_owned());
    }
    let names = guest_names(roster, true);
    phrase(
        &names,
        "is still at the last game…",
        "are still at the last game…",
    )
}

/// Which game of the series is being played and how that stands, as the end of a line in the bar.
pub(super) fn series(roster: &Roster) -> String {
    match roster.score.games {
        0 => String::new(),
        games => format!(" · Game {}: {}", games.saturating_add(1), roster.score),
    }
}

/// The same between two games, as the start of a line.
pub(super) fn standing(roster: &Roster) -> String {
    format!("Score: {}", roster.score)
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
