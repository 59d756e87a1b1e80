//! Choosing a file to open or to save to.

use bevy_egui::egui::{Align2, Context, Vec2, vec2};
use egui_file_dialog::{DialogMode, DialogState, FileDialog};
use grab_play::GameKind;

use crate::board::Board;
use crate::games::with_board;
use crate::shell::opening::{self, Purpose};
use crate::shell::services::{Command, Dialog, Services};

const RECORD: (&str, &str) = ("Game record", "ron");

/// A file dialog that is open.
pub(crate) struct FileChooser(FileDialog);

impl FileChooser {
    /// Asks for a record of any game, or a file of another program that a game can read.
    pub(crate) fn open(services: &Services) -> Self {
        let extensions = [RECORD]
            .into_iter()
            .chain(GameKind::ALL.into_iter().filter_map(foreign))
            .map(|format| format.1);
        let mut dialog = dialog("Open a game", services)
            .add_file_filter_extensions("Games", extensions.collect());
        dialog = dialog.default_file_filter("Games");
        dialog.pick_file();
        Self(dialog)
    }

    /// Asks where to save a game.
    pub(crate) fn save(game: GameKind, services: &Services) -> Self {
        let name = format!(
            "{game}-{}.{}",
            jiff::tz::TimeZone::system()
                .to_datetime(jiff::Timestamp::now())
                .strftime("%Y-%m-%d-%H%M"),
            RECORD.1
        );
        let mut dialog = dialog("Save the game", services)
            .default_file_name(&name)
            .default_save_extension(RECORD.0);
        for (name, extension) in [RECORD].into_iter().chain(foreign(game)) {
            dialog = dialog.add_save_extension(name, extension);
        }
        dialog.save_file();
        Self(dialog)
    }
}

fn foreign(game: GameKind) -> Option<(&'static str, &'static str)> {
    with_board!(game, B => B::FOREIGN.map(|format| (format.name, format.extension)))
}

fn dialog(title: &str, services: &Services) -> FileDialog {
    let dialog = FileDialog::new()
        .title(title)
        .anchor(Align2::CENTER_CENTER, Vec2::ZERO)
        .default_size(vec2(700.0, 420.0));
    // Its search field is black whatever the theme.
    dialog
        .initial_directory(services.folder.clone())
        .show_search(false)
}

impl Dialog for FileChooser {
    fn show(&mut self, ctx: &Context, services: &mut Services) -> bool {
        let saving = self.0.update(ctx).mode() == DialogMode::SaveFile;
        if let Some(path) = self.0.take_picked() {
            path.parent()
                .into_iter()
                .for_each(|folder| folder.clone_into(&mut services.folder));
            services.commands.push(if saving {
                Command::Save(path)
            } else {
                Command::Start(opening::file(path, Purpose::Open, None))
            });
        }
        *self.0.state() == DialogState::Open
    }
}
