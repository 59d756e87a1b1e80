//! Opening files, by the picker, by dropping, by a link or from History, and saving them as downloads.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use grab_browser::robots::SiteRobots;
use grab_browser::{GameFile, page};
use grab_game::text::plain;
use grab_match::notation;
use grab_play::any_opener::AnyOpener;
use grab_play::backup::{self, Backup};
use grab_play::formats::FileFormat;
use grab_play::opening::Purpose;
use grab_play::{GameKind, with_game};

use super::robots::{AddRobot, Listed};
use crate::board::ClientGame;
use crate::feedback::{Feedback, Notice};
use crate::frame::{Advance, GameClock, Present, WindowWaker};
use crate::menus::history::OpenStored;
use crate::platform::start;
use crate::play::Loader;
use crate::screens::shown::ShownGame;
use crate::states::{Dialog, shows};
use crate::storage::UserSettings;
use crate::ui::{Egui, dialog, widgets};

/// The most characters of a file's name in a message.
const NAME_LENGTH: usize = 120;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Received>()
        .add_message::<LinkedFile>()
        .add_systems(OnEnter(Dialog::OpenFile), (page::pick_files, close))
        .add_systems(OnEnter(Dialog::Export), (export, close))
        .add_systems(
            Update,
            (open_received, open_linked, open_stored).in_set(Advance::Requests),
        );
    for game in GameKind::ALL {
        let is_saving = in_state(Dialog::SaveFile).and_then(shows(game));
        with_game!(game, G => app.add_systems(Update, save::<G>.in_set(Present::Dialogs).run_if(is_saving)));
    }
}

/// A file that the player has dropped or chosen.
#[derive(Message)]
pub(super) struct Received {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// The address of a game that a link leads to.
#[derive(Message)]
pub(super) struct LinkedFile(pub String);

/// Says why a file is not opened.
pub(super) fn refusal(name: &str, cause: &str) -> Notice {
    let text = format!("cannot open {}: {cause}", plain(name, NAME_LENGTH));
    Notice::new("That did not work", text)
}

/// The browser shows dialogs of its own.
fn close(mut next_dialog: ResMut<NextState<Dialog>>) {
    next_dialog.set(Dialog::Closed);
}

#[derive(SystemParam)]
struct Openers<'w> {
    robots: Res<'w, Listed>,
    settings: Res<'w, UserSettings>,
    clock: Res<'w, GameClock>,
    waker: Res<'w, WindowWaker>,
}

impl Openers<'_> {
    fn get(&self) -> AnyOpener<SiteRobots> {
        start::opener(&self.robots, &self.settings, &self.clock, &self.waker)
    }
}

fn open_received(
    mut commands: Commands,
    mut received: ResMut<Messages<Received>>,
    openers: Openers,
    mut loader: Loader,
) {
    for Received { name, bytes } in received.drain() {
        let name = plain(&name, NAME_LENGTH);
        let has_extension = |extension| name.to_lowercase().ends_with(&format!(".{extension}"));
        if has_extension("wasm") || bytes.starts_with(b"\0asm") {
            commands.write_message(AddRobot { name, bytes });
        } else if ["so", "dll", "dylib"].into_iter().any(has_extension) {
            let cause = "a browser runs only packed robots; ask its author for the .wasm file that `grab-cli pack` writes";
            commands.write_message(refusal(&name, cause));
        } else if is_backup(&bytes) || has_extension(backup::EXTENSION) {
            commands.queue(move |world: &mut World| crate::backup::import(world, &name, Ok(bytes)));
        } else {
            let opener = openers.get();
            let file = GameFile { name, bytes };
            loader.start_any(async move { file.open(&opener, None, Purpose::Open).await });
        }
    }
}

fn is_backup(bytes: &[u8]) -> bool {
    notation::decode(bytes.to_vec()).is_ok_and(|text| Backup::recognise(&text))
}

/// A link only ever opens a game. It adds no robot, and imports nothing.
fn open_linked(mut links: MessageReader<LinkedFile>, openers: Openers, mut loader: Loader) {
    for LinkedFile(address) in links.read() {
        let opener = openers.get();
        let file = GameFile::linked(address.clone());
        loader.start_any(async move { file.await?.open(&opener, None, Purpose::Open).await });
    }
}

fn open_stored(mut opens: MessageReader<OpenStored>, openers: Openers, mut loader: Loader) {
    for OpenStored(stored, purpose) in opens.read().cloned() {
        let opener = openers.get();
        loader.start_any(async move {
            let file = GameFile::stored(&stored).await?;
            file.open(&opener, stored.attempt, purpose).await
        });
    }
}

/// Downloads the game on screen, after asking in which format if it has several.
fn save<G: ClientGame>(
    shown: ShownGame<G>,
    clock: Res<GameClock>,
    mut next_dialog: ResMut<NextState<Dialog>>,
    mut feedback: Feedback,
    egui: Res<Egui>,
) {
    let chosen = match FileFormat::all_of(G::KIND) {
        &[only] => Some(only),
        formats => {
            let asked = dialog::dialog(&egui, "Save the game", 360.0, |ui| {
                ui.label("A record keeps all of the game. Other Dots programs read SGF.");
                dialog::footer(ui, |ui| {
                    (choose_format(ui, formats), ui.button("Cancel").clicked())
                })
            });
            let (chosen, is_cancelled) = asked.inner;
            if chosen.is_none() && !is_cancelled && !asked.is_dismissed {
                return;
            }
            chosen
        }
    };
    next_dialog.set(Dialog::Closed);
    if let Some(format) = chosen
        && let Some(record) = shown.record()
    {
        let name = format.file_name(G::KIND, clock.time_zone().to_datetime(clock.timestamp()));
        match format.text_of(record) {
            Ok(text) => {
                page::download(&name, &text);
                feedback.toast(format!("Saved as {name}, among your downloads."));
            }
            Err(problem) => feedback.notice("Saving failed", problem),
        }
    }
}

fn choose_format(ui: &mut bevy_egui::egui::Ui, formats: &[FileFormat]) -> Option<FileFormat> {
    let mut chosen = None;
    for &format in formats {
        if ui.add(widgets::primary(format.name)).clicked() {
            chosen = Some(format);
        }
    }
    chosen
}

fn export(world: &mut World) {
    let clock = Arc::clone(world.resource::<GameClock>());
    let name = Backup::file_name(clock.time_zone().to_datetime(clock.timestamp()).date());
    crate::backup::export(world, move |text| {
        page::download(&name, &text);
        Ok(format!("{name}, among your downloads"))
    });
}
