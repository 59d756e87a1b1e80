//! Answers a Paste button with the clipboard's text.

use bevy::prelude::*;
use bevy_egui::EguiClipboard;

use crate::frame::Advance;
use crate::menus::share::{PasteWanted, Pasted};

pub(super) fn plugin(app: &mut App) {
    let paste = paste.run_if(on_message::<PasteWanted>);
    app.add_systems(Update, paste.in_set(Advance::Requests));
}

fn paste(mut clipboard: ResMut<EguiClipboard>, mut pasted: MessageWriter<Pasted>) {
    pasted.write_batch(clipboard.get_text().map(Pasted));
}
