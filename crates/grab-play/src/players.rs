//! Seats as a screen names and colours them.

use grab_game::{Control, PlayerId};
use grab_match::{Colour, Seat};

use crate::details::GameDetails;
use crate::palette;

/// The name of a lone person who has given none.
pub const YOU: &str = "You";

/// A seat as a screen shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    /// Plain text, and different for each seat.
    pub name: String,
    /// The seat's colour.
    pub colour: Colour,
    /// Whether a person at this screen plays it.
    pub is_local: bool,
}

/// Names and colours for the seats. Seats with the same name are numbered.
pub fn players<G: GameDetails>(seats: &[Seat], is_local: impl Fn(PlayerId) -> bool) -> Vec<Player> {
    let colours = colours::<G>(seats);
    let player = |id: PlayerId| {
        let seat = &seats[id.index()];
        let namesakes =
            |among: &[Seat]| among.iter().filter(|other| other.name == seat.name).count();
        let name = match namesakes(seats) {
            1 => seat.name.clone(),
            _ => format!("{} {}", seat.name, namesakes(&seats[..id.index()]) + 1),
        };
        Player {
            name,
            colour: colours[id.index()],
            is_local: is_local(id),
        }
    };
    PlayerId::all(seats.len()).map(player).collect()
}

/// The colour chosen for a seat, or else the game's colour for its index.
pub fn colour<G: GameDetails>(seat: &Seat, index: usize) -> Colour {
    match seat.colour {
        Some([red, green, blue]) => Colour(red, green, blue),
        None => G::COLOURS[index % G::COLOURS.len()],
    }
}

/// What the seat with this index is called, whoever has it.
pub fn seat_title<G: GameDetails>(index: usize) -> String {
    match G::SEAT_NAMES.get(index) {
        Some(&name) => name.to_owned(),
        None => format!("Seat {}", index + 1),
    }
}

/// Names the people who have no name: the first after the player, and the others by their seats.
pub fn name_people(seats: &mut [Seat], player_name: &str) {
    let player_name = player_name.trim();
    let people: Vec<_> = (0..seats.len())
        .filter(|&index| seats[index].control == Control::Human)
        .collect();
    for &index in &people {
        if !seats[index].name.trim().is_empty() {
            continue;
        }
        seats[index].name = if index == people[0] && !player_name.is_empty() {
            player_name.to_owned()
        } else if people.len() == 1 {
            YOU.to_owned()
        } else {
            format!("Player {}", index + 1)
        };
    }
}

/// The colours that the seats are shown in, no two alike. Where two want the same, one gets a free colour.
pub fn colours<G: GameDetails>(seats: &[Seat]) -> Vec<Colour> {
    let wanted = |(index, seat)| colour::<G>(seat, index);
    let mut colours: Vec<_> = seats.iter().enumerate().map(wanted).collect();
    // Colours that were chosen come first, and then each seat's usual one.
    let mut order = Vec::from_iter(0..seats.len());
    order.sort_by_key(|&index| seats[index].colour.is_none());
    let mut taken = Vec::new();
    let mut clashing = Vec::new();
    for index in order {
        if is_free(colours[index], &taken) {
            taken.push(colours[index]);
        } else {
            clashing.push(index);
        }
    }
    for index in clashing {
        let usual = G::COLOURS.iter().chain(&palette::SEATS).copied();
        let mut offered = usual.chain(spare_colours());
        if let Some(free) = offered.find(|&other| is_free(other, &taken)) {
            colours[index] = free;
            taken.push(free);
        }
    }
    colours
}

/// Colours so far apart that no seat's is like more than two of them, so one is always free.
fn spare_colours() -> impl Iterator<Item = Colour> {
    const LEVELS: [u8; 4] = [85, 170, 0, 255];
    (0..64).map(|index| Colour(LEVELS[index % 4], LEVELS[index / 4 % 4], LEVELS[index / 16]))
}

/// Writes its free colour into each seat that cannot have the one that it wants.
pub(crate) fn settle_colours<G: GameDetails>(seats: &mut [Seat]) {
    for (index, shown) in colours::<G>(seats).into_iter().enumerate() {
        if shown != colour::<G>(&seats[index], index) {
            set_colour(&mut seats[index], shown);
        }
    }
}

/// Makes a colour a seat's chosen one.
pub(crate) fn set_colour(seat: &mut Seat, Colour(red, green, blue): Colour) {
    seat.colour = Some([red, green, blue]);
}

/// Seats that can be told apart on screen, whatever names and colours people on different machines have chosen.
pub fn distinct<G: GameDetails>(seats: &[Seat]) -> Vec<Seat> {
    let mut seats = seats.to_vec();
    settle_colours::<G>(&mut seats);
    for seat in &mut seats {
        if seat.name == YOU {
            seat.name = format!("“{YOU}”");
        }
    }
    seats
}

fn is_free(wanted: Colour, taken: &[Colour]) -> bool {
    !taken.iter().any(|&other| are_alike(wanted, other))
}

/// Whether two colours are too close for two seats to have them.
pub(crate) fn are_alike(one: Colour, other: Colour) -> bool {
    /// The least sum of the differences in red, green and blue. The closest two of the usual colours just pass.
    const APART: u32 = 60;
    let gap = |one: u8, other: u8| u32::from(one.abs_diff(other));
    gap(one.0, other.0) + gap(one.1, other.1) + gap(one.2, other.2) < APART
}

#[cfg(test)]
mod tests {
    use grab_core::Grab;

    use super::*;

    fn names(mut seats: Vec<Seat>, player_name: &str) -> Vec<String> {
        name_people(&mut seats, player_name);
        players::<Grab>(&seats, |_| false)
            .into_iter()
            .map(|player| player.name)
            .collect()
    }

    fn coloured(colour: Option<Colour>) -> Seat {
        let mut seat = Seat::human("Ola");
        seat.colour = colour.map(|Colour(red, green, blue)| [red, green, blue]);
        seat
    }

    #[test]
    fn every_seat_gets_a_name_of_its_own() {
        let person = Seat::human("");
        let robot = Seat::robot("Ace");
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

    #[test]
    fn a_chosen_colour_wins_and_clashes_get_free_ones() {
        let [red, blue, yellow, green, ..] = palette::SEATS;
        let seats = distinct::<Grab>(&[None, Some(red), None, Some(red)].map(coloured));
        let shown: Vec<_> = players::<Grab>(&seats, |_| false)
            .iter()
            .map(|player| player.colour)
            .collect();
        assert_eq!(shown, [green, red, yellow, blue]);
        assert_eq!(distinct::<Grab>(&seats), seats);
    }

    #[test]
    fn the_usual_colours_are_left_alone() {
        let seats = vec![coloured(None); palette::SEATS.len()];
        assert_eq!(distinct::<Grab>(&seats), seats);
    }

    #[test]
    fn no_two_players_look_alike_whatever_their_seats_say() {
        let mut rng = grab_game::Rng::new(1);
        for _ in 0..300 {
            // Each lies between two usual colours, and so may rule both out.
            let seats = [(); 16].map(|()| {
                let mut any = || palette::SEATS[rng.between(0, 15) as usize];
                coloured(Some(palette::mix(any(), any(), 0.5)))
            });
            let mut taken = Vec::new();
            for player in players::<Grab>(&seats, |_| false) {
                assert!(is_free(player.colour, &taken), "{seats:?}");
                taken.push(player.colour);
            }
        }
    }
}
