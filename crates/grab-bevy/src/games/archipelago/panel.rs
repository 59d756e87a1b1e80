//! Lays out the side panel, and adds End turn to the bar under the board.

use bevy::prelude::*;
use bevy_egui::egui::{RichText, ScrollArea, Ui};
use grab_play::GameDetails;
use grab_play::games::archipelago::rules::Archipelago;

use super::commentary::{self, Commentary};
use super::dashboard::{self, Dashboard, Tab};
use super::order_card;
use super::requests::Requests;
use super::selection::Selection;
use super::threat::Elimination;
use crate::board::{BoardScene, BoardSceneItem, Mode};
use crate::ui::layout::{GameButtons, GamePanel};
use crate::ui::{theme, widgets};

/// In a panel lower than this, a team's affairs and the open contracts share their room as two tabs.
const ROOM_FOR_BOTH: f32 = 760.0;
/// The height that all above the commentary can fill.
const FULL_DASHBOARD: f32 = 760.0;
/// The most characters of a name that fit on a tab.
const LONGEST_TAB: usize = 14;

pub(super) fn add_buttons(
    mut buttons: ResMut<GameButtons>,
    boards: Query<BoardScene<Archipelago>>,
    mut requests: Requests,
) {
    for scene in boards {
        if let Some(ui) = buttons.of(scene.board) {
            let button =
                ui.add_enabled(scene.seating.acting.is_some(), widgets::primary("End turn"));
            if button.on_hover_text("Let the next team play (E)").clicked() {
                requests.end_turn(scene.view());
            }
        }
    }
}

pub(super) fn fill(
    mut panel: ResMut<GamePanel>,
    boards: Query<(
        BoardScene<Archipelago>,
        &mut Dashboard,
        &mut Selection,
        &Commentary,
    )>,
    mut requests: Requests,
) {
    for (scene, mut dashboard, mut selection, commentary) in boards {
        let Some(ui) = panel.of(scene.board) else {
            continue;
        };
        // The widgets work on a copy, so that the chart is redrawn only after a real change.
        let mut edited = selection.clone();
        let height = ui.available_height();
        let upper = ScrollArea::vertical()
            .id_salt("dashboard")
            .auto_shrink(false)
            .max_height(FULL_DASHBOARD.min(height * (1.0 - commentary::SHARE_OF_PANEL)));
        upper.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.scope(|ui| dashboard.scores(ui, &scene));
            warn_of_elimination(ui, &scene);
            if gives_orders(&scene) {
                widgets::card(ui, |ui| {
                    order_card::show(ui, &scene, &mut edited, &mut requests)
                });
            }
            affairs_and_offers(
                ui,
                &scene,
                &mut dashboard,
                &mut edited,
                height >= ROOM_FOR_BOTH,
            );
        });
        ui.separator();
        commentary.show(ui, &scene);
        selection.set_if_neq(edited);
    }
}

/// Whether a person at this screen is still in the game.
fn gives_orders(scene: &BoardSceneItem<Archipelago>) -> bool {
    let is_playing = |seat| Archipelago::is_playing(scene.view(), seat);
    *scene.mode == Mode::Live && scene.seating.me.is_some_and(is_playing)
}

fn warn_of_elimination(ui: &mut Ui, scene: &BoardSceneItem<Archipelago>) {
    if let Some(threat) = Elimination::of(scene.view()) {
        let is_ours = threat.last.iter().any(|team| scene.is_local(team.seat()));
        let colours = theme::colours(ui.ctx());
        let colour = if is_ours { colours.bad } else { colours.ink };
        ui.label(
            RichText::new(threat.words(scene))
                .font(theme::bold(12.0))
                .color(colour),
        );
    }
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
        return;
    }
    ui.spacing_mut().interact_size.y = 22.0;
    let name = grab_game::text::plain(name, LONGEST_TAB);
    widgets::tabs(
        ui,
        &mut dashboard.tab,
        &[(Tab::Affairs, &name), (Tab::Offers, &contracts)],
    );
    ui.scope(|ui| match dashboard.tab {
        Tab::Affairs => dashboard::affairs(ui, scene, team, selection),
        Tab::Offers => dashboard::offers(ui, scene, team),
    });
}
