//! "See it think" in a replay. A record holds no thoughts, so the robot is taken through the game again.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::tasks::Task;
use bevy_egui::egui::Ui;
use grab_game::PlayerId;
use grab_play::advice::{AdviceError, rethink};
use grab_play::progress::Progress;
use grab_play::replay::Replay;
use grab_play::thoughts::ThoughtLog;

use super::watching::Watching;
use crate::board::ClientGame;
use crate::frame::WindowWaker;
use crate::play::AvailableRobots;
use crate::screens::thoughts;
use crate::ui::widgets;

/// The robots that have been looked at.
#[derive(Component, Default)]
pub(super) struct Rethink {
    /// The seats that have been taken through the game, and whether that worked.
    done: BTreeMap<PlayerId, Result<(), AdviceError>>,
    running: Option<Rerun>,
}

struct Rerun {
    seat: PlayerId,
    task: Task<Result<ThoughtLog, AdviceError>>,
    progress: Progress,
}

impl Rethink {
    /// Shows the chosen robot's thoughts, and asks for them if that has not been done.
    pub(super) fn panel<G: ClientGame>(
        &mut self,
        ui: &mut Ui,
        replay: &mut Replay<G>,
        robots: &AvailableRobots<G>,
        waker: &WindowWaker,
    ) {
        replay.thoughts.seat = thoughts::choose_robot(
            ui,
            replay.thoughts.seat,
            &replay.record().seats,
            replay.players(),
        );
        let Some(seat) = replay.thoughts.seat else {
            return;
        };
        match (self.done.get(&seat), &self.running) {
            (Some(Ok(())), _) => {}
            (Some(Err(failure)), _) => widgets::problem(ui, failure),
            (None, Some(running)) if running.seat == seat => {
                widgets::progress(ui, &running.progress, "Going through the game");
            }
            (None, _) => self.running = Some(start(seat, replay, robots, waker)),
        }
        thoughts::latest_move(ui, &replay.thoughts, replay.event_count());
    }
}

fn start<G: ClientGame>(
    seat: PlayerId,
    replay: &Replay<G>,
    robots: &AvailableRobots<G>,
    waker: &WindowWaker,
) -> Rerun {
    let timeline = Arc::clone(replay.timeline());
    let robots = Arc::clone(robots);
    let progress = Progress::default();
    let reported = progress.clone();
    let task =
        waker.spawn(async move { rethink(timeline.record(), seat, &*robots, &reported).await });
    Rerun {
        seat,
        task,
        progress,
    }
}

pub(super) fn take_result<G: ClientGame>(
    mut rethink: Single<&mut Rethink>,
    mut replay: Single<&mut Watching<G>>,
    waker: Res<WindowWaker>,
) {
    if let Some(running) = &mut rethink.running
        && let Some(result) = waker.poll(&mut running.task)
    {
        let seat = running.seat;
        rethink.running = None;
        rethink
            .done
            .insert(seat, result.map(|log| replay.thoughts.merge(log)));
    }
}
