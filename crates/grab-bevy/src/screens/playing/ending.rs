//! The end of a live game: its sound, and the chart of its course.

use bevy::prelude::*;
use bevy::tasks::Task;
use grab_game::{Ending, Game, View};
use grab_play::history::Verdict;
use grab_play::platform::PlatformError;
use grab_play::timeline::Timeline;

use crate::board::ClientGame;
use crate::feedback::Sound;
use crate::frame::{Advance, WindowWaker};
use crate::play::Live;

pub(super) fn plugin<G: ClientGame>(app: &mut App) {
    app.add_systems(
        Update,
        (notice_the_end::<G>, chart_the_game::<G>)
            .chain()
            .in_set(Advance::Results)
            .run_if(resource_exists::<Live<G>>),
    );
}

/// On the live board, while its game is over.
#[derive(Component)]
pub(crate) struct GameOver<G: Game> {
    /// Whether the dialog is up.
    pub is_shown: bool,
    /// The scores through the game.
    pub chart: Chart<G>,
}

/// How far the chart has come.
pub(crate) enum Chart<G: Game> {
    /// A guest's record comes a little after the end.
    NoRecord,
    /// The record is being played through.
    Making(Task<Result<Timeline<G>, PlatformError>>),
    /// That is done, or has failed.
    Made(Option<Timeline<G>>),
}

fn notice_the_end<G: ClientGame>(
    mut commands: Commands,
    live: Res<Live<G>>,
    games_over: Query<(), With<GameOver<G>>>,
) {
    let has_ended = games_over.contains(live.board);
    if let Some(outcome) = live.view().outcome()
        && !has_ended
    {
        commands.write_message(match live.verdict() {
            Verdict::Lost if live.exercise().is_some() => Sound::Loss,
            Verdict::Lost => Sound::Defeat,
            _ if outcome.ending() == Ending::HumansOut => Sound::Defeat,
            Verdict::Won | Verdict::Winner(_) => Sound::Victory,
            Verdict::Drawn | Verdict::Unfinished => Sound::Chime,
        });
        commands.entity(live.board).insert(GameOver::<G> {
            // The end of an exercise is told in its banner, so that the board stays in sight.
            is_shown: live.exercise().is_none(),
            chart: Chart::NoRecord,
        });
    } else if has_ended && !live.is_over() {
        commands.entity(live.board).remove::<GameOver<G>>();
    }
}

fn chart_the_game<G: ClientGame>(
    mut game_over: Single<&mut GameOver<G>>,
    live: Res<Live<G>>,
    waker: Res<WindowWaker>,
) {
    match &mut game_over.chart {
        Chart::NoRecord => {
            if let Some(record) = live.record() {
                let timeline = Timeline::new(record.clone());
                game_over.chart = Chart::Making(waker.spawn(async { Ok(timeline.await?) }));
            }
        }
        Chart::Making(task) => {
            if let Some(timeline) = waker.poll(task) {
                game_over.chart = Chart::Made(timeline.ok());
            }
        }
        Chart::Made(_) => {}
    }
}
