//! Dots: encircle the other player's dots.

pub mod ending;
mod lessons;
mod lines;
mod mistakes;
pub mod palette;
mod position;
mod reasons;
pub mod sgf;
mod svg;
pub mod words;

pub use dots_core as rules;
use dots_core::{Dots, DotsView, Move, Side};
use grab_game::{PlayerId, Spot};
use grab_match::{Colour, Record};

use crate::campaign::{Course, Level};
use crate::choice::{BetterLine, Choice};
use crate::details::{GameDetails, LineUp, Regret};
use crate::take_back::{TakeBack, TakeBackRule};

impl GameDetails for Dots {
    const ABOUT: &'static str = "Encircle your rival's dots on a squared page.";
    const SCORE_TITLE: &'static str = "Score";
    const HAS_CHANCE: bool = false;
    const COLOURS: &'static [Colour] = &palette::SEATS;
    const SEAT_NAMES: &'static [&'static str] = &["First", "Second"];
    const ADVISER: &'static str = "Master";
    const LINE_UPS: &'static [LineUp] = &[
        LineUp {
            name: "Easy",
            help: "Pupil, which captures and escapes but looks no further.",
            robots: &["Pupil"],
        },
        LineUp {
            name: "Normal",
            help: "Scholar, which reads a few moves ahead.",
            robots: &["Scholar"],
        },
        LineUp {
            name: "Hard",
            help: "Master, which plans, and reads ladders to their end.",
            robots: &["Master"],
        },
    ];
    const USUAL_LINE_UP: usize = 1;
    const MAIN_OPTIONS: &'static [&'static str] = &["rules", "width", "height", "start", "scoring"];
    const REGRET: Option<Regret<Dots>> = Some(lines::regret);
    const REVIEWS_ROBOTS: bool = true;
    const TAKE_BACK: Option<TakeBackRule<Dots>> = Some(take_back);
    const COURSE: Course = Course::Lessons;
    const FIRST_PRESET: Option<&'static str> = Some("Quick Mania");

    fn campaign() -> &'static [Level<Dots>] {
        &lessons::LEVELS
    }

    fn certain_winner(view: &DotsView) -> Option<PlayerId> {
        view.board().certain_winner().map(PlayerId::from)
    }

    fn describe(_: &DotsView, chosen: &Move) -> String {
        match chosen {
            Move::Place(point) => format!("place a dot at {point}"),
            _ => chosen.to_string(),
        }
    }

    fn order(view: &DotsView, chosen: &Move) -> String {
        match *chosen {
            Move::Place(point) => format!("take the golden point {}", words::region(view, point)),
            _ => chosen.to_string(),
        }
    }

    fn recount(view: &DotsView, chosen: &Move, name: &str) -> String {
        match chosen {
            Move::Ground => format!("{name} grounded"),
            Move::OfferEnd => format!("{name} offered to end the game"),
            Move::AgreeToEnd => format!("{name} agreed to end the game"),
            Move::PlayOn => format!("{name} chose to play on"),
            _ => format!("{name}: {}", Self::describe(view, chosen)),
        }
    }

    fn explain(view: &DotsView, chosen: &Move) -> Option<String> {
        reasons::explain(view, *chosen)
    }

    fn tell_loss(choice: &Choice<Dots>) -> String {
        mistakes::tell_loss(choice)
    }

    fn tell_better(choice: &Choice<Dots>) -> String {
        mistakes::tell_better(choice)
    }

    fn better_line(view: &DotsView, played: &Move, better: &Move) -> BetterLine<Dots> {
        lines::better_line(view, *played, *better)
    }

    fn tell_ending(
        view: &DotsView,
        names: &[&str],
        record: Option<&Record<Dots>>,
    ) -> Option<String> {
        sgf::ending(view, names.try_into().ok()?, record)
    }

    fn places(_: &DotsView, chosen: &Move) -> Vec<Spot> {
        match *chosen {
            Move::Place(point) => vec![point.into()],
            _ => Vec::new(),
        }
    }

    fn figures(view: &DotsView, seat: PlayerId) -> Vec<(&'static str, f64)> {
        position::figures(view, seat)
    }

    fn describe_position(view: &DotsView) -> String {
        position::describe(view)
    }

    fn describe_score(view: &DotsView, seat: PlayerId) -> String {
        Side::try_from(seat)
            .map_or_else(|_| String::new(), |side| ending::describe_score(view, side))
    }
}

fn take_back(_: &DotsView, chosen: &Move, _: &DotsView) -> TakeBack {
    if chosen.is_negotiation() {
        TakeBack::Along
    } else {
        TakeBack::WithHelp
    }
}
