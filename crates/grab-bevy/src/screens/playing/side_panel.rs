//! The side panel of a live game: the game's own, or "See it think".

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::board::ClientGame;
use crate::play::{Live, PlayRequest};
use crate::screens::thoughts;
use crate::storage::UserSettings;
use crate::ui::layout::{self, GamePanel};
use crate::ui::{RootUi, Tip, fit, sheet, widgets};

pub(super) fn lay_out<G: ClientGame>(
    mut root: ResMut<RootUi>,
    mut live: ResMut<Live<G>>,
    settings: Res<UserSettings>,
    mut panel: ResMut<GamePanel>,
    mut requests: MessageWriter<PlayRequest>,
    mut showed_thoughts: Local<bool>,
) {
    let shows_thoughts = live.shows_thoughts();
    if std::mem::replace(&mut *showed_thoughts, shows_thoughts) != shows_thoughts {
        sheet::set_open(root.ctx(), shows_thoughts);
    }
    let is_shown = sheet::is_panel_shown(root.ctx(), settings.panel);
    if shows_thoughts && (is_shown || !fit::is_small(root.ctx())) {
        layout::side_panel(&mut root, |ui| {
            layout::scrolling_sheet(ui, |ui| see_it_think(ui, &mut live, &mut requests));
        });
    } else if is_shown {
        layout::side_panel(&mut root, |ui| panel.open(ui, live.board));
    }
}

fn see_it_think<G: ClientGame>(
    ui: &mut Ui,
    live: &mut Live<G>,
    requests: &mut MessageWriter<PlayRequest>,
) {
    ui.horizontal(|ui| {
        ui.label(widgets::strong("See it think"));
        if widgets::from_right(ui, |ui| ui.button("Close")).clicked() {
            requests.write(PlayRequest::ToggleThoughts);
        }
    });
    live.thoughts.seat = thoughts::choose_robot(
        ui,
        live.thoughts.seat,
        live.source().seats(),
        live.players(),
    );
    ui.horizontal(|ui| {
        let mut is_stepping = live.pace.moves_allowed.is_some();
        let step = ui.checkbox(&mut is_stepping, "Step");
        if step.tip("Let the robots move one move at a time").changed() {
            requests.write(PlayRequest::SetStepping(is_stepping));
        }

        if widgets::action(
            ui,
            live.is_robot_held(),
            "Next move",
            "Let the robot on turn move (N)",
        ) {
            requests.write(PlayRequest::NextMove);
        }
    });
    thoughts::latest_move(ui, &live.thoughts, live.event_count());
}
