//! Pictures of the games' last positions. Only the rows in view get one, from their records and in a task.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy::tasks::Task;
use bevy_egui::egui::{ColorImage, TextureHandle, TextureOptions};
use grab_match::{Match, Record};
use grab_play::history::Entry;
use grab_play::platform::PlatformError;
use grab_play::settings::Theme;
use grab_play::{GameKind, with_game};

use crate::board::thumbnail::Thumbnail;
use crate::frame::WindowWaker;
use crate::storage::{Store, UserSettings};
use crate::ui::Egui;

/// The most that are kept. One takes up to 100 kB.
const MOST_KEPT: usize = 100;
/// A record of more bytes gets none. It would hold up the others, and take much memory.
const LARGEST_RECORD: u64 = 32 << 20;

/// Tells a game, and its state, from the others: its attempt's id, and when it was stored.
type Key = (u64, i64);

fn key(entry: &Entry) -> Key {
    (entry.attempt.id, entry.time)
}

/// The pictures that have been made since the dialog was opened.
#[derive(Resource, Default)]
pub(super) struct Thumbnails {
    /// `None` for a game whose record cannot be read.
    made: HashMap<Key, Option<TextureHandle>>,
    /// The games that were asked for in this frame.
    in_view: Vec<Key>,
    /// Those of them that lack their pictures.
    wanted: Vec<Entry>,
    making: Option<Batch>,
}

/// The pictures for one screenful of rows. One task makes them all, so that they take no thread from a hint.
struct Batch {
    keys: Vec<Key>,
    task: Task<Result<Vec<Option<ColorImage>>, PlatformError>>,
}

impl Thumbnails {
    /// A game's picture. If it is not made yet, it will be while it goes on being asked for.
    pub(super) fn get(&mut self, entry: &Entry) -> Option<&TextureHandle> {
        self.in_view.push(key(entry));
        let made = self.made.get(&key(entry));
        if made.is_none() {
            self.wanted.push(entry.clone());
        }
        made?.as_ref()
    }
}

pub(super) fn open(mut commands: Commands) {
    commands.init_resource::<Thumbnails>();
}

pub(super) fn make(
    thumbnails: ResMut<Thumbnails>,
    store: Res<Store>,
    settings: Res<UserSettings>,
    waker: Res<WindowWaker>,
    egui: Res<Egui>,
) {
    let thumbnails = thumbnails.into_inner();
    let in_view = std::mem::take(&mut thumbnails.in_view);
    let wanted = std::mem::take(&mut thumbnails.wanted);
    if let Some(batch) = &mut thumbnails.making {
        let Some(result) = waker.poll(&mut batch.task) else {
            return;
        };
        if thumbnails.made.len() >= MOST_KEPT {
            thumbnails.made.retain(|key, _| in_view.contains(key));
        }
        let mut images = result.unwrap_or_default().into_iter();
        let load = |image| egui.load_texture("thumbnail", image, TextureOptions::LINEAR);
        for &key in &batch.keys {
            thumbnails
                .made
                .insert(key, images.next().flatten().map(load));
        }
        thumbnails.making = None;
        egui.request_repaint();
    } else if !wanted.is_empty() {
        let source = |entry: &Entry| (entry.kind(), store.record_reader(entry, LARGEST_RECORD));
        let sources: Vec<_> = wanted.iter().map(source).collect();
        let theme = settings.theme;
        let task = waker.spawn(async move {
            let mut images = Vec::new();
            for (game, reader) in sources {
                let source = game.zip(reader.await.ok());
                images.push(source.and_then(|(game, record)| draw(game, &record, theme).ok()));
            }
            Ok(images)
        });
        thumbnails.making = Some(Batch {
            keys: wanted.iter().map(key).collect(),
            task,
        });
    }
}

fn draw(game: GameKind, record: &str, theme: Theme) -> Result<ColorImage, PlatformError> {
    with_game!(game, G => {
        let played = Match::resume(Record::<G>::from_ron(record)?)?;
        Ok(G::thumbnail(&played, theme)?.into_image())
    })
}
