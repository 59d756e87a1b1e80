//! A lobby that lets guests in by itself.

use std::time::Duration;

use super::stepper::Stepper;
use crate::{Lobby, Room};

/// A [`Lobby`] that is stepped on a thread of its own. Its `wake` is called whenever it may have changed.
pub struct BackgroundLobby(Stepper<State>);

struct State {
    lobby: Lobby,
    notice: Option<String>,
}

impl State {
    fn step(&mut self) -> Duration {
        let Some(notice) = self.lobby.step(Duration::ZERO) else {
            return Duration::MAX;
        };
        self.notice = Some(notice);
        Duration::ZERO
    }
}

impl BackgroundLobby {
    /// Starts the thread.
    pub fn new(lobby: Lobby) -> Self {
        let wake = lobby.wake.clone();
        let state = State {
            lobby,
            notice: None,
        };
        Self(Stepper::start(state, wake, State::step))
    }

    /// Looks at the lobby or changes it. Guests wait meanwhile.
    pub fn with<T>(&mut self, work: impl FnOnce(&mut Lobby) -> T) -> T {
        work(&mut self.0.lock().lobby)
    }

    /// Looks at the address, the code and who is here. Guests wait meanwhile.
    pub fn look<T>(&self, look: impl FnOnce(&Room) -> T) -> T {
        look(self.0.lock().lobby.room())
    }

    /// A sentence about the last thing that happened.
    pub fn notice(&self) -> Option<String> {
        self.0.lock().notice.clone()
    }

    /// Ends the thread, so that the company stays as it is until the game starts.
    pub fn stop(self) -> Lobby {
        self.0.stop().lobby
    }
}
