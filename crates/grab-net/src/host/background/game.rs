//! A hosted game that goes on by itself.

use std::collections::VecDeque;
use std::time::Duration;

use grab_game::{PlayerId, View};
use grab_match::Match;
use grab_play::Playable;

use super::stepper::Stepper;
use crate::{Host, HostError, Lobby, News};

/// The most positions that wait to be shown. Beyond them, the screen jumps ahead.
const MOST_BEHIND: usize = 64;
/// How often a robot is asked again that this machine could not run.
const RETRY_PAUSE: Duration = Duration::from_secs(1);

/// A [`Host`] that is stepped on a thread of its own, and the game as far as a screen has shown it. The lobby's `wake`
/// is called whenever there may be something new to show.
///
/// Dropping it stops the listening. The autosave is deleted only if the end has been shown: until then it is the only
/// record.
pub struct BackgroundHost<G: Playable> {
    /// `None` only while it is being taken apart.
    stepper: Option<Stepper<State<G>>>,
    shown: Match<G>,
}

struct State<G: Playable> {
    host: Host<G>,
    /// Changes of the position that have not been shown, each with the length of the record after it.
    changes: VecDeque<(News<G>, usize)>,
    notice: Option<String>,
    warnings: VecDeque<String>,
}

impl<G: Playable> State<G> {
    fn step(&mut self) -> Duration {
        match self.host.step(Duration::ZERO) {
            Some(news) => {
                self.keep(news);
                self.keep_pending();
                Duration::ZERO
            }
            None if self.host.is_held_up && self.host.table().robot_on_turn() => RETRY_PAUSE,
            None => Duration::MAX,
        }
    }

    fn keep(&mut self, news: News<G>) {
        let events = self.host.table().game().record().events.len();
        match news {
            News::Notice(notice) => self.notice = Some(notice),
            News::Warning(warning) => self.warnings.push_back(warning),
            _ if self.changes.len() >= MOST_BEHIND => {
                self.changes = VecDeque::from([(News::Changed, events)]);
            }
            change => self.changes.push_back((change, events)),
        }
    }

    /// Takes what the host has already done, so that each change is kept with the record's length just after it.
    fn keep_pending(&mut self) {
        while let Some(news) = self.host.news.pop_front() {
            self.keep(news);
        }
    }
}

impl<G: Playable> BackgroundHost<G> {
    /// Starts the thread.
    pub fn new(host: Host<G>) -> Self {
        let shown = host.table().game().clone();
        let wake = host.wake.clone();
        let state = State {
            host,
            changes: VecDeque::new(),
            notice: None,
            warnings: VecDeque::new(),
        };
        Self {
            stepper: Some(Stepper::start(state, wake, State::step)),
            shown,
        }
    }

    /// The game up to the last change that [`next`](Self::next) has returned.
    pub fn shown(&self) -> &Match<G> {
        &self.shown
    }

    /// Looks at the host, whose game may be ahead of the one [`shown`](Self::shown). Guests wait meanwhile.
    pub fn look<T>(&self, look: impl FnOnce(&Host<G>) -> T) -> T {
        look(&self.stepper().lock().host)
    }

    /// Does one thing to the game, such as playing a move. It comes back from [`next`](Self::next).
    pub fn act<T>(&mut self, act: impl FnOnce(&mut Host<G>) -> T) -> T {
        let mut state = self.stepper().lock();
        state.keep_pending();
        let result = act(&mut state.host);
        state.keep_pending();
        self.stepper().wake();
        result
    }

    /// The next thing to show. A move waits, with all that follows it, until `is_due` accepts its seat.
    ///
    /// Of several notices that have come since the last call, only the latest is kept. None displaces a warning.
    pub fn next(&mut self, is_due: impl FnOnce(PlayerId) -> bool) -> Option<News<G>> {
        let mut state = self.stepper().lock();
        if let Some(warning) = state.warnings.pop_front() {
            return Some(News::Warning(warning));
        }
        if let Some(notice) = state.notice.take() {
            return Some(News::Notice(notice));
        }
        if let Some((News::Moved(played), _)) = state.changes.front()
            && !is_due(played.seat)
        {
            return None;
        }
        let (change, length) = state.changes.pop_front()?;
        let record = state.host.table().game().record();
        let events = record.events[self.shown.record().events.len()..length].to_vec();
        drop(state);
        for event in events {
            let applied = self.shown.apply(event);
            assert!(applied.is_ok(), "the host has played the same events");
        }
        Some(change)
    }

    /// Ends the thread and [reopens](Host::reopen) the lobby.
    ///
    /// # Panics
    /// If the game is not over.
    pub fn reopen(mut self) -> (Lobby, Result<(), HostError>) {
        let stepper = self.stepper.take().expect("it is taken apart only once");
        stepper.stop().host.reopen()
    }

    fn stepper(&self) -> &Stepper<State<G>> {
        self.stepper.as_ref().expect("it has not been taken apart")
    }

    fn is_end_shown(&self) -> bool {
        self.shown.view().turn().is_none()
    }
}

impl<G: Playable> Drop for BackgroundHost<G> {
    fn drop(&mut self) {
        let Some(stepper) = &self.stepper else {
            return;
        };
        let host = &mut stepper.lock().host;
        if !self.is_end_shown() {
            host.autosave = None;
        }
        // An autosave that is left over is only offered again.
        let _ = host.close();
    }
}
