//! The trace: the list of all moves, the newest first.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_egui::egui::{Label, Rect, Response, ScrollArea, Sense, Ui, UiBuilder, vec2};
use grab_play::games::grab::rules::{Grab, Move, MoveResult, PlayerId};

use super::forecast::Effect;
use crate::board::{BoardSceneItem, Jumped, Mode, MoveMade};
use crate::ui::{theme, widgets};

/// The most moves that the trace keeps.
const TRACE_LENGTH: usize = 20_000;
const TRACE_ROW: f32 = 38.0;

/// A move that has been made.
#[derive(Clone)]
pub(crate) struct TraceLine {
    pub(super) round: u32,
    pub(super) seat: PlayerId,
    pub(super) effect: Effect,
}

/// A board's moves, the newest first.
#[derive(Component, Default)]
pub(super) struct Trace(VecDeque<TraceLine>);

/// The move of the line that the pointer is on.
#[derive(Component, Default, PartialEq)]
pub(super) struct Pointed(pub Option<Move>);

pub(super) fn extend(
    mut moves: MessageReader<MoveMade<Grab>>,
    mut jumps: MessageReader<Jumped>,
    mut traces: Query<(&mut Trace, &Mode)>,
) {
    for made in moves.read() {
        if let Some(line) = &made.summary
            && let Ok((mut trace, _)) = traces.get_mut(made.board)
        {
            trace.0.truncate(TRACE_LENGTH - 1);
            trace.0.push_front(line.clone());
        }
    }
    for jumped in jumps.read() {
        // A live game never goes back, so its moves stay true.
        if let Ok((mut trace, Mode::Replay)) = traces.get_mut(jumped.board) {
            trace.0.clear();
        }
    }
}

/// Lists the moves. Returns the one that is pointed at or has the focus, and whether it was clicked.
pub(super) fn show(
    ui: &mut Ui,
    scene: &BoardSceneItem<Grab>,
    trace: &Trace,
) -> Option<(Move, bool)> {
    if trace.0.is_empty() {
        ui.label(widgets::faint(
            "Every move will be listed here. Point at a line to see it on the map.",
        ));
    }
    let mut pointed = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical().id_salt("trace").auto_shrink(false);
    area.show_rows(ui, TRACE_ROW, trace.0.len(), |ui, rows| {
        for line in trace.0.range(rows) {
            let row = trace_line(ui, scene, line);
            if row.hovered() || row.has_focus() || row.clicked() {
                pointed = Some((line.effect.chosen, row.clicked()));
            }
        }
    });
    pointed
}

fn trace_line(
    ui: &mut Ui,
    scene: &BoardSceneItem<Grab>,
    TraceLine {
        round,
        seat,
        effect,
    }: &TraceLine,
) -> Response {
    let verb = match effect.result {
        MoveResult::Conquered { .. } => "took",
        MoveResult::Repelled { .. } => "failed at",
        MoveResult::Gathered { .. } => "gathered at",
        _ => "passed",
    };
    let mut changes = effect
        .changes
        .iter()
        .map(|change| format!("#{}: {change}", change.country));
    let headline = format!("{verb} {}", changes.next().unwrap_or_default());
    let sources = Vec::from_iter(changes).join(", ");
    let (rect, row) = ui.allocate_exact_size(vec2(ui.available_width(), TRACE_ROW), Sense::click());
    if row.hovered() || row.has_focus() {
        ui.painter().rect_filled(rect, 4.0, theme::ACCENT_WASH);
    }
    let colour = scene.colour(*seat);
    ui.painter().rect_filled(
        Rect::from_min_size(rect.min + vec2(0.0, 3.0), vec2(4.0, TRACE_ROW - 6.0)),
        2.0,
        colour,
    );
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect.with_min_x(rect.left() + 10.0)));
    widgets::compact(ui);
    ui.horizontal(|ui| {
        ui.label(widgets::strong(format!("R{round}")).color(theme::on_paper(colour)));
        ui.add(
            Label::new(&headline)
                .truncate()
                .show_tooltip_when_elided(false),
        );
    });
    let from = if sources.is_empty() {
        scene.name(*seat).to_owned()
    } else {
        format!("from {sources}")
    };
    ui.add(
        Label::new(widgets::faint(&from))
            .truncate()
            .show_tooltip_when_elided(false),
    );
    let whole = format!("Round {round}: {} {headline}", scene.name(*seat));
    // Narrow enough to stay off the map.
    row.on_hover_ui(|ui| {
        ui.set_max_width(rect.width() - 20.0);
        ui.label(if sources.is_empty() {
            whole
        } else {
            format!("{whole}\n{from}")
        });
    })
}
