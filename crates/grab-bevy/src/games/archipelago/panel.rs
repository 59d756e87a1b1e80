//! Lays out the side panel and the log, and adds End turn to the bar under the board.

use std::ops::RangeInclusive;

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_egui::egui::{Frame, Label, Panel, RichText, ScrollArea, Ui};
use grab_game::View;
use grab_play::GameDetails;
use grab_play::games::archipelago::rules::Archipelago;

use super::commentary::Commentary;
use super::dashboard::{self, Dashboard, Tab};
use super::end_turn::TurnEnding;
use super::helm::{Helm, Passages};
use super::inspect::CardRow;
use super::order_card::{self, Choices};
use super::requests::Requests;
use super::selection::Selection;
use super::threat::{self, Elimination};
use crate::board::{BoardScene, BoardSceneItem, Mode};
use crate::ui::layout::{GameButtons, GamePanel};
use crate::ui::{RootUi, Tip, fit, layout, theme, widgets};

/// With less height than this for them, a team's affairs and the open contracts share their room as two tabs.
const ROOM_FOR_BOTH: f32 = 330.0;
/// The share of the side panel's height that the log takes at least, while it is there.
const LOG_SHARE: f32 = 0.2;
/// The log has a column of its own if the chart leaves at least the first of these widths free.
const LOG_WIDTHS: RangeInclusive<f32> = 220.0..=320.0;
/// The most characters of a name that fit on a tab.
const LONGEST_TAB: usize = 14;

pub(super) fn add_buttons(
    mut buttons: ResMut<GameButtons>,
    boards: Query<(BoardScene<Archipelago>, &mut TurnEnding)>,
) {
    for (scene, mut ending) in boards {
        if let Some(ui) = buttons.of(scene.board)
            && (gives_orders(&scene) || !fit::is_small(ui.ctx()))
        {
            let button =
                ui.add_enabled(scene.seating.acting.is_some(), widgets::primary("End turn"));
            let tip = "Sail the ships that have a destination, and let the next team play (E)";
            if button.tip(tip).clicked() {
                ending.ask();
            }
        }
    }
}

/// The components of a board that the panel works on.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Panelled {
    dashboard: &'static mut Dashboard,
    pub selection: &'static mut Selection,
    pub helm: &'static mut Helm,
    pub passages: &'static Passages,
    commentary: &'static Commentary,
    card_row: &'static mut CardRow,
}

pub(super) fn fill(
    mut root: ResMut<RootUi>,
    mut panel: ResMut<GamePanel>,
    boards: Query<(BoardScene<Archipelago>, Panelled)>,
    mut requests: Requests,
) {
    for (scene, mut board) in boards {
        let Some(ui) = panel.of(scene.board) else {
            continue;
        };
        if fit::is_small(ui.ctx()) {
            sheet(ui, &scene, &mut board);
            continue;
        }
        let has_log_column = log_column(&mut root, &scene, board.commentary);
        let log_height = if has_log_column {
            0.0
        } else {
            board.card_row.open(&mut root);
            LOG_SHARE * ui.available_height()
        };
        // The widgets work on copies, so that the chart is redrawn only after a real change.
        let mut selection = board.selection.clone();
        let mut helm = board.helm.clone();
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.scope(|ui| board.dashboard.scores(ui, &scene));
        deadline(ui, &scene);
        // The card is outside the part that scrolls, whose bar would push its buttons aside.
        if gives_orders(&scene) {
            let choices = Choices {
                selection: &mut selection,
                helm: &mut helm,
                passages: board.passages,
            };
            widgets::card(ui, |ui| {
                order_card::show(ui, &scene, choices, &mut requests)
            });
        }
        let height = (ui.available_height() - log_height).max(0.0);
        let lists = ScrollArea::vertical()
            .id_salt("dashboard")
            .auto_shrink([false, true])
            .max_height(height);
        lists.show(ui, |ui| {
            affairs_and_offers(
                ui,
                &scene,
                &mut board.dashboard,
                &mut selection,
                height >= ROOM_FOR_BOTH,
            );
        });
        if !has_log_column {
            ui.separator();
            board.commentary.show(ui, &scene);
        }
        board.selection.set_if_neq(selection);
        board.helm.set_if_neq(helm);
    }
}

/// A small window's sheet has a tab for each list. The selected ship's orders are in its brief.
fn sheet(ui: &mut Ui, scene: &BoardSceneItem<Archipelago>, board: &mut PanelledItem) {
    let contracts = format!("Contracts ({})", scene.view().open_contracts().count());
    let tabs = [
        (Tab::Affairs, "Teams"),
        (Tab::Offers, contracts.as_str()),
        (Tab::Log, "Log"),
    ];
    widgets::tabs(ui, &mut board.dashboard.tab, &tabs);
    let team = board.dashboard.team(scene);
    let mut selection = board.selection.clone();
    match board.dashboard.tab {
        Tab::Affairs => layout::scrolling(ui, "teams", |ui| {
            ui.scope(|ui| board.dashboard.scores(ui, scene));
            deadline(ui, scene);
            dashboard::affairs(ui, scene, team, &mut selection);
            dashboard::points(ui, scene, team);
        }),
        Tab::Offers => layout::scrolling(ui, "offers", |ui| dashboard::offers(ui, scene, team)),
        Tab::Log => board.commentary.show(ui, scene),
    }
    board.selection.set_if_neq(selection);
}

/// Gives the log the width that the square chart does not need, and returns whether there is enough.
fn log_column(root: &mut Ui, scene: &BoardSceneItem<Archipelago>, commentary: &Commentary) -> bool {
    let spare = root.available_width() - root.available_height();
    if spare < *LOG_WIDTHS.start() {
        return false;
    }
    let paper = theme::colours(root.ctx()).paper;
    let column = Panel::left("log")
        .resizable(false)
        .exact_size(spare.min(*LOG_WIDTHS.end()).floor())
        .frame(Frame::new().fill(paper).inner_margin(10));
    column.show(root, |ui| {
        widgets::section(ui, "Log");
        commentary.show(ui, scene);
    });
    true
}

/// Whether a person at this screen is still in the game.
pub(super) fn gives_orders(scene: &BoardSceneItem<Archipelago>) -> bool {
    let is_playing = |seat| Archipelago::is_playing(scene.view(), seat);
    *scene.mode == Mode::Live
        && scene.view().outcome().is_none()
        && scene.seating.me.is_some_and(is_playing)
}

/// One line, always, so that the buttons below it stay put. It turns red as an elimination draws near.
pub(super) fn deadline(ui: &mut Ui, scene: &BoardSceneItem<Archipelago>) {
    let words = threat::deadline(scene.view());
    let text = match Elimination::of(scene.view()) {
        Some(_) => RichText::new(words)
            .font(theme::bold(12.5))
            .color(theme::colours(ui.ctx()).bad),
        None => widgets::faint(words),
    };
    ui.add(Label::new(text).truncate());
}

fn affairs_and_offers(
    ui: &mut Ui,
    scene: &BoardSceneItem<Archipelago>,
    dashboard: &mut Dashboard,
    selection: &mut Selection,
    has_room_for_both: bool,
) {
    let team = dashboard.team(scene);
    let name = scene.name(team.seat());
    let contracts = format!("Contracts ({})", scene.view().open_contracts().count());
    if has_room_for_both {
        widgets::section(ui, name);
        ui.scope(|ui| dashboard::affairs(ui, scene, team, selection));
        widgets::section(ui, &contracts);
        ui.scope(|ui| dashboard::offers(ui, scene, team));
        ui.add_space(6.0);
        ui.scope(|ui| dashboard::points(ui, scene, team));
        return;
    }
    ui.spacing_mut().interact_size.y = fit::target(ui.ctx(), 22.0);
    let name = grab_game::text::plain(name, LONGEST_TAB);
    widgets::tabs(
        ui,
        &mut dashboard.tab,
        &[(Tab::Affairs, &name), (Tab::Offers, &contracts)],
    );
    ui.scope(|ui| match dashboard.tab {
        Tab::Affairs | Tab::Log => {
            dashboard::affairs(ui, scene, team, selection);
            dashboard::points(ui, scene, team);
        }
        Tab::Offers => dashboard::offers(ui, scene, team),
    });
}
