//! The part of the form about the player's robots folder, and the files there that gave no robot.

use std::path::PathBuf;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{CollapsingHeader, Label, RichText, Ui};
use grab_play::words::{counted, sentence};

use crate::ui::{theme, widgets};

/// The folder, on a platform that has one.
#[derive(Resource)]
pub(crate) struct RobotsFolder {
    /// Where it is.
    pub path: PathBuf,
    /// The files that gave no robot.
    pub refused: Vec<RefusedFile>,
}

/// A file that gave no robot.
pub(crate) struct RefusedFile {
    /// Where it is.
    pub path: PathBuf,
    /// Why, as plain text.
    pub reason: String,
}

/// Asks the platform to show the folder in a file manager.
#[derive(Message)]
pub(crate) struct ShowRobotsFolder;

/// Shows the [`RobotsFolder`].
#[derive(SystemParam)]
pub(crate) struct FolderSection<'w> {
    folder: Option<Res<'w, RobotsFolder>>,
    requests: MessageWriter<'w, ShowRobotsFolder>,
}

impl FolderSection<'_> {
    pub(crate) fn show(&mut self, ui: &mut Ui) {
        let Some(folder) = &self.folder else {
            return;
        };
        widgets::section(ui, "Your own robots");
        ui.label(widgets::faint(
            "Drop a packed robot (.wasm) on this window, or put any robot into the robots folder.",
        ));
        if widgets::action(
            ui,
            true,
            "Open the robots folder",
            &folder.path.display().to_string(),
        ) {
            self.requests.write(ShowRobotsFolder);
        }
        if !folder.refused.is_empty() {
            refused_files(ui, &folder.refused);
        }
    }
}

fn refused_files(ui: &mut Ui, files: &[RefusedFile]) {
    let title = counted(files.len(), "file was refused", "files were refused");
    let title = RichText::new(title).color(theme::colours(ui.ctx()).bad);
    let header = CollapsingHeader::new(title)
        .id_salt("refused")
        .default_open(true);
    header.show_unindented(ui, |ui| {
        for file in files {
            let name = file.path.file_name().unwrap_or_default().to_string_lossy();
            ui.add(Label::new(widgets::strong(name)).wrap())
                .on_hover_text(file.path.display().to_string());
            ui.label(widgets::faint(sentence(&file.reason)));
        }
    });
}
