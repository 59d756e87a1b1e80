//! The result's table of what each player's points were for.

use bevy_egui::egui::{Color32, Grid, Label, RichText, Ui, vec2};
use grab_game::text::plain;
use grab_game::{Outcome, PlayerId, View};
use grab_play::GameDetails;
use grab_play::session::Session;

use crate::ui::{emblem, fit, theme, widgets};

/// The width of the column with the names of the parts.
const NAMES_WIDTH: f32 = 168.0;
const ROW_HEIGHT: f32 = 18.0;
/// The most letters of a player's name.
const NAME_LENGTH: usize = 16;

/// Shows a column for each player, the winner first, and a row for each part that anyone has points for. Returns
/// whether the game has such parts.
pub(super) fn show<G: GameDetails>(ui: &mut Ui, session: &Session<G>, outcome: &Outcome) -> bool {
    let view = session.view();
    let mut seats: Vec<_> = PlayerId::all(view.seats()).collect();
    seats.sort_by_key(|seat| outcome.ranks()[seat.index()]);
    let parts: Vec<_> = seats
        .iter()
        .map(|&seat| G::score_parts(view, seat))
        .collect();
    if parts.iter().all(Vec::is_empty) {
        return false;
    }
    let colours = theme::colours(ui.ctx());
    let width = (ui.available_width() - NAMES_WIDTH) / seats.len() as f32;
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    let is_narrow = fit::is_upright(ui.ctx());
    let grid = Grid::new("points")
        .striped(true)
        .min_col_width(0.0)
        .spacing([0.0, 1.0]);
    grid.show(ui, |ui| {
        cell(ui, NAMES_WIDTH, |_| {});
        for &seat in &seats {
            let player = &session.players()[seat.index()];
            cell(ui, width, |ui| {
                emblem::show(ui, seat, theme::colour(player.colour));
                let name = RichText::new(plain(&player.name, NAME_LENGTH)).font(theme::bold(13.0));
                if !is_narrow {
                    ui.add(Label::new(name).truncate());
                }
            });
        }
        ui.end_row();
        for (row, (name, _)) in parts[0].iter().enumerate() {
            let points: Vec<_> = parts.iter().map(|parts| parts[row].1).collect();
            if points.iter().all(|&points| points == 0) {
                continue;
            }
            text_cell(ui, NAMES_WIDTH, RichText::new(name).size(13.0));
            let most = points.iter().copied().max();
            for points in points {
                let text = match points {
                    0 => figure("–".to_owned(), colours.faint_ink),
                    ..0 => figure(format!("{points:+}"), colours.bad),
                    _ if Some(points) == most => {
                        figure(format!("{points:+}"), colours.good).font(theme::bold(13.0))
                    }
                    _ => figure(format!("{points:+}"), colours.ink),
                };
                text_cell(ui, width, text);
            }
            ui.end_row();
        }
        if is_narrow {
            return;
        }
        text_cell(ui, NAMES_WIDTH, widgets::strong("In all"));
        for &seat in &seats {
            let total = RichText::new(G::describe_score(view, seat)).font(theme::bold(13.0));
            text_cell(ui, width, total);
        }
        ui.end_row();
    });
    true
}

fn figure(text: String, colour: Color32) -> RichText {
    RichText::new(text).size(13.0).color(colour)
}

fn text_cell(ui: &mut Ui, width: f32, text: RichText) {
    cell(ui, width, |ui| {
        ui.add(Label::new(text).truncate());
    });
}

fn cell(ui: &mut Ui, width: f32, content: impl FnOnce(&mut Ui)) {
    ui.allocate_ui(vec2(width, ROW_HEIGHT), |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.x = 4.0;
        content(ui);
    });
}
