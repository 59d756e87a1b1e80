//! The pictures of `show --svg`.

use grab_game::{Rng, View};
use grab_match::{Colour, Match, Seat};
use grab_play::{GameKind, Playable, with_game};

use crate::games;
use crate::support::{WorkDir, assert_says};

/// A colour that no palette has, and that is dark enough to stand on paper as it is.
const PLUM: [u8; 3] = [0x70, 0x10, 0x60];

/// The picture of a game after some random moves, with the first seat in this colour.
fn picture<G: Playable>(colour: Option<[u8; 3]>) -> String {
    let mut seats = vec![Seat::robot("<script>"); games::seats(G::KIND)];
    seats[0].colour = colour;
    let mut game = Match::<G>::new(G::Options::default(), seats, 1.into()).unwrap();
    let mut rng = Rng::new(1);
    for _ in 0..6 {
        let seat = game.view().turn().unwrap();
        let chosen = G::random_move(game.view(), &mut rng);
        game.play(seat, chosen).unwrap();
    }
    let dir = WorkDir::new();
    dir.write("game.ron", game.record().to_ron());
    dir.run("show game.ron --svg game.svg");
    dir.read("game.svg")
}

fn uses_the_seats_colours<G: Playable>() {
    let Colour(red, green, blue) = G::COLOURS[0];
    let usual = picture::<G>(None);
    assert_eq!(usual, picture::<G>(Some([red, green, blue])), "{}", G::NAME);
    assert_ne!(usual, picture::<G>(Some(PLUM)), "{}", G::NAME);
    assert_says(&usual, &["<svg", "</svg>"]);
    assert!(!usual.contains("script"), "{}", G::NAME);
}

#[test]
fn a_seat_has_its_chosen_colour_or_else_the_one_that_the_window_gives_it() {
    for game in GameKind::ALL {
        with_game!(game, G => uses_the_seats_colours::<G>());
    }
}
