//! Colours and line-ups hold while the seats are changed.

use std::collections::HashSet;

use grab_core::{Grab, GrabOptions};
use grab_game::{Control, Options};
use grab_match::{Colour, Seat};
use grab_play::GameDetails;
use grab_play::draft::Draft;
use grab_play::palette::SEATS;
use grab_play::players::{colour, colours};

use super::harness::{Client, small_grab};
use super::platform::RandomRobots;

const HARD: [&str; 3] = ["Tactician", "Strategist", "Tactician"];

fn assert_hard(seats: &[Seat]) {
    let robots = seats.iter().filter(|seat| seat.control == Control::Robot);
    let names: Vec<_> = robots.map(|seat| seat.name.as_str()).collect();
    let wanted: Vec<_> = HARD.into_iter().cycle().take(names.len()).collect();
    assert_eq!(names, wanted);
}

fn assert_colours_differ(seats: &[Seat]) {
    let mut taken = HashSet::new();
    for (index, seat) in seats.iter().enumerate() {
        let Colour(red, green, blue) = colour::<Grab>(seat, index);
        assert!(taken.insert([red, green, blue]), "{seats:?}");
    }
}

/// Clicks these in Options, and returns the seats of the game that Apply starts.
fn apply(client: &mut Client, buttons: &[&str]) -> Vec<Seat> {
    client.click("Options");
    for button in buttons {
        client.click(button);
    }
    client.click("Apply");
    client.live::<Grab>().source().seats().to_vec()
}

#[test]
fn hard_holds_when_the_number_of_robots_changes() {
    let mut client = Client::start(small_grab(1, 1));
    for (buttons, count) in [
        (&["Hard", "Add robot", "Add robot"][..], 6),
        (&["Remove Seat 2"], 5),
        (&["Seat 3", "Person"], 5),
        (&["I play"], 5),
        (&["I play"], 5),
        (&["Nine robots preset"], 10),
    ] {
        let seats = apply(&mut client, buttons);
        assert_eq!(seats.len(), count, "{buttons:?}");
        assert_hard(&seats);
    }
}

#[test]
fn hard_holds_through_every_preset_and_random_options_and_a_mix_is_left_alone() {
    let robots = RandomRobots::default();
    let mut draft = Draft::<Grab>::usual(&robots, 1.into());
    draft.seats = draft.lined_up(&Grab::LINE_UPS[2], &robots);
    for preset in GrabOptions::presets() {
        draft.take_preset(&preset, &robots);
        assert_hard(&draft.seats);
    }
    draft.seats.truncate(2);
    draft.is_random = true;
    for seed in 0..20 {
        draft.seed = seed.into();
        assert_hard(&draft.plan(&robots, 1.5).seats);
    }

    draft.seats.push(Seat::robot("Mine"));
    draft.add_robot(&robots);
    draft.remove_seat(0, &robots);
    assert_eq!(
        draft.seats,
        ["Tactician", "Mine", "Random"].map(Seat::robot)
    );
}

#[test]
fn picking_another_seats_colour_swaps_the_two() {
    let mut client = Client::start(small_grab(1, 1));
    let seats = apply(&mut client, &["Colour of Seat 1", "Colour 2"]);
    assert_eq!(
        colours::<Grab>(&seats),
        [1, 0, 2, 3].map(|seat| SEATS[seat])
    );
    assert_colours_differ(&seats);

    let seats = apply(&mut client, &["Colour of Seat 1", "Colour 5", "Add robot"]);
    assert_eq!(colours::<Grab>(&seats)[0], SEATS[4]);
    assert_colours_differ(&seats);
}

#[test]
fn a_freely_picked_or_remembered_colour_is_no_other_seats() {
    let robots = RandomRobots::default();
    let mut draft = Draft::<Grab>::usual(&robots, 1.into());
    draft.set_colour(0, Colour(10, 10, 10));
    draft.set_colour(3, Colour(12, 10, 10));
    let shown = colours::<Grab>(&draft.seats);
    assert_eq!(shown, [SEATS[0], SEATS[1], SEATS[2], Colour(12, 10, 10)]);

    let mut choices = draft.choices();
    for seat in &mut choices.seats {
        seat.colour = Some([1, 2, 3]);
    }
    let remembered = Draft::<Grab>::remembered(Some(&choices), &robots, 1.into());
    assert_colours_differ(&remembered.plan(&robots, 1.5).seats);
}
