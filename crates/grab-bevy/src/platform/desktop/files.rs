//! Opening and saving games as files: by a dialog, by dropping one on the window, or from History. A packed
//! robot that comes in those ways is passed on, to be installed.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use grab_host::desktop::{FileOpener, formats_of};
use grab_host::files::Outputs;
use grab_host::{PACKED_EXTENSION, is_packed};
use grab_play::opening::Purpose;
use grab_play::platform::StoredGame;
use grab_play::{GameKind, with_game};

use super::adding::RobotsToAdd;
use super::file_chooser::{self, Choice, FileChooser};
use super::resources::Installed;
use crate::board::ClientGame;
use crate::feedback::Feedback;
use crate::frame::{Advance, GameClock, Present, ReadInput, WindowWaker};
use crate::menus::history::OpenStored;
use crate::play::Loader;
use crate::screens::shown::ShownGame;
use crate::states::{Dialog, Screen, remove, shows};
use crate::storage::UserSettings;
use crate::ui::Egui;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<SaveAs>()
        .insert_resource(LastFolder(std::env::current_dir().unwrap_or_default()))
        .add_systems(OnEnter(Dialog::OpenFile), ask_what_to_open)
        .add_systems(OnEnter(Dialog::SaveFile), ask_where_to_save)
        .add_systems(OnExit(Dialog::OpenFile), remove::<FileChooser>)
        .add_systems(OnExit(Dialog::SaveFile), remove::<FileChooser>)
        .add_systems(
            Update,
            (
                open_dropped.in_set(ReadInput::Shortcuts),
                open.in_set(Advance::Requests),
                show_chooser.in_set(Present::Dialogs),
            ),
        );
    for game in GameKind::ALL {
        with_game!(game, G => app.add_systems(Update, save::<G>.in_set(Advance::Requests).run_if(shows(game))));
    }
}

/// Where a file was last opened or saved.
#[derive(Resource)]
struct LastFolder(PathBuf);

/// Writes the game on screen to a file.
#[derive(Message)]
struct SaveAs(PathBuf);

fn ask_what_to_open(mut commands: Commands, folder: Res<LastFolder>) {
    let extensions = GameKind::ALL
        .into_iter()
        .flat_map(formats_of)
        .map(|format| format.extension)
        .chain([PACKED_EXTENSION]);
    let mut dialog = file_chooser::dialog("Open a game or a robot", &folder.0)
        .add_file_filter_extensions("Games and robots", extensions.collect())
        .default_file_filter("Games and robots");
    dialog.pick_file();
    commands.insert_resource(FileChooser::new(dialog));
}

fn ask_where_to_save(
    mut commands: Commands,
    folder: Res<LastFolder>,
    screen: Res<State<Screen>>,
    clock: Res<GameClock>,
) {
    let formats = formats_of(screen.game());
    let now = clock.time_zone().to_datetime(clock.timestamp());
    let name = format!(
        "{}-{}.{}",
        screen.game(),
        now.strftime("%Y-%m-%d-%H%M"),
        formats[0].extension
    );
    let mut dialog = file_chooser::dialog("Save the game", &folder.0)
        .default_file_name(&name)
        .default_save_extension(formats[0].name);
    for format in formats {
        dialog = dialog.add_save_extension(format.name, format.extension);
    }
    dialog.save_file();
    commands.insert_resource(FileChooser::new(dialog));
}

fn show_chooser(
    mut commands: Commands,
    mut chooser: If<ResMut<FileChooser>>,
    mut folder: ResMut<LastFolder>,
    dialog: Res<State<Dialog>>,
    mut next_dialog: ResMut<NextState<Dialog>>,
    mut opening: Opening,
    egui: Res<Egui>,
) {
    let Some(choice) = chooser.show(&egui) else {
        return;
    };
    next_dialog.set(Dialog::Closed);
    if let Choice::File(file) = choice {
        if let Some(parent) = file.parent() {
            folder.0 = parent.to_owned();
        }
        if *dialog == Dialog::SaveFile {
            commands.write_message(SaveAs(file));
        } else {
            opening.open(vec![file]);
        }
    }
}

fn open_dropped(egui: Res<Egui>, mut opening: Opening) {
    let dropped = egui.input(|input| input.raw.dropped_files.clone());
    opening.open(dropped.iter().map(|file| file.path().to_owned()).collect());
}

#[derive(SystemParam)]
struct Opening<'w> {
    games: MessageWriter<'w, OpenStored>,
    robots: ResMut<'w, RobotsToAdd>,
}

impl Opening<'_> {
    /// Adds each packed robot, and opens the first of the other files.
    fn open(&mut self, files: Vec<PathBuf>) {
        let (robots, games): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| is_packed(file));
        for file in robots {
            self.robots.push(file);
        }
        if let Some(file) = games.into_iter().next() {
            let attempt = None;
            self.games
                .write(OpenStored(StoredGame { file, attempt }, Purpose::Open));
        }
    }
}

fn open(
    mut opens: MessageReader<OpenStored>,
    installed: Res<Installed>,
    settings: Res<UserSettings>,
    clock: Res<GameClock>,
    waker: Res<WindowWaker>,
    mut loader: Loader,
) {
    for OpenStored(stored, purpose) in opens.read().cloned() {
        let opener = FileOpener {
            robots: Arc::clone(&installed),
            clock: Arc::clone(&clock),
            waker: waker.0.clone(),
            player_name: settings.player_name.clone(),
        };
        loader.start_any(async move { opener.open(stored, purpose).await });
    }
}

fn save<G: ClientGame>(
    mut saves: ResMut<Messages<SaveAs>>,
    shown: ShownGame<G>,
    mut feedback: Feedback,
) {
    // They are taken away, so that no other game which comes on screen is saved there too.
    for SaveAs(file) in saves.drain() {
        match shown
            .record()
            .map(|record| Outputs::save_game(&file, record))
        {
            Some(Ok(())) => feedback.toast(format!("Saved as {}.", file.display())),
            Some(Err(error)) => feedback.notice("Saving failed", error),
            None => feedback.notice(
                "Saving failed",
                "only the host has the record until the game is over",
            ),
        }
    }
}
