//! The row under a live page, where a hint and the toasts go so that they cover no point.

use bevy::prelude::{Query, Res, ResMut};
use bevy_egui::egui::{Frame, Label, Margin, Panel};
use grab_play::games::dots::rules::Dots;

use crate::play::{HintCard, Live};
use crate::ui::layout::MessageRow;
use crate::ui::{RootUi, theme, widgets};

/// Room for two lines.
const HEIGHT: f32 = 40.0;
const TEXT_SIZE: f32 = 13.0;

pub(super) fn show(
    mut root: ResMut<RootUi>,
    live: Res<Live<Dots>>,
    hints: Query<&HintCard>,
    mut message_row: ResMut<MessageRow>,
) {
    let hint = hints.get(live.board).ok();
    let colours = theme::colours(root.ctx());
    let fill = if hint.is_some() {
        colours.warning_wash
    } else {
        colours.table
    };
    let row = Panel::bottom("dots messages")
        .resizable(false)
        .exact_size(HEIGHT)
        .show_separator_line(false)
        .frame(
            Frame::new()
                .fill(fill)
                .inner_margin(Margin::symmetric(10, 2)),
        );
    row.show(&mut root, |ui| {
        message_row.0 = Some(ui.max_rect());
        if let Some(hint) = hint {
            let text = hint.in_one_paragraph(ui, TEXT_SIZE);
            widgets::from_left(ui, |ui| ui.add(Label::new(text).wrap()));
        }
    });
}
