//! Opening and saving games as files: by a dialog, by dropping one on the window, or from History. A packed
//! robot or a backup that comes in those ways is passed on.

use std::path::{Path, PathBuf};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use grab_host::desktop::open_file;
use grab_host::files::{self, FileKind, Outputs};
use grab_host::{PACKED_EXTENSION, is_packed};
use grab_play::backup::{self, Backup};
use grab_play::formats::FileFormat;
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
use crate::platform::start;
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
        .add_systems(OnEnter(Dialog::Export), ask_where_to_export)
        .add_systems(OnExit(Dialog::Export), remove::<FileChooser>)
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
        .flat_map(FileFormat::all_of)
        .map(|format| format.extension)
        .chain([PACKED_EXTENSION, backup::EXTENSION]);
    let mut dialog = file_chooser::dialog("Open a game, a robot or a backup", &folder.0)
        .add_file_filter_extensions("Grab's files", extensions.collect())
        .default_file_filter("Grab's files");
    dialog.pick_file();
    commands.insert_resource(FileChooser::new(dialog));
}

fn ask_where_to_save(
    mut commands: Commands,
    folder: Res<LastFolder>,
    screen: Res<State<Screen>>,
    clock: Res<GameClock>,
) {
    let formats = FileFormat::all_of(screen.game());
    let now = clock.time_zone().to_datetime(clock.timestamp());
    let name = formats[0].file_name(screen.game(), now);
    let mut dialog = file_chooser::dialog("Save the game", &folder.0)
        .default_file_name(&name)
        .default_save_extension(formats[0].name);
    for format in formats {
        dialog = dialog.add_save_extension(format.name, format.extension);
    }
    dialog.save_file();
    commands.insert_resource(FileChooser::new(dialog));
}

fn ask_where_to_export(mut commands: Commands, folder: Res<LastFolder>, clock: Res<GameClock>) {
    let today = clock.time_zone().to_datetime(clock.timestamp()).date();
    let mut dialog = file_chooser::dialog("Export everything", &folder.0)
        .default_file_name(&Backup::file_name(today));
    dialog.save_file();
    commands.insert_resource(FileChooser::new(dialog));
}

fn export(world: &mut World, file: PathBuf) {
    crate::backup::export(world, move |text| {
        Outputs::save(&file, FileKind::Backup, text.as_bytes())?;
        Ok(file.display().to_string())
    });
}

fn import(world: &mut World, file: &Path) {
    let bytes = files::read(file, backup::SIZE_LIMIT).map_err(Into::into);
    crate::backup::import(world, &file.display().to_string(), bytes);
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
        match **dialog {
            Dialog::SaveFile => {
                commands.write_message(SaveAs(file));
            }
            Dialog::Export => commands.queue(|world: &mut World| export(world, file)),
            _ => opening.open(vec![file]),
        }
    }
}

fn open_dropped(egui: Res<Egui>, mut opening: Opening) {
    let dropped = egui.input(|input| input.raw.dropped_files.clone());
    opening.open(dropped.iter().map(|file| file.path().to_owned()).collect());
}

#[derive(SystemParam)]
struct Opening<'w, 's> {
    commands: Commands<'w, 's>,
    games: MessageWriter<'w, OpenStored>,
    robots: ResMut<'w, RobotsToAdd>,
}

impl Opening<'_, '_> {
    /// Adds each packed robot, and opens the first of the other files.
    fn open(&mut self, files: Vec<PathBuf>) {
        let (robots, games): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| is_packed(file));
        for file in robots {
            self.robots.push(file);
        }
        let Some(file) = games.into_iter().next() else {
            return;
        };
        if file.is_file() && matches!(FileKind::of_file(&file), Ok(Some(FileKind::Backup))) {
            self.commands
                .queue(move |world: &mut World| import(world, &file));
        } else {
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
        let opener = start::opener(&installed, &settings, &clock, &waker);
        loader.start_any(async move { open_file(&opener, stored, purpose).await });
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
