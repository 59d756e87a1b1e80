//! Grab: an endless map of countries.

mod brief;
mod card;
mod finale;
mod forecast;
mod geography;
mod help;
mod highlights;
mod input;
mod land;
mod land_material;
mod land_mesh;
mod last_round;
mod lettering;
mod looks;
mod marches;
mod moments;
mod numbers;
mod panel;
mod peaks;
mod pen;
#[cfg(feature = "probe")]
mod probe;
mod prospects;
mod ranking;
mod rows;
#[cfg(all(test, feature = "probe"))]
pub(crate) mod seen;
mod sequence;
mod sounds;
mod spotlight;
mod tags;
mod terrain;
mod thumbnail;
mod trace;
mod trace_list;
mod veil;

use std::sync::Arc;

use bevy::prelude::*;
use grab_game::Invalid;
use grab_play::games::grab::rules::{GameView, Grab, Setup};
use grab_play::{GameKind, MoveReport};

use self::forecast::Forecasts;
use self::geography::{Geography, Map};
use self::looks::{Looks, Show};
use self::panel::Tab;
use self::trace::{Pointed, Trace, TraceLine};
use crate::board::{BoardCamera, BoardPlaces, ClientGame, Edges, Wording};
use crate::frame::{Present, ReadInput};
use crate::states::Screen;

/// Zooming gives at most this many points to a map unit, unless the whole map needs more.
const CLOSEST_SCALE: f32 = 1.2;

/// Grab's own components of a board.
#[derive(Bundle)]
pub(crate) struct GrabBoard {
    camera: BoardCamera,
    places: BoardPlaces,
    map: Map,
    show: Show,
    looks: Looks,
    sequence: sequence::Sequence,
    was_over: finale::WasOver,
    forecasts: Forecasts,
    tab: Tab,
    trace: Trace,
    pointed: Pointed,
    revealed: highlights::Revealed,
    prospects: prospects::KnownProspects,
    spotlight: spotlight::Spotlight,
    wording: Wording,
}

impl ClientGame for Grab {
    type Components = GrabBoard;
    /// Nothing for a pass of a player who is out.
    type MoveSummary = Option<TraceLine>;

    fn plugin(app: &mut App) {
        let reactions = (
            looks::update_looks.after(sequence::advance),
            forecast::update_forecasts,
            trace::extend,
            spotlight::shade.after(looks::update_looks),
        );
        let drawings = (last_round::spawn_moves, last_round::draw_moves).chain();
        app.add_plugins((sequence::plugin, marches::plugin, moments::plugin));
        app.add_plugins((finale::plugin, sounds::plugin));
        let highlights = (
            highlights::draw_hover,
            highlights::draw_advice,
            highlights::draw_marks,
            prospects::draw,
        );
        let panel = (
            prospects::forget_outdated,
            trace::add_earlier,
            panel::fill,
            brief::show.run_if(in_state(Screen::Playing(GameKind::Grab))),
            spotlight::repaint,
        )
            .chain();
        app.init_resource::<prospects::ShowsProspects>();
        app.add_plugins(land::plugin).add_systems(
            Update,
            (
                (input::read_keys, input::play_clicks).in_set(ReadInput::Game),
                reactions.in_set(Present::Reactions),
                panel.in_set(Present::GamePanel),
                highlights::reveal_hint
                    .after(Present::Cameras)
                    .before(Present::Scenes),
                (drawings, highlights).in_set(Present::Scenes),
                (
                    numbers::paint,
                    veil::paint,
                    tags::paint,
                    prospects::float_legend,
                )
                    .chain()
                    .in_set(Present::BoardText),
            ),
        );
        #[cfg(feature = "probe")]
        app.add_systems(Update, probe::report.in_set(crate::dev_tools::Probing));
    }

    fn components(setup: Option<&Setup>, view: &GameView) -> Result<GrabBoard, Invalid> {
        let setup = setup.ok_or_else(|| Invalid::new("the map's shapes are missing"))?;
        let outlines = setup.outlines()?;
        if outlines.countries().len() != view.map().country_count() {
            return Err(Invalid::new("the map's shapes belong to another game"));
        }
        let geography = Arc::new(Geography::new(outlines, view));
        Ok(GrabBoard {
            camera: BoardCamera::new(geography.area(), Edges::Wrapping, CLOSEST_SCALE),
            places: BoardPlaces(geography.clone()),
            map: Map(geography),
            show: default(),
            looks: default(),
            sequence: sequence::Sequence::new(view),
            was_over: finale::WasOver(view.is_over()),
            forecasts: default(),
            tab: default(),
            trace: default(),
            pointed: default(),
            revealed: default(),
            prospects: default(),
            spotlight: default(),
            wording: default(),
        })
    }

    fn summarise(played: &MoveReport<Grab>, _: &GameView) -> Option<TraceLine> {
        TraceLine::of(&played.before, &played.chosen)
    }
}
