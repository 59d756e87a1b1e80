//! The side panel: the ranking or the trace, what the map shows, and the country under the pointer.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_egui::egui::{Frame, Label, Panel, Rect, RichText, ScrollArea, Sense, Ui, vec2};
use grab_play::games::grab::rules::{CountryId, Grab, Standing};
use grab_play::words::counted;

use super::geography::{Map, country_of};
use super::looks::{Looks, Show};
use super::trace::{self, Pointed, Trace};
use crate::board::{BoardCamera, BoardScene, BoardSceneItem, Cursor};
use crate::ui::layout::GamePanel;
use crate::ui::{emblem, theme, widgets};

/// How far inside the screen a click in the trace brings its country, in points.
const REVEAL_MARGIN: f32 = 30.0;

/// What the panel lists.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tab {
    #[default]
    Ranking,
    Trace,
}

impl Tab {
    pub(super) fn other(self) -> Self {
        match self {
            Self::Ranking => Self::Trace,
            Self::Trace => Self::Ranking,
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
    trace: &'static Trace,
    tab: &'static mut Tab,
    show: &'static mut Show,
    pointed: &'static mut Pointed,
    camera: &'static mut BoardCamera,
}

pub(super) fn fill(mut panel: ResMut<GamePanel>, boards: Query<(BoardScene<Grab>, Panelled)>) {
    for (scene, mut board) in boards {
        let mut pointed = None;
        if let Some(ui) = panel.of(scene.board) {
            let show = below(ui, &scene, board.cursor.spot.map(country_of), *board.show);
            board.show.set_if_neq(show);
            widgets::tabs(
                ui,
                &mut *board.tab,
                &[(Tab::Ranking, "Ranking"), (Tab::Trace, "Trace")],
            );
            match *board.tab {
                Tab::Ranking => ranking(ui, &scene, &board.looks.ranking),
                Tab::Trace => pointed = trace::show(ui, &scene, board.trace),
            }
        }
        if let Some((chosen, true)) = pointed
            && let Some(target) = chosen.target()
        {
            board.camera.reveal(board.map.label(target), REVEAL_MARGIN);
        }
        board
            .pointed
            .set_if_neq(Pointed(pointed.map(|(chosen, _)| chosen)));
    }
}

/// The lower part: the country that the cursor is on, and the choice of what the map shows, which it returns.
fn below(
    ui: &mut Ui,
    scene: &BoardSceneItem<Grab>,
    focus: Option<CountryId>,
    mut show: Show,
) -> Show {
    let panel = Panel::bottom("country")
        .resizable(false)
        .exact_size(120.0)
        .frame(Frame::NONE)
        .show_separator_line(false);
    panel.show(ui, |ui| {
        ui.add_space(6.0);
        widgets::card(ui, |ui| country(ui, scene, focus));
        ui.horizontal(|ui| {
            ui.label("Show");
            widgets::dropdown(
                ui,
                "Show",
                ui.available_width(),
                Show::ALL[show as usize].1,
                |ui| {
                    for (choice, title) in Show::ALL {
                        ui.selectable_value(&mut show, choice, title);
                    }
                },
            );
        });
    });
    show
}

fn ranking(ui: &mut Ui, scene: &BoardSceneItem<Grab>, ranking: &[Standing]) {
    ScrollArea::vertical()
        .id_salt("ranking")
        .auto_shrink(false)
        .show(ui, |ui| {
            for line in ranking {
                standing(ui, scene, line);
            }
        });
}

fn standing(ui: &mut Ui, scene: &BoardSceneItem<Grab>, line: &Standing) {
    let colour = scene.colour(line.player);
    let out = line.out_in_round.is_some();
    widgets::compact(ui);
    ui.horizontal(|ui| {
        ui.add_sized(
            [18.0, 18.0],
            Label::new(widgets::faint(line.rank.to_string())),
        );
        emblem::show(ui, line.player, colour);
        widgets::from_right(ui, |ui| {
            ui.label(widgets::strong(format!("{:.0} %", 100.0 * line.land_share)))
                .on_hover_text("Share of all land");
            let name = scene.name(line.player);
            let name = if scene.is_local(line.player) {
                widgets::strong(name)
            } else {
                RichText::new(name)
            };
            widgets::from_left(ui, |ui| {
                ui.add(
                    Label::new(if out {
                        name.color(theme::FAINT_INK)
                    } else {
                        name
                    })
                    .truncate(),
                )
            });
        });
    });
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 6.0), Sense::hover());
    ui.painter().rect_filled(bar, 3.0, theme::SAND);
    ui.painter().rect_filled(
        Rect::from_min_size(bar.min, vec2(bar.width() * line.land_share as f32, 6.0)),
        3.0,
        colour,
    );
    let details = match line.out_in_round {
        Some(round) => format!(
            "{} in round {round}",
            if line.resigned { "Resigned" } else { "Out" }
        ),
        None => {
            let countries = counted(line.countries, "country", "countries");
            let armies = line.armies as u64;
            format!(
                "{countries} · {} ({:.0} %)",
                counted(armies, "army", "armies"),
                100.0 * line.army_share
            )
        }
    };
    ui.add(Label::new(widgets::faint(details)).truncate());
    ui.add_space(7.0);
}

fn country(ui: &mut Ui, scene: &BoardSceneItem<Grab>, focus: Option<CountryId>) {
    let view = scene.view();
    widgets::compact(ui);
    ui.set_height(52.0);
    let Some(country) = focus else {
        ui.label(widgets::faint(
            "Click a rival's country to attack it, or your own to gather there. Drag to pan.",
        ));
        return;
    };
    let Some(owner) = view.owner(country) else {
        ui.label(widgets::strong("Mountains"));
        ui.label(widgets::faint("Nobody can own or cross them."));
        return;
    };
    ui.horizontal(|ui| {
        emblem::show(ui, owner, scene.colour(owner));
        ui.add(
            Label::new(widgets::strong(format!(
                "#{country} · {}",
                scene.name(owner)
            )))
            .truncate(),
        );
    });
    ui.label(widgets::faint(format!(
        "{:.1} armies, grows to {}",
        view.armies(country),
        view.capacity(country)
    )));
    ui.label(widgets::faint(format!(
        "Holds back {:.1}, can spare {:.1}",
        view.need(country),
        view.spare(country)
    )));
}
