//! The side panel: the ranking or the trace, the country under the pointer, and what the map shows.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_egui::egui::{Button, Frame, Panel, Ui, vec2};
use grab_play::games::grab::rules::Grab;

use super::geography::{Map, country_of};
use super::looks::{Looks, Show};
use super::prospects::{self, KnownProspects, ShowsProspects};
use super::spotlight::Spotlight;
use super::trace::{Pointed, Trace};
use super::{card, ranking, trace_list};
use crate::board::{BoardCamera, BoardScene, BoardSceneItem, Cursor, Wording};
use crate::ui::layout::GamePanel;
use crate::ui::{Egui, Tip, fit, layout, widgets};

/// How far inside the screen a click in the trace brings its country, in points.
const REVEAL_MARGIN: f32 = 30.0;
/// The height of the part below the list without its two rows of buttons, and what the legend adds to it.
const LOWER_HEIGHT: f32 = 98.0;
const LEGEND_HEIGHT: f32 = 44.0;
const CARD_HEIGHT: f32 = 54.0;

/// What the panel lists.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tab {
    #[default]
    Ranking,
    Trace,
    /// The choices of what the map shows, which in a sheet have no room below the list.
    Map,
}

impl Tab {
    pub(super) fn other(self) -> Self {
        match self {
            Self::Ranking => Self::Trace,
            Self::Trace | Self::Map => Self::Ranking,
        }
    }
}

/// The components of a board that its panel works on.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Panelled {
    map: &'static Map,
    looks: &'static Looks,
    cursor: &'static Cursor,
    prospects: &'static mut KnownProspects,
    trace: &'static mut Trace,
    tab: &'static mut Tab,
    show: &'static mut Show,
    wording: &'static mut Wording,
    pointed: &'static mut Pointed,
    spotlight: &'static mut Spotlight,
    camera: &'static mut BoardCamera,
}

pub(super) fn fill(
    mut panel: ResMut<GamePanel>,
    boards: Query<(BoardScene<Grab>, Panelled)>,
    mut shows_prospects: ResMut<ShowsProspects>,
    egui: Res<Egui>,
) {
    let has_focus = egui.memory(|memory| memory.focused().is_some());
    for (scene, mut board) in boards {
        let mut pointed_move = None;
        let mut pointed_player = None;
        let ui = panel.of(scene.board);
        let is_sheet = fit::is_small(&egui);
        if !is_sheet && *board.tab == Tab::Map {
            *board.tab = Tab::Ranking;
        }
        board.prospects.is_legend_in_panel = ui.is_some() && !is_sheet;
        if ui.is_none() || *board.tab != Tab::Trace {
            board.trace.lines_wanted = 0;
        }
        if let Some(ui) = ui {
            let mut titles = vec![(Tab::Ranking, "Ranking"), (Tab::Trace, "Trace")];
            if is_sheet {
                titles.push((Tab::Map, "Map"));
            } else {
                lower_part(ui, &scene, &mut board, &mut shows_prospects);
            }
            widgets::tabs(ui, &mut *board.tab, &titles);
            match *board.tab {
                Tab::Ranking => pointed_player = ranking::show(ui, &scene, &board.looks.ranking),
                Tab::Trace => {
                    pointed_move = trace_list::show(ui, &scene, &mut board.trace, *board.show);
                }
                Tab::Map => layout::scrolling(ui, "map", |ui| {
                    map_choices(ui, &mut board, &mut shows_prospects);
                    country_card(ui, &scene, &mut board);
                }),
            }
        }
        if !board.cursor.has_pointer_moved && !has_focus {
            pointed_player = None;
        }
        if let Some((chosen, true)) = pointed_move
            && let Some(target) = chosen.target()
        {
            board.camera.reveal(board.map.label(target), REVEAL_MARGIN);
        }
        let pointed_move = pointed_move.map(|(chosen, _)| chosen);
        board.pointed.set_if_neq(Pointed(pointed_move));
        board.spotlight.set_if_neq(Spotlight(pointed_player));
        board.wording.set_if_neq(match *board.show {
            Show::Ids => Wording::Exact,
            _ => Wording::Plain,
        });
    }
}

/// The country that the cursor is on, and the choices of what the map shows.
fn lower_part(
    ui: &mut Ui,
    scene: &BoardSceneItem<Grab>,
    board: &mut PanelledItem,
    shows_prospects: &mut ResMut<ShowsProspects>,
) {
    let has_legend = shows_prospects.0;
    let legend_height = if has_legend { LEGEND_HEIGHT } else { 0.0 };
    let panel = Panel::bottom("country")
        .resizable(false)
        .exact_size(LOWER_HEIGHT + 2.0 * ui.spacing().interact_size.y + legend_height)
        .frame(Frame::NONE)
        .show_separator_line(false);
    panel.show(ui, |ui| {
        ui.add_space(6.0);
        country_card(ui, scene, board);
        if has_legend {
            prospects::legend(ui, scene, board.prospects.of(scene));
        }
        map_choices(ui, board, shows_prospects);
    });
}

fn country_card(ui: &mut Ui, scene: &BoardSceneItem<Grab>, board: &mut PanelledItem) {
    widgets::card(ui, |ui| {
        widgets::compact(ui);
        ui.set_height(CARD_HEIGHT);
        match board.cursor.spot.map(country_of) {
            Some(country) => {
                let prospects = board.prospects.of(scene);
                card::country(ui, scene, country, prospects, *board.show);
            }
            None => card::invitation(ui, scene),
        }
    });
}

fn map_choices(
    ui: &mut Ui,
    board: &mut PanelledItem,
    shows_prospects: &mut ResMut<ShowsProspects>,
) {
    let button = Button::new("Wins and dangers").selected(shows_prospects.0);
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    let tip = "Mark every attack that would win, and every country that can be taken from you (X)";
    if ui.add_sized(size, button).tip(tip).clicked() {
        shows_prospects.0 = !shows_prospects.0;
    }
    let show = choose_numbers(ui, *board.show);
    board.show.set_if_neq(show);
}

fn choose_numbers(ui: &mut Ui, mut show: Show) -> Show {
    ui.horizontal(|ui| {
        ui.label("Show");
        let title = Show::ALL[show as usize].1;
        widgets::dropdown(ui, "Show", ui.available_width(), title, |ui| {
            for (choice, title) in Show::ALL {
                ui.selectable_value(&mut show, choice, title);
            }
        });
    });
    show
}
