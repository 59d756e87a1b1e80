//! Moves a replay along its timeline.

use std::sync::Arc;
use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::watching::Watching;
use crate::board::{Announcer, ClientGame, Position, Seating, TurnAnimations};
use crate::ui::{Egui, Focus};

/// Above this many moves a second, nothing is animated or heard.
const HURRIED_SPEED: f32 = 12.0;
/// The longest pause between frames that a hurried replay makes up for.
const LONGEST_FRAME: Duration = Duration::from_millis(500);

/// Whether and how fast a replay plays by itself.
#[derive(Component)]
pub(super) struct Playback {
    /// Moves a second.
    pub speed: f32,
    /// While it plays: when the present move was due.
    last_move: Option<Duration>,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            speed: 4.0,
            last_move: None,
        }
    }
}

impl Playback {
    pub(super) fn is_playing(&self) -> bool {
        self.last_move.is_some()
    }

    fn is_hurried(&self) -> bool {
        self.speed > HURRIED_SPEED
    }
}

/// A way to move along the timeline. All but [`Seek::PlayOrPause`] stop the playing.
#[derive(Message, Clone, Copy, PartialEq)]
pub(super) enum Seek {
    Start,
    RoundBack,
    MoveBack,
    PlayOrPause,
    MoveOn,
    RoundOn,
    End,
    To(usize),
}

/// The replay, and the messages for its board.
#[derive(SystemParam)]
pub(super) struct Viewing<'w, 's, G: ClientGame> {
    board: Single<'w, 's, Entity, With<Watching<G>>>,
    replay: Single<'w, 's, &'static mut Watching<G>>,
    playback: Single<'w, 's, &'static mut Playback>,
    announcer: Announcer<'w, G>,
}

impl<G: ClientGame> Viewing<'_, '_, G> {
    fn jump(&mut self, position: usize) {
        if position != self.replay.event_count() {
            self.replay.jump(position);
            self.announcer.jumped(*self.board);
        }
    }

    /// Goes one event on, as a live game would.
    fn forward(&mut self) {
        if let Some(change) = self.replay.forward() {
            self.announcer
                .announce(*self.board, &change, self.replay.view());
        }
    }
}

pub(super) fn seek<G: ClientGame>(
    mut seeks: MessageReader<Seek>,
    mut viewing: Viewing<G>,
    time: Res<Time<Real>>,
) {
    for seek in seeks.read() {
        let was_playing = viewing.playback.last_move.take().is_some();
        let timeline = Arc::clone(viewing.replay.timeline());
        let position = viewing.replay.event_count();
        match *seek {
            Seek::Start => viewing.jump(0),
            Seek::RoundBack => viewing.jump(timeline.round_before(position)),
            Seek::MoveBack => viewing.jump(position.saturating_sub(1)),
            Seek::MoveOn => viewing.forward(),
            Seek::RoundOn => {
                for _ in position..timeline.round_after(position) {
                    viewing.forward();
                }
            }
            Seek::End => viewing.jump(timeline.end()),
            Seek::To(position) => viewing.jump(position),
            Seek::PlayOrPause if was_playing => {}
            Seek::PlayOrPause => {
                if viewing.replay.is_at_end() {
                    viewing.jump(0);
                }
                viewing.playback.last_move = Some(time.elapsed());
            }
        }
    }
}

/// Plays the moves that have fallen due.
pub(super) fn play_on<G: ClientGame>(
    mut viewing: Viewing<G>,
    animations: TurnAnimations,
    focus: Res<Focus>,
    time: Res<Time<Real>>,
    egui: Res<Egui>,
) {
    let now = time.elapsed();
    let is_hurried = viewing.playback.is_hurried();
    if focus.is_covered || (!is_hurried && animations.holds_turn(*viewing.board)) {
        return;
    }
    let interval = Duration::from_secs_f32(viewing.playback.speed.recip());
    // At an ordinary speed, lost time is not made up for, so each frame has at most one move.
    let earliest = if is_hurried {
        now.saturating_sub(LONGEST_FRAME)
    } else {
        now
    };
    while let Some(last_move) = viewing.playback.last_move {
        let due = (last_move + interval).max(earliest);
        if due > now {
            egui.request_repaint_after(due - now);
            return;
        }
        viewing.forward();
        viewing.playback.last_move = if viewing.replay.is_at_end() {
            None
        } else {
            Some(due)
        };
    }
}

pub(super) fn show_position<G: ClientGame>(
    replay: Single<&Watching<G>>,
    playback: Single<&Playback>,
    board: Single<(&mut Position<G>, &mut Seating), With<Playback>>,
) {
    let (mut position, mut seating) = board.into_inner();
    let shown = position.replayed.as_ref().map(|&(_, events)| events);
    if shown != Some(replay.event_count()) {
        position.view = replay.view().clone();
        position.replayed = Some((Arc::clone(replay.timeline()), replay.event_count()));
    }
    seating.set_if_neq(Seating {
        players: replay.players().to_vec(),
        acting: None,
        me: replay.me(),
        is_hurried: playback.is_hurried(),
    });
}
