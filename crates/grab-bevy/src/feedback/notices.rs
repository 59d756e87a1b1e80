//! Dialogs that stay until they have been read, one after another.

use std::collections::VecDeque;

use bevy::prelude::*;
use grab_play::words::sentence;

use crate::frame::Present;
use crate::ui::{Egui, dialog, widgets};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Notice>()
        .add_systems(Update, show_notices.in_set(Present::Overlays));
}

/// Something that the player must not miss.
#[derive(Message, Clone, PartialEq)]
pub(crate) struct Notice {
    title: String,
    text: String,
}

impl Notice {
    /// A notice whose text is made a sentence.
    pub(crate) fn new(title: &str, text: impl ToString) -> Self {
        Self {
            title: title.to_owned(),
            text: sentence(text),
        }
    }
}

fn show_notices(
    mut notices: MessageReader<Notice>,
    mut unread: Local<VecDeque<Notice>>,
    egui: Res<Egui>,
) {
    for notice in notices.read() {
        if !unread.contains(notice) {
            unread.push_back(notice.clone());
        }
    }
    let Some(Notice { title, text }) = unread.front() else {
        return;
    };
    let shown = dialog::alert(&egui, title, 460.0, |ui| {
        dialog::body(ui, |ui| ui.label(text));
        dialog::footer(ui, |ui| {
            let is_read = ui.add(widgets::primary("OK")).clicked() || dialog::entered(ui);
            if ui.button("Copy").clicked() {
                ui.copy_text(text.clone());
            }
            is_read
        })
    });
    if shown.is_dismissed || shown.inner {
        unread.pop_front();
    }
}
