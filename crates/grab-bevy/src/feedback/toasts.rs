//! A sentence at the bottom of the board, or in the game's row for messages, that fades by itself.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Id, LayerId, Margin, Order, Rect, Shadow, accesskit, vec2};

use crate::frame::Present;
use crate::states::Dialog;
use crate::ui::layout::{BoardArea, MessageRow};
use crate::ui::{Egui, fit, theme, widgets};

/// How long a toast stays, besides the time to read it.
const LINGER: Duration = Duration::from_secs(2);
const TIME_TO_READ_A_LETTER: Duration = Duration::from_millis(40);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Toast>()
        .init_resource::<ShownToast>()
        .add_systems(OnExit(Dialog::Closed), |mut shown: ResMut<ShownToast>| {
            shown.0 = None
        })
        .add_systems(
            Update,
            (take_toasts, show_toast).chain().in_set(Present::Overlays),
        );
}

/// A change to the toast. There is only one, so a new one replaces the last.
#[derive(Message)]
pub(crate) enum Toast {
    /// Something worth knowing.
    Remark(String),
    /// Why something could not be done.
    Refusal(String),
    /// Something has been done, so a refusal is out of date.
    EndRefusal,
    /// Something else needs its place.
    End,
}

/// The toast on screen.
#[derive(Resource, Default)]
pub(crate) struct ShownToast(pub Option<ToastText>);

/// What a toast says, and until when.
pub(crate) struct ToastText {
    /// The sentence.
    pub text: String,
    is_refusal: bool,
    until: Duration,
}

fn take_toasts(
    mut toasts: MessageReader<Toast>,
    mut shown: ResMut<ShownToast>,
    time: Res<Time<Real>>,
    egui: Res<Egui>,
) {
    let now = time.elapsed();
    // In a small window it lies over the words that answer the player's next step.
    if fit::is_small(&egui) && egui.input(|input| input.pointer.any_pressed()) {
        shown.0 = None;
    }
    for toast in toasts.read() {
        match toast {
            Toast::Remark(text) | Toast::Refusal(text) => {
                shown.0 = Some(ToastText {
                    text: text.clone(),
                    is_refusal: matches!(toast, Toast::Refusal(_)),
                    until: now + LINGER + TIME_TO_READ_A_LETTER * text.chars().count() as u32,
                });
            }
            Toast::EndRefusal => {
                shown.0.take_if(|toast| toast.is_refusal);
            }
            Toast::End => shown.0 = None,
        }
    }
    shown.0.take_if(|toast| now >= toast.until);
}

fn show_toast(
    shown: Res<ShownToast>,
    board: Res<BoardArea>,
    row: Res<MessageRow>,
    egui: Res<Egui>,
    time: Res<Time<Real>>,
) {
    let Some(toast) = &shown.0 else {
        return;
    };
    egui.request_repaint_after(toast.until - time.elapsed());
    let fill = if toast.is_refusal {
        theme::BAD
    } else {
        theme::INK
    };
    let mut frame = widgets::floating().fill(fill).stroke((0.0, theme::INK));
    let mut width = (board.width() - 84.0).min(500.0);
    if let Some(row) = row.0 {
        frame = frame
            .shadow(Shadow::NONE)
            .inner_margin(Margin::symmetric(12, 0));
        width = row.width() - frame.inner_margin.sum().x;
    }
    let font = theme::regular(14.0);
    let text = egui.fonts_mut(|fonts| fonts.layout(toast.text.clone(), font, theme::CARD, width));
    // It is only painted. An `Area` would stay unseen for a frame while it measures itself, and so answer a key late.
    let size = text.size() + frame.inner_margin.sum();
    let above_bottom = board.center_bottom() - vec2(0.0, 14.0);
    let rect = match row.0 {
        Some(row) => Rect::from_center_size(row.center(), row.size().max(size)),
        None => Align2::CENTER_BOTTOM.anchor_size(above_bottom, size),
    };
    let inside = rect - frame.inner_margin;
    let id = Id::new("toast");
    let painter = egui.layer_painter(LayerId::new(Order::Tooltip, id));
    painter.add(frame.paint(inside));
    painter.galley(
        Align2::LEFT_CENTER
            .align_size_within_rect(text.size(), inside)
            .min,
        text,
        theme::CARD,
    );
    egui.accesskit_node_builder(id, |node| {
        node.set_role(accesskit::Role::Label);
        node.set_value(toast.text.as_str());
        let [left, top, right, bottom] =
            [rect.left(), rect.top(), rect.right(), rect.bottom()].map(f64::from);
        node.set_bounds(accesskit::Rect::new(left, top, right, bottom));
    });
}
