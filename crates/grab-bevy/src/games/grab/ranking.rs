//! The Ranking tab of the side panel.

use bevy_egui::egui::{Label, Rect, RichText, ScrollArea, Sense, Ui, vec2};
use grab_play::games::grab::rules::{Grab, PlayerId, Standing};
use grab_play::words::counted;

use super::rows::{is_lit, row};
use crate::board::BoardSceneItem;
use crate::ui::{Tip, emblem, layout, theme, widgets};

const ROW_HEIGHT: f32 = 52.0;
const BAR_HEIGHT: f32 = 6.0;

/// Lists the players. Returns the one that is pointed at or has the focus.
pub(super) fn show(
    ui: &mut Ui,
    scene: &BoardSceneItem<Grab>,
    ranking: &[Standing],
) -> Option<PlayerId> {
    let mut pointed = None;
    ui.spacing_mut().item_spacing.y = 2.0;
    let area = ScrollArea::vertical()
        .id_salt("ranking")
        .min_scrolled_height(0.0)
        .auto_shrink(false);
    area.show(ui, |ui| {
        for line in ranking {
            let row = row(ui, ROW_HEIGHT, |ui| standing(ui, scene, line));
            let row = widgets::named(row, &format!("Land of {}", scene.name(line.player)));
            if is_lit(&row) {
                pointed = Some(line.player);
            }
        }
    });
    pointed
}

/// Lists the players only to be read.
pub(super) fn list(ui: &mut Ui, scene: &BoardSceneItem<Grab>, ranking: &[Standing]) {
    layout::scrolling(ui, "standings", |ui| {
        for line in ranking {
            standing(ui, scene, line);
            ui.add_space(4.0);
        }
    });
}

fn standing(ui: &mut Ui, scene: &BoardSceneItem<Grab>, line: &Standing) {
    let colours = theme::colours(ui.ctx());
    let colour = scene.colour(line.player);
    let mut name = RichText::new(scene.name(line.player));
    if scene.is_local(line.player) {
        name = widgets::strong(scene.name(line.player));
    }
    if line.out_in_round.is_some() {
        name = name.color(colours.faint_ink);
    }
    ui.horizontal(|ui| {
        let rank = Label::new(widgets::faint(line.rank.to_string()));
        ui.add_sized([16.0, 18.0], rank);
        emblem::show(ui, line.player, colour);
        widgets::from_right(ui, |ui| {
            ui.label(widgets::strong(format!("{:.0} %", 100.0 * line.land_share)))
                .tip("Share of all land");
            widgets::from_left(ui, |ui| ui.add(Label::new(name).truncate()));
        });
    });
    ui.add_space(1.0);
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), BAR_HEIGHT), Sense::hover());
    let share = vec2(bar.width() * line.land_share as f32, BAR_HEIGHT);
    ui.painter().rect_filled(bar, 3.0, colours.sand);
    ui.painter()
        .rect_filled(Rect::from_min_size(bar.min, share), 3.0, colour);
    ui.add(Label::new(widgets::faint(details(line))).truncate());
}

fn details(line: &Standing) -> String {
    match line.out_in_round {
        Some(round) if line.resigned => format!("Resigned in round {round}"),
        Some(round) => format!("Out in round {round}"),
        None => format!(
            "{} · {} ({:.0} %)",
            counted(line.countries, "country", "countries"),
            counted(line.armies as u64, "army", "armies"),
            100.0 * line.army_share
        ),
    }
}
