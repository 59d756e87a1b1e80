//! The trace: all moves of a board's game, the newest first.
//!
//! Moves are noted as they are made. Those from before the game came on screen, or before a jump, are worked out from
//! the record a page at a time, as far as the player scrolls.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::tasks::Task;
use grab_play::games::grab::rules::{Grab, Move};
pub(super) use grab_play::games::grab::trace::TraceLine;
use grab_play::games::grab::trace::lines;
use grab_play::platform::PlatformError;
use grab_play::timeline::Timeline;

use crate::board::{Jumped, Mode, MoveMade, Position};
use crate::frame::WindowWaker;
use crate::play::Live;
use crate::ui::Egui;

/// The most moves that the trace keeps.
const TRACE_LENGTH: usize = 20_000;
/// How many earlier events are worked out in one frame.
const PAGE: usize = 64;

/// A board's moves.
#[derive(Component, Default)]
pub(super) struct Trace {
    /// The newest first.
    pub lines: VecDeque<TraceLine>,
    /// How far down the list has been scrolled, in lines. It is 0 while the list is not shown.
    pub lines_wanted: usize,
    /// How many events of the record come before the oldest line.
    earlier: usize,
    past: Past,
}

/// Where the earlier moves come from.
#[derive(Default)]
enum Past {
    #[default]
    NotAsked,
    Reading(Task<Result<Timeline<Grab>, PlatformError>>),
    Read(Arc<Timeline<Grab>>),
}

/// The move of the line that the pointer is on.
#[derive(Component, Default, PartialEq)]
pub(super) struct Pointed(pub Option<Move>);

impl Trace {
    /// Whether there are moves that are not among the lines yet.
    pub(super) fn has_earlier(&self) -> bool {
        self.earlier > 0 && self.lines.len() < TRACE_LENGTH
    }

    fn start_at(&mut self, event_count: usize) {
        self.lines.clear();
        self.earlier = event_count;
    }

    fn add_page(&mut self, timeline: &Timeline<Grab>) {
        let page = self.earlier.saturating_sub(PAGE)..self.earlier;
        self.earlier = page.start;
        self.lines.extend(lines(timeline, page).into_iter().rev());
    }
}

pub(super) fn extend(
    mut moves: MessageReader<MoveMade<Grab>>,
    mut jumps: MessageReader<Jumped>,
    mut traces: Query<(Entity, &mut Trace, &Position<Grab>, &Mode)>,
    live: Option<Res<Live<Grab>>>,
) {
    for made in moves.read() {
        if let Some(line) = &made.summary
            && let Ok((_, mut trace, ..)) = traces.get_mut(made.board)
        {
            trace.lines.truncate(TRACE_LENGTH - 1);
            trace.lines.push_front(line.clone());
        }
    }
    let jumped = Vec::from_iter(jumps.read().map(|jumped| jumped.board));
    for (board, mut trace, position, mode) in traces {
        if let Some((timeline, event_count)) = &position.replayed
            && jumped.contains(&board)
        {
            trace.start_at(*event_count);
            trace.past = Past::Read(Arc::clone(timeline));
        }
        // A live game never goes back, so its lines stay true through any jump.
        if *mode == Mode::Live
            && trace.is_added()
            && let Some(live) = &live
            && live.record().is_some()
        {
            trace.start_at(live.event_count());
        }
    }
}

/// Adds a page of earlier moves when the list has been scrolled near its end.
pub(super) fn add_earlier(
    traces: Query<&mut Trace>,
    live: Option<Res<Live<Grab>>>,
    waker: Res<WindowWaker>,
    egui: Res<Egui>,
) {
    for mut trace in traces {
        if !trace.has_earlier() || trace.lines.len() >= trace.lines_wanted {
            continue;
        }
        if matches!(trace.past, Past::NotAsked)
            && let Some(record) = live.as_ref().and_then(|live| live.record())
        {
            let record = record.truncated(trace.earlier);
            let task = waker.spawn(async { Ok(Timeline::new(record).await?) });
            trace.past = Past::Reading(task);
        }
        if let Past::Reading(task) = &mut trace.past {
            match waker.poll(task) {
                Some(Ok(timeline)) => trace.past = Past::Read(Arc::new(timeline)),
                // The game in play has accepted all these events already.
                Some(Err(_)) => trace.earlier = 0,
                None => {}
            }
        }
        if let Past::Read(timeline) = &trace.past {
            let timeline = Arc::clone(timeline);
            trace.add_page(&timeline);
            egui.request_repaint();
        }
    }
}
