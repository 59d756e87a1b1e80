//! Seats as the screen names and colours them.

use bevy_egui::egui::Color32;
use grab_game::{Control, PlayerId};
use grab_match::Seat;

use crate::board::{Board, Player};

/// The name of a lone person who has given none.
pub(crate) const YOU: &str = "You";

/// Names and colours for the seats. Seats with the same name are numbered.
pub(crate) fn players<B: Board>(
    seats: &[Seat],
    is_local: impl Fn(PlayerId) -> bool,
) -> Vec<Player> {
    let player = |id: PlayerId| {
        let (seat, earlier) = (&seats[id.index()], &seats[..id.index()]);
        let namesakes =
            |among: &[Seat]| among.iter().filter(|other| other.name == seat.name).count();
        let name = match namesakes(seats) {
            1 => seat.name.clone(),
            _ => format!("{} {}", seat.name, namesakes(earlier) + 1),
        };
        Player {
            name,
            colour: colour::<B>(seat, id.index()),
            local: is_local(id),
        }
    };
    PlayerId::all(seats.len()).map(player).collect()
}

/// The colour chosen for a seat, or else the board's for its place.
pub(crate) fn colour<B: Board>(seat: &Seat, place: usize) -> Color32 {
    seat.colour.map_or(
        B::COLOURS[place % B::COLOURS.len()],
        |[red, green, blue]| Color32::from_rgb(red, green, blue),
    )
}

/// Names the people who have no name: the first after the player, and the others by their seats.
pub(crate) fn name_people(seats: &mut [Seat], player_name: &str) {
    let alone = seats
        .iter()
        .filter(|seat| seat.control == Control::Human)
        .count()
        == 1;
    let people = seats
        .iter_mut()
        .enumerate()
        .filter(|(_, seat)| seat.control == Control::Human);
    for (order, (place, seat)) in people
        .enumerate()
        .filter(|(_, (_, seat))| seat.name.trim().is_empty())
    {
        seat.name = match player_name.trim() {
            "" if alone => YOU.to_owned(),
            name if order == 0 && !name.is_empty() => name.to_owned(),
            _ => format!("Player {}", place + 1),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::grab::GrabBoard;

    fn names(mut seats: Vec<Seat>, player_name: &str) -> Vec<String> {
        name_people(&mut seats, player_name);
        players::<GrabBoard>(&seats, |_| false)
            .into_iter()
            .map(|player| player.name)
            .collect()
    }

    #[test]
    fn every_seat_gets_a_name_of_its_own() {
        let (person, robot) = (Seat::human(""), Seat::robot("Ace"));
        assert_eq!(
            names(vec![person.clone(), robot.clone(), robot.clone()], ""),
            ["You", "Ace 1", "Ace 2"]
        );
        assert_eq!(
            names(vec![robot, person.clone(), person.clone()], "Ola"),
            ["Ace", "Ola", "Player 3"]
        );
        assert_eq!(
            names(vec![person.clone(), person], ""),
            ["Player 1", "Player 2"]
        );
    }
}
