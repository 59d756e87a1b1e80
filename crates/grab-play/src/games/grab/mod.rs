//! Grab: conquer a map that wraps round.

pub mod clicks;
pub mod coach;
mod daily;
pub mod effect;
mod levels;
mod loss;
pub mod names;
pub mod palette;
mod position;
pub mod prospects;
pub mod reasons;
pub mod surrender;
mod svg;
pub mod trace;
mod tutorial;

pub use grab_core as rules;
use grab_core::{GameView, Grab, GrabOptions, Move, PlayerId};
use grab_game::Spot;
use grab_match::Seat;

use self::effect::Effect;
use crate::campaign::Level;
use crate::choice::Choice;
use crate::details::{Daily, GameDetails, LineUp, Regret};

/// The share of all land from which a player is far enough ahead to hand over.
const FAR_AHEAD: f64 = 0.6;

impl GameDetails for Grab {
    const ABOUT: &'static str = "Conquer an endless map, country by country.";
    const SCORE_TITLE: &'static str = "Share of the land";
    const SCORES_ARE_SHARES: bool = true;
    const HAS_CHANCE: bool = true;
    const ADVISER: &'static str = "Champion";
    const LINE_UPS: &'static [LineUp] = &[
        LineUp {
            name: "Easy",
            help: "Simple Robots, which never gather.",
            robots: &["Simple Robot"],
        },
        LineUp {
            name: "Normal",
            help: "Basic Robots, which attack when they are sure.",
            robots: &["Basic Robot"],
        },
        LineUp {
            name: "Hard",
            help: "Tacticians, which guard their borders, and a Strategist, which looks ahead.",
            robots: &["Tactician", "Strategist", "Tactician"],
        },
        LineUp {
            name: "Brutal",
            help: "Champions, the strongest robots that come with Grab.",
            robots: &["Champion"],
        },
    ];
    const USUAL_LINE_UP: usize = 1;
    const MAIN_OPTIONS: &'static [&'static str] = &["countries", "distribution"];
    const FITTED_OPTIONS: &'static [&'static str] = &["shape_width", "shape_height"];
    const DAILY: Option<Daily<Grab>> = Some(daily::DAILY);
    const REGRET: Option<Regret<Grab>> = Some(coach::regret);
    const FINISH_IS_EARNED: bool = true;

    fn campaign() -> &'static [Level<Grab>] {
        &levels::LEVELS
    }

    fn offers_surrender(view: &GameView, leader: PlayerId, seats: &[Seat]) -> bool {
        surrender::is_offered(view, leader, seats)
    }

    fn pass() -> Option<Move> {
        Some(Move::Pass)
    }

    fn why_cannot_finish(view: &GameView, seat: PlayerId) -> Option<&'static str> {
        if view.land_share(seat) >= FAR_AHEAD {
            None
        } else {
            Some("Open to you once you hold 60 % of the land.")
        }
    }

    fn is_playing(view: &GameView, seat: PlayerId) -> bool {
        !view.is_out(seat)
    }

    fn fit(options: &mut GrabOptions, aspect: f32) {
        let aspect = aspect.clamp(0.25, 4.0);
        // In ninths if that comes close, so that the usual shape is the default one. Otherwise in finer steps.
        for height in (9..=25u8).map(f32::from) {
            let width = (aspect * height)
                .round()
                .clamp((height / 4.0).ceil(), 4.0 * height);
            options.shape_width = width as u32;
            options.shape_height = height as u32;
            if (width / height / aspect - 1.0).abs() < 0.005 {
                break;
            }
        }
    }

    fn describe(view: &GameView, chosen: &Move) -> String {
        let outcome = if view.wins(chosen) {
            "and take it"
        } else {
            "without taking it"
        };
        match chosen {
            Move::Pass => "pass".to_owned(),
            Move::Gather { target, .. } => format!("gather at #{target}"),
            Move::Attack { target, .. } => format!("attack #{target} {outcome}"),
        }
    }

    fn order(view: &GameView, chosen: &Move) -> String {
        reasons::order(view, chosen)
    }

    fn recount(view: &GameView, chosen: &Move, name: &str) -> String {
        let place = chosen
            .target()
            .map(|target| names::name(view.map(), target));
        let deed = Effect::of(view, chosen).map(|effect| effect.deed(&place.unwrap_or_default()));
        format!("{name} {}", deed.unwrap_or_default())
    }

    fn explain(view: &GameView, chosen: &Move) -> Option<String> {
        reasons::explain(view, chosen)
    }

    fn tell_loss(choice: &Choice<Grab>) -> String {
        loss::tell(choice)
    }

    fn places(_: &GameView, chosen: &Move) -> Vec<Spot> {
        let sources = chosen.sources().iter().copied();
        chosen
            .target()
            .into_iter()
            .chain(sources)
            .map(Spot::from)
            .collect()
    }

    fn for_a_person(view: &GameView, chosen: Move) -> Move {
        clicks::nearest_click(view, &chosen)
    }

    fn figures(view: &GameView, seat: PlayerId) -> Vec<(&'static str, f64)> {
        position::figures(view, seat)
    }

    fn describe_position(view: &GameView) -> String {
        position::describe(view)
    }

    fn describe_score(view: &GameView, seat: PlayerId) -> String {
        format!("{:.0} % of the land", 100.0 * view.land_share(seat))
    }
}

#[cfg(test)]
mod tests {
    use grab_core::Options;

    use super::*;

    #[test]
    fn a_new_map_takes_the_shape_of_the_window_as_far_as_the_rules_allow() {
        for aspect in [0.1, 0.3, 1.04, 16.0 / 9.0, 1.663, 3.9, 30.0] {
            let mut options = GrabOptions::default();
            Grab::fit(&mut options, aspect);
            assert_eq!(options.validate(4), Ok(()));
            let shape = options.shape_width as f32 / options.shape_height as f32;
            assert!(
                (shape / aspect.clamp(0.25, 4.0) - 1.0).abs() < 0.02,
                "{shape} for {aspect}"
            );
        }
    }
}
