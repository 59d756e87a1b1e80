//! A position of Grab in figures and as text, for a robot's author.

use grab_core::GameView;
use grab_game::PlayerId;

pub(super) fn figures(view: &GameView, seat: PlayerId) -> Vec<(&'static str, f64)> {
    vec![
        ("countries", view.countries_of(seat).count() as f64),
        ("armies", view.total_armies(seat)),
    ]
}

/// A line for each country.
pub(super) fn describe(view: &GameView) -> String {
    let mut text = "Country  Seat    Armies  Capacity  Neighbours".to_owned();
    for country in view.map().countries() {
        let id = format!("#{country}");
        let Some(owner) = view.owner(country) else {
            text += &format!("\n{id:>7}  mountain");
            continue;
        };
        let mut neighbours = String::new();
        for neighbour in view.neighbours(country) {
            neighbours += &format!(" {neighbour}");
        }
        text += &format!(
            "\n{id:>7}  {:>4}  {:>8.1}  {:>8.1} {neighbours}",
            owner.0,
            view.armies(country),
            view.capacity(country)
        );
    }
    text
}
