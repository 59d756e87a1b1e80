//! The part of the form about the player's own robots: their folder, or in a browser the files that were added.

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

/// The packed files that the player has added, on a platform that has no folder.
#[derive(Resource)]
pub(crate) struct AddedRobots(pub Vec<AddedFile>);

/// One of those files.
pub(crate) struct AddedFile {
    /// What the platform knows it by.
    pub id: String,
    /// Its robots, as plain text.
    pub names: String,
}

/// Asks the platform to let the player choose a packed file to add.
#[derive(Message)]
pub(crate) struct ChooseRobot;

/// Asks the platform to delete the added file with this id.
#[derive(Message)]
#[allow(dead_code, reason = "only the browser uses it")]
pub(crate) struct RemoveRobots(pub String);

/// Shows the [`RobotsFolder`] or the [`AddedRobots`].
#[derive(SystemParam)]
pub(crate) struct FolderSection<'w> {
    folder: Option<Res<'w, RobotsFolder>>,
    added: Option<Res<'w, AddedRobots>>,
    requests: MessageWriter<'w, ShowRobotsFolder>,
    removals: MessageWriter<'w, RemoveRobots>,
    choices: MessageWriter<'w, ChooseRobot>,
}

impl FolderSection<'_> {
    pub(crate) fn show(&mut self, ui: &mut Ui) {
        self.show_folder(ui);
        self.show_added(ui);
    }

    /// Whether robots can be installed from a terminal on this platform.
    pub(crate) fn has_folder(&self) -> bool {
        self.folder.is_some()
    }

    fn show_added(&mut self, ui: &mut Ui) {
        let Some(added) = &self.added else {
            return;
        };
        widgets::section(ui, "Your own robots");
        ui.label(widgets::faint(
            "Add a packed robot's file (.wasm), and it is in the list. It reaches nothing but its game.",
        ));
        if ui.button("Add a robot…").clicked() {
            self.choices.write(ChooseRobot);
        }
        for file in &added.0 {
            ui.horizontal(|ui| {
                let remove = ui.button("Remove");
                if widgets::named(remove, &format!("Remove {}", file.names)).clicked() {
                    self.removals.write(RemoveRobots(file.id.clone()));
                }
                ui.add(Label::new(&file.names).truncate());
            });
        }
    }

    fn show_folder(&mut self, ui: &mut Ui) {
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
