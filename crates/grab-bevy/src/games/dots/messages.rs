//! The row under a live page, where a hint and the toasts go so that they cover no point.

use bevy::prelude::{Query, Res, ResMut};
use bevy_egui::egui::{Frame, Label, Margin, Panel, Ui};
use grab_play::games::dots::rules::Dots;

use super::input::ghost;
use super::panel::news;
use crate::board::{BoardScene, Cursor};
use crate::play::{HintCard, Live};
use crate::ui::layout::{self, MessageRow};
use crate::ui::{RootUi, fit, sheet, theme, widgets};

/// Room for two lines.
const HEIGHT: f32 = 40.0;
/// The same in a small window, whose lines are shorter.
const SMALL_HEIGHT: f32 = 64.0;
const TEXT_SIZE: f32 = 13.0;

pub(super) fn show(
    mut root: ResMut<RootUi>,
    live: Res<Live<Dots>>,
    boards: Query<(BoardScene<Dots>, &Cursor, Option<&HintCard>)>,
    mut message_row: ResMut<MessageRow>,
) {
    let Ok((scene, cursor, hint)) = boards.get(live.board) else {
        return;
    };
    if sheet::is_open(root.ctx()) {
        return;
    }
    let is_small = fit::is_small(root.ctx());
    let words = |ui: &mut Ui| {
        if let Some(hint) = hint {
            let text = hint.in_one_paragraph(ui, TEXT_SIZE);
            ui.add(Label::new(text).wrap());
        } else if cursor.is_tapped && ghost(&scene, cursor).is_some() {
            ui.label(widgets::strong("Tap it again to place your dot."));
        } else if is_small
            && live.exercise().is_none()
            && let Some(news) = news(&scene)
        {
            // The panel, which tells this in a large window, is closed.
            ui.add(Label::new(widgets::strong(news)).wrap());
        }
    };
    let colours = theme::colours(root.ctx());
    let fill = if hint.is_some() {
        colours.warning_wash
    } else {
        colours.table
    };
    if is_small {
        layout::below_board(&mut root, "dots messages", SMALL_HEIGHT, fill, |ui| {
            let room = ui.max_rect();
            message_row.0 = Some(room.with_max_y(room.bottom().min(room.top() + SMALL_HEIGHT)));
            layout::scrolling(ui, "words", words);
        });
        return;
    }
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
        widgets::from_left(ui, words);
    });
}
