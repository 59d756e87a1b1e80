//! Exports all that the player has stored as one file, and imports such a file. The platform gets and saves the file.

use bevy::prelude::*;
use bevy::tasks::Task;
use grab_play::backup::{self, Backup};
use grab_play::history::{Entry, History};
use grab_play::platform::{PlatformError, RecordText};
use grab_play::words::counted;
use grab_play::{GameKind, with_game};

use crate::feedback::{Feedback, Notice};
use crate::frame::{Advance, GameClock, WindowWaker};
use crate::play::Live;
use crate::storage::{PastGames, Store, UserSettings, WonTrophies};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Exporting>()
        .add_systems(Update, finish_export.in_set(Advance::Requests));
}

/// The export that is under way. It ends with what to tell the player.
#[derive(Resource, Default)]
struct Exporting(Option<Task<Result<String, PlatformError>>>);

/// Makes a backup in the background. `save` gets its text, and returns where it has put that.
pub(crate) fn export(
    world: &mut World,
    save: impl FnOnce(String) -> Result<String, PlatformError> + Send + 'static,
) {
    catch_up(world);
    let mut backup = Backup {
        settings: world.resource::<UserSettings>().0.clone(),
        trophies: world.resource::<WonTrophies>().all().cloned().collect(),
        games: Vec::new(),
    };
    let in_progress = game_in_progress(world);
    let mut history = History::clone(world.resource::<PastGames>());
    if let Some((entry, _)) = &in_progress {
        history.remove(entry);
    }
    let store = world.resource::<Store>();
    let reader = |entry: &Entry| {
        (
            entry.clone(),
            store.record_reader(entry, backup::SIZE_LIMIT),
        )
    };
    let readers = Vec::from_iter(history.entries().iter().map(reader));
    let task = world.resource::<WindowWaker>().spawn(async move {
        backup
            .games
            .extend(in_progress.map(|(entry, record)| (entry, record())));
        let mut unread = 0;
        for (entry, reader) in readers {
            match reader.await {
                Ok(record) => backup.games.push((entry, record)),
                Err(_) => unread += 1,
            }
        }
        let games = counted(backup.games.len(), "game", "games");
        let place = save(backup.write()?)?;
        let mut text = format!("Your settings, your progress and {games} are in {place}.");
        if unread > 0 {
            let unread = counted(unread, "game", "games");
            text += &format!(" History has {unread} more whose record cannot be read.");
        }
        Ok(text)
    });
    world.resource_mut::<Exporting>().0 = Some(task);
}

fn finish_export(
    mut exporting: ResMut<Exporting>,
    waker: Res<WindowWaker>,
    mut feedback: Feedback,
) {
    match waker.take_finished(&mut exporting.0) {
        Some(Ok(text)) => feedback.notice("Exported", text),
        Some(Err(error)) => feedback.notice("Exporting failed", error),
        None => {}
    }
}

/// Adds a backup's games, progress and settings to the player's. Nothing changes if it cannot be read.
pub(crate) fn import(world: &mut World, name: &str, file: Result<Vec<u8>, PlatformError>) {
    let notice = match file.and_then(|bytes| Ok(Backup::read(bytes)?)) {
        Ok(backup) => Notice::new("Imported", add(world, backup)),
        Err(error) => Notice::new("Importing failed", format!("cannot import {name}: {error}")),
    };
    world.write_message(notice);
}

/// Returns what to tell the player.
fn add(world: &mut World, backup: Backup) -> String {
    catch_up(world);
    let in_progress = game_in_progress(world).map(|(entry, _)| entry);
    let mut settings = world.resource_mut::<UserSettings>();
    settings.0.fill_in_from(backup.settings);

    let mut wins = 0;
    for trophy in backup.trophies {
        if world.resource_mut::<WonTrophies>().add(trophy.clone()) {
            world.resource_mut::<Store>().add_trophy(&trophy);
            wins += 1;
        }
    }
    let mut games = 0;
    for (entry, record) in backup.games {
        let mut history = world.resource_mut::<PastGames>();
        if let Some(entry) = backup::entry_to_add(entry, &history, in_progress.as_ref()) {
            history.remove(&entry);
            history.extend(vec![entry.clone()]);
            let mut store = world.resource_mut::<Store>();
            store.add_to_history(&entry, Box::new(|| record));
            games += 1;
        }
    }
    let added = what_was_added(wins, games);
    format!("The file's settings are in use wherever you had not chosen your own. {added}")
}

fn what_was_added(wins: usize, games: usize) -> String {
    let to_progress = format!("{} to your progress", counted(wins, "win", "wins"));
    let to_history = format!(
        "{} to History, where any unfinished one can be resumed",
        counted(games, "game", "games")
    );
    match (wins, games) {
        (0, 0) => "All its wins and games are here already.".to_owned(),
        (_, 0) => format!("It has added {to_progress}."),
        (0, _) => format!("It has added {to_history}."),
        _ => format!("It has added {to_progress} and {to_history}."),
    }
}

/// Reads what other windows have stored.
fn catch_up(world: &mut World) {
    world.resource_scope(|world, store: Mut<Store>| {
        store.read_history(&mut world.resource_mut::<PastGames>());
        // The player has been told of any that cannot be read.
        store.read_trophies(&mut world.resource_mut::<WonTrophies>());
    });
}

fn game_in_progress(world: &World) -> Option<(Entry, RecordText)> {
    let now = world.resource::<GameClock>().timestamp();
    GameKind::ALL.into_iter().find_map(|game| {
        with_game!(game, G => {
            let live = world.get_resource::<Live<G>>()?;
            if live.is_in_progress() { live.as_past_game(now) } else { None }
        })
    })
}
