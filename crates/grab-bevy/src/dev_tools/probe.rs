//! The description of a frame. Widgets get into it by their labels, through egui's accessibility tree.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::egui::accesskit::Action;
use bevy_egui::egui::{Context, Id, Pos2, Rect, Vec2};
use bevy_egui::{EguiOutput, EguiPostUpdateSet};
use serde::Serialize;

use crate::frame::{FrameStep, Present};
use crate::ui::Egui;

pub(super) fn plugin(app: &mut App) {
    let is_probed = resource_exists::<Probe>;
    app.configure_sets(
        Update,
        Probing
            .in_set(FrameStep::Present)
            .after(Present::Overlays)
            .run_if(is_probed),
    )
    .add_systems(First, begin_frame.run_if(is_probed))
    .add_systems(
        PostUpdate,
        finish_frame
            .after(EguiPostUpdateSet::ProcessOutput)
            .run_if(is_probed),
    );
}

/// The systems that add facts and places to the [`Probe`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Probing;

/// One frame. From the end of `PostUpdate` on it is complete, and in physical pixels.
#[derive(Resource, Debug, Default, Serialize)]
pub(crate) struct Probe {
    /// Counts the frames.
    pub frame: u64,
    /// Where the pointer is.
    pub pointer: Option<[f32; 2]>,
    /// Named values.
    pub facts: BTreeMap<String, String>,
    /// Widgets and places, from the top left.
    pub items: Vec<Item>,
    #[serde(skip)]
    places: Vec<(String, Pos2)>,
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
    /// A widget's id, by which a test finds what else egui knows of it.
    #[cfg(test)]
    #[serde(skip)]
    pub id: Option<bevy_egui::egui::accesskit::NodeId>,
}

impl Probe {
    /// Reports a value.
    pub(crate) fn fact(&mut self, name: &str, value: impl ToString) {
        self.facts.insert(name.to_owned(), value.to_string());
    }

    /// Reports a value that may be missing, which is then empty.
    pub(crate) fn optional_fact(&mut self, name: &str, value: Option<impl ToString>) {
        self.fact(
            name,
            value.map(|value| value.to_string()).unwrap_or_default(),
        );
    }

    /// Reports a place of a board that can be clicked, at a point of the window.
    pub(crate) fn place(&mut self, name: impl ToString, centre: Pos2) {
        self.places.push((name.to_string(), centre));
    }
}

fn begin_frame(mut probe: ResMut<Probe>, egui: Res<Egui>) {
    egui.enable_accesskit();
    *probe = Probe::default();
}

/// The widgets under the pointer. egui finds them by the last frame, so those behind a dialog that has come up since are
/// left out.
fn within_reach(egui: &Context) -> Vec<Id> {
    let mut hovered =
        egui.interaction_snapshot(|snapshot| Vec::from_iter(snapshot.hovered.clone()));
    hovered.retain(|&id| {
        let widget = egui.viewport(|viewport| viewport.prev_pass.widgets.get(id).copied());
        widget.is_some_and(|widget| {
            egui.memory(|memory| memory.is_above_modal_layer(widget.layer_id))
        })
    });
    hovered
}

fn finish_frame(mut probe: ResMut<Probe>, output: Single<&EguiOutput>, egui: Res<Egui>) {
    let scale = egui.pixels_per_point();
    let pointer = egui.pointer_latest_pos();
    let mut items = Vec::new();
    for (name, centre) in std::mem::take(&mut probe.places) {
        let rect = Rect::from_center_size(centre, Vec2::splat(4.0));
        items.push(Item {
            name,
            value: String::new(),
            rect: [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(|side| side * scale),
            clickable: true,
            hovered: pointer.is_some_and(|pointer| rect.contains(pointer)),
            #[cfg(test)]
            id: None,
        });
    }
    let hovered = Vec::from_iter(within_reach(&egui).iter().map(Id::accesskit_id));
    for (id, node) in output
        .platform_output
        .accesskit_update
        .iter()
        .flat_map(|update| &update.nodes)
    {
        let name = node
            .label()
            .filter(|label| !label.is_empty())
            .or(node.placeholder())
            .or(node.value());
        if let Some(name) = name
            && let Some(bounds) = node.bounds()
        {
            items.push(Item {
                name: name.to_owned(),
                value: node.value().unwrap_or_default().to_owned(),
                rect: [bounds.x0, bounds.y0, bounds.x1, bounds.y1].map(|side| side as f32 * scale),
                clickable: node.supports_action(Action::Click) && !node.is_disabled(),
                hovered: hovered.contains(id),
                #[cfg(test)]
                id: Some(*id),
            });
        }
    }
    items.sort_by(|a, b| {
        a.rect[1]
            .total_cmp(&b.rect[1])
            .then(a.rect[0].total_cmp(&b.rect[0]))
    });
    probe.items = items;
    probe.pointer = pointer.map(|pointer| [pointer.x * scale, pointer.y * scale]);
    probe.frame = egui.cumulative_frame_nr();
}
