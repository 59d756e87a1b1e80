//! What is on screen, as data, so that a test can find a button or a country and wait for a state.
//!
//! It only reports, and only after [`enable`]. Widgets are reported by their labels without further ado; a board adds
//! its own [`place`]s and [`fact`]s.

use std::collections::BTreeMap;

use bevy_egui::egui::{Context, Id, PlatformOutput, Pos2, Rect, Vec2};
use serde::Serialize;

/// One frame, in physical pixels.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Report {
    /// Counts the frames.
    pub frame: u64,
    /// Where the pointer is.
    pub pointer: Option<[f32; 2]>,
    /// Named values.
    pub facts: BTreeMap<String, String>,
    /// Widgets and places, from the top left.
    pub items: Vec<Item>,
}

/// A widget, or a place on a board.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Item {
    /// Its label, or the text of a plain label.
    pub name: String,
    /// What a field or a dropdown holds.
    pub value: String,
    /// Left, top, right and bottom.
    pub rect: [f32; 4],
    /// Whether it answers to a click.
    pub clickable: bool,
    /// Whether a click would reach it now.
    pub hovered: bool,
}

/// Starts reporting.
pub(crate) fn enable(ctx: &Context) {
    ctx.enable_accesskit();
    ctx.data_mut(|data| data.insert_temp(Id::NULL, Enabled));
}

/// Whether anyone is looking. Ask before working out many places.
pub(crate) fn enabled(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp::<Enabled>(Id::NULL).is_some())
}

#[derive(Clone, Copy)]
struct Enabled;

/// Reports a value for this frame.
pub(crate) fn fact(ctx: &Context, name: &str, value: impl ToString) {
    if enabled(ctx) {
        let value = value.to_string();
        with_report(ctx, |report| {
            drop(report.facts.insert(name.to_owned(), value))
        });
    }
}

/// Reports a point of a board that can be clicked in this frame.
pub(crate) fn place(ctx: &Context, name: impl ToString, centre: Pos2) {
    if enabled(ctx) {
        let rect = Rect::from_center_size(centre, Vec2::splat(4.0));
        let hovered = ctx
            .pointer_latest_pos()
            .is_some_and(|pointer| rect.contains(pointer));
        let rect = [rect.min.x, rect.min.y, rect.max.x, rect.max.y];
        let item = Item {
            name: name.to_string(),
            value: String::new(),
            rect,
            clickable: true,
            hovered,
        };
        with_report(ctx, |report| report.items.push(item));
    }
}

/// Finishes the report on the frame that gave `output`.
pub(crate) fn take(ctx: &Context, output: &PlatformOutput) -> Report {
    let mut report = with_report(ctx, std::mem::take);
    let hovered = ctx.interaction_snapshot(|snapshot| {
        Vec::from_iter(snapshot.hovered.iter().map(Id::accesskit_id))
    });
    for (id, node) in output
        .accesskit_update
        .iter()
        .flat_map(|update| &update.nodes)
    {
        let name = node
            .label()
            .filter(|label| !label.is_empty())
            .or(node.placeholder())
            .or(node.value());
        if let (Some(name), Some(bounds)) = (name, node.bounds()) {
            report.items.push(Item {
                name: name.to_owned(),
                value: node.value().unwrap_or_default().to_owned(),
                rect: [bounds.x0, bounds.y0, bounds.x1, bounds.y1].map(|side| side as f32),
                clickable: node.supports_action(bevy_egui::egui::accesskit::Action::Click)
                    && !node.is_disabled(),
                hovered: hovered.contains(id),
            });
        }
    }
    let scale = ctx.pixels_per_point();
    report
        .items
        .iter_mut()
        .for_each(|item| item.rect = item.rect.map(|side| side * scale));
    report.items.sort_by(|a, b| {
        a.rect[1]
            .total_cmp(&b.rect[1])
            .then(a.rect[0].total_cmp(&b.rect[0]))
    });
    report.pointer = ctx
        .pointer_latest_pos()
        .map(|pointer| [pointer.x * scale, pointer.y * scale]);
    report.frame = ctx.cumulative_frame_nr();
    report
}

fn with_report<T>(ctx: &Context, change: impl FnOnce(&mut Report) -> T) -> T {
    ctx.data_mut(|data| change(data.get_temp_mut_or_default(Id::NULL)))
}
