//! The Trace tab of the side panel.

use bevy_egui::egui::{Label, Response, ScrollArea, Ui};
use grab_play::games::grab::names::name;
use grab_play::games::grab::rules::{CountryId, Grab, Move, MoveResult};
use grab_play::players::YOU;

use super::looks::Show;
use super::rows::{is_lit, row};
use super::trace::{Trace, TraceLine};
use crate::board::BoardSceneItem;
use crate::ui::{Tip, emblem, touch, widgets};

const ROW_HEIGHT: f32 = 44.0;
/// How many lines are kept ready beyond those in view.
const LINES_AHEAD: usize = 30;

/// Lists the moves. Returns the one that is pointed at or has the focus, and whether it was clicked.
pub(super) fn show(
    ui: &mut Ui,
    scene: &BoardSceneItem<Grab>,
    trace: &mut Trace,
    show: Show,
) -> Option<(Move, bool)> {
    if trace.lines.is_empty() {
        let text = if trace.has_earlier() {
            "Going through the game…"
        } else {
            "Every move will be listed here. Point at a line to see it on the map."
        };
        ui.label(widgets::faint(touch::worded(ui.ctx(), text)));
    }
    let mut pointed = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical()
        .id_salt("trace")
        .min_scrolled_height(0.0)
        .auto_shrink(false);
    area.show_rows(ui, ROW_HEIGHT, trace.lines.len(), |ui, rows| {
        if trace.lines_wanted == 0 {
            // The first page comes with the next frame.
            ui.request_repaint();
        }
        trace.lines_wanted = rows.end + LINES_AHEAD;
        for line in trace.lines.range(rows) {
            let row = trace_line(ui, scene, line, show);
            if is_lit(&row) || row.clicked() {
                pointed = Some((line.effect.chosen, row.clicked()));
            }
        }
    });
    pointed
}

fn trace_line(ui: &mut Ui, scene: &BoardSceneItem<Grab>, line: &TraceLine, show: Show) -> Response {
    let place = |country: CountryId| match show {
        Show::Ids => format!("#{country}"),
        _ => name(scene.view().map(), country),
    };
    let target = line.effect.chosen.target().map(place).unwrap_or_default();
    let mut deed = line.effect.deed(&target);
    if let MoveResult::Conquered { defender, .. } = line.effect.result {
        let loser = match scene.name(defender) {
            YOU => "you",
            name => name,
        };
        deed = format!("{deed} from {loser}");
    }
    let changes = line.effect.changes.iter();
    let changes =
        Vec::from_iter(changes.map(|change| format!("{}: {change}", place(change.country))));
    let summary = match line.effect.changes.first() {
        Some(change) if show == Show::Ids => format!("{deed}: {change}"),
        _ => deed.clone(),
    };
    let mover = scene.name(line.seat);
    let cut_short = |label: Label| label.truncate().show_tooltip_when_elided(false);
    let row = row(ui, ROW_HEIGHT, |ui| {
        ui.horizontal(|ui| {
            emblem::show(ui, line.seat, scene.colour(line.seat));
            widgets::from_right(ui, |ui| {
                ui.label(widgets::faint(format!("Round {}", line.round)));
                widgets::from_left(ui, |ui| ui.add(cut_short(Label::new(mover))));
            });
        });
        ui.horizontal(|ui| {
            ui.add_space(24.0);
            ui.add(cut_short(Label::new(widgets::faint(summary))));
        });
    });
    let width = row.rect.width();
    row.tip_ui(|ui| {
        // Narrow enough to stay off the map.
        ui.set_max_width(width - 20.0);
        ui.label(format!("{mover} {deed}."));
        if !changes.is_empty() {
            ui.label(widgets::faint(changes.join("\n")));
        }
    })
}
