//! Dots: encircle the other player's dots.

pub mod palette;
mod reasons;
pub mod sgf;
mod svg;

pub use dots_core as rules;
use dots_core::{Dots, DotsView, Move, Point, Scoring, Tactics};
use grab_game::{PlayerId, Spot};
use grab_match::Colour;

use crate::choice::Choice;
use crate::details::{GameDetails, LineUp, Regret};
use crate::words::counted;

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
    const REGRET: Option<Regret<Dots>> = Some(regret);

    fn describe(_: &DotsView, chosen: &Move) -> String {
        match chosen {
            Move::Place(point) => format!("place a dot at {point}"),
            _ => chosen.to_string(),
        }
    }

    fn explain(view: &DotsView, chosen: &Move) -> Option<String> {
        reasons::explain(view, *chosen)
    }

    fn tell_loss(choice: &Choice<Dots>) -> String {
        reasons::tell_loss(choice)
    }

    fn places(_: &DotsView, chosen: &Move) -> Vec<Spot> {
        match *chosen {
            Move::Place(point) => vec![point.into()],
            _ => Vec::new(),
        }
    }

    fn describe_score(view: &DotsView, seat: PlayerId) -> String {
        let score = view.scores().get(seat.index()).copied().unwrap_or(0);
        match view.board().scoring() {
            Scoring::Area => format!("{} of area", counted(score, "point", "points")),
            _ => format!("{} captured", counted(score, "dot", "dots")),
        }
    }
}

/// How much more the better dot would have won by force.
fn regret(view: &DotsView, played: &Move, better: &Move) -> f64 {
    const THREATS: u32 = 12;
    let (&Move::Place(played), &Move::Place(better)) = (played, better) else {
        return 0.0;
    };
    let rated = Tactics::new(THREATS).rate(view.board(), view.side(), [played, better]);
    let gain = |wanted: Point| {
        rated
            .iter()
            .find(|&&(point, _)| point == wanted)
            .map_or(0, |&(_, gain)| gain)
    };
    (gain(better) - gain(played)).into()
}
