//! Archipelago: sail, claim and trade.

pub mod actions;
pub mod errands;
pub mod goal;
pub mod guide;
pub mod landmarks;
pub mod logbook;
pub mod news;
pub mod palette;
pub mod passage;
mod position;
mod reasons;
pub mod routes;
pub mod standing;
mod svg;

pub use archipelago_core as rules;
use archipelago_core::{Action, Archipelago, ArchipelagoView, Cause, Team};
use grab_game::{PlayerId, Spot, View};

use crate::campaign::{Course, Level};
use crate::details::{GameDetails, LineUp};
use crate::take_back::TakeBackRule;
use crate::words::caption;

impl GameDetails for Archipelago {
    const ABOUT: &'static str = "Sail, explore and trade, while pirates hunt you.";
    const SCORE_TITLE: &'static str = "Points";
    const HAS_CHANCE: bool = true;
    const SEAT_NAMES: &'static [&'static str] = &["North", "West", "East", "South"];
    const ADVISER: &'static str = "Admiral";
    const LINE_UPS: &'static [LineUp] = &[
        LineUp {
            name: "Easy",
            help: "Deckhands, which explore but never trade.",
            robots: &["Deckhand"],
        },
        LineUp {
            name: "Normal",
            help: "Captains, which trade and build.",
            robots: &["Captain"],
        },
        LineUp {
            name: "Hard",
            help: "Admirals, which weigh every risk and race you for contracts.",
            robots: &["Admiral"],
        },
    ];
    const USUAL_LINE_UP: usize = 1;
    const FIRST_PRESET: Option<&'static str> = Some("Short voyage");
    const MAIN_OPTIONS: &'static [&'static str] =
        &["moons", "market", "tax_ship", "pirates", "whirlpools"];
    const TAKE_BACK: Option<TakeBackRule<Self>> = Some(actions::take_back);
    const COURSE: Course = Course::GuidedGame;

    fn campaign() -> &'static [Level<Self>] {
        guide::levels()
    }

    fn has_graduated(view: &ArchipelagoView, seat: PlayerId) -> bool {
        Team::in_seat(seat).is_some_and(|team| view.contracts_of(team).next().is_some())
    }

    fn is_playing(view: &ArchipelagoView, seat: PlayerId) -> bool {
        Team::in_seat(seat).is_some_and(|team| !view.is_out(team))
    }

    fn describe(view: &ArchipelagoView, chosen: &Action) -> String {
        actions::describe(view, chosen)
    }

    fn order(view: &ArchipelagoView, chosen: &Action) -> String {
        actions::order(view, chosen)
    }

    fn explain(view: &ArchipelagoView, chosen: &Action) -> Option<String> {
        reasons::explain(view, chosen)
    }

    fn places(view: &ArchipelagoView, chosen: &Action) -> Vec<Spot> {
        let mut places = Vec::from_iter(actions::subject(view, chosen).map(Spot::from));
        if let Action::Move { ship, .. } = *chosen
            && let Some(ship) = view.ship(view.me(), ship)
        {
            places.push(ship.at.into());
        }
        places
    }

    fn score_parts(view: &ArchipelagoView, seat: PlayerId) -> Vec<(String, i32)> {
        let Some(team) = Team::in_seat(seat) else {
            return Vec::new();
        };
        let part = |&cause: &Cause| (caption(&cause.to_string()), view.points_for(team, cause));
        Cause::ALL.iter().map(part).collect()
    }

    fn figures(view: &ArchipelagoView, seat: PlayerId) -> Vec<(&'static str, f64)> {
        position::figures(view, seat)
    }

    fn describe_position(view: &ArchipelagoView) -> String {
        position::describe(view)
    }

    fn describe_score(view: &ArchipelagoView, seat: PlayerId) -> String {
        let out = if Self::is_playing(view, seat) {
            ""
        } else {
            ", out"
        };
        format!("{} points{out}", view.score(seat))
    }
}
