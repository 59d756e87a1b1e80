//! Finds what is wrong with a screen for somebody who holds it in their hand.

use bevy_egui::egui::{LayerId, Order, Popup, Sense, WidgetRect};

use super::harness::Client;
use crate::ui::Egui;

/// The least width and height of a target, in points. Most have 44.
const SMALLEST_TARGET: f32 = 40.0;
/// Rounding to pixels may be off by so much.
const TOLERANCE: f32 = 1.0;
/// What nobody with only a finger can do.
const NOT_FOR_FINGERS: [&str; 8] = [
    "click",
    "Click",
    "Enter ",
    "press Enter",
    "Escape",
    "Point at",
    "pointer",
    "wheel",
];

/// A widget with a name or a text.
struct Named {
    name: String,
    is_target: bool,
    widget: WidgetRect,
}

/// Everything in front that is cut off, lies over something else, is too small to hit or asks for a mouse or a key.
pub(super) fn faults(client: &Client) -> Vec<String> {
    let egui = client.app.world().resource::<Egui>();
    let widgets = widgets_in_front(egui);
    let named = named(client, &widgets);
    assert!(named.iter().any(|named| named.is_target));
    let mut faults = Vec::new();
    for text in client.shortened() {
        faults.push(format!("`{text}` is shortened"));
    }
    for (
        index,
        Named {
            name,
            is_target,
            widget,
        },
    ) in named.iter().enumerate()
    {
        let rect = widget.rect;
        let in_sight = widget
            .interact_rect
            .intersect(egui.content_rect())
            .expand(TOLERANCE);
        let fits_across = in_sight.left() <= rect.left() && rect.right() <= in_sight.right();
        if !fits_across || !(in_sight.contains_rect(rect) || is_scrolled(widget, &widgets)) {
            faults.push(format!("`{name}` is cut off: {rect}"));
        }
        if *is_target && rect.size().min_elem() < SMALLEST_TARGET {
            faults.push(format!("`{name}` is too small: {}", rect.size()));
        }
        if !name.starts_with("Enter the") && NOT_FOR_FINGERS.iter().any(|word| name.contains(word))
        {
            faults.push(format!("`{name}` is not for a finger"));
        }
        for other in &named[..index] {
            let one = widget.interact_rect;
            // A row or a card holds its own texts and buttons.
            let is_in_row = other.is_target && other.widget.rect.contains_rect(rect);
            if one
                .intersect(other.widget.interact_rect)
                .shrink(TOLERANCE)
                .is_positive()
                && !is_in_row
            {
                faults.push(format!("`{name}` lies over `{}`", other.name));
            }
        }
    }
    faults
}

/// The widgets of the open menu, or else of the dialog on top, or else of the screen.
fn widgets_in_front(egui: &Egui) -> Vec<WidgetRect> {
    let layer = if Popup::is_any_open(egui) {
        egui.memory(|memory| memory.areas().top_layer_id(Order::Foreground))
    } else {
        egui.memory(|memory| memory.top_modal_layer())
    };
    let layer = layer.unwrap_or(LayerId::background());
    egui.viewport(|viewport| {
        viewport
            .prev_pass
            .widgets
            .get_layer(layer)
            .copied()
            .collect()
    })
}

fn named(client: &Client, widgets: &[WidgetRect]) -> Vec<Named> {
    let mut named = Vec::new();
    for widget in widgets {
        let mut items = client.probe().items.iter();
        if let Some(item) = items.find(|item| item.id == Some(widget.id.accesskit_id()))
            && !item.name.trim().is_empty()
        {
            named.push(Named {
                name: item.name.clone(),
                // Text that can be selected answers to a click too.
                is_target: widget.sense.senses_click() && item.name != item.value,
                widget: *widget,
            });
        }
    }
    named
}

/// Whether a widget is in a list that a finger can drag.
fn is_scrolled(widget: &WidgetRect, widgets: &[WidgetRect]) -> bool {
    let seen = widget.interact_rect;
    let mut lists = widgets
        .iter()
        .filter(|other| other.sense & (Sense::CLICK | Sense::DRAG) == Sense::DRAG);
    lists.any(|list| {
        let list = list.interact_rect.expand(4.0);
        let is_across = list.x_range().contains(widget.rect.center().x);
        is_across && (!seen.is_positive() || list.contains(seen.center()))
    })
}
