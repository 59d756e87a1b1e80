//! The thread that wakes the window when a frame is due.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use bevy::prelude::*;

use crate::frame::WindowWaker;
use crate::platform::redraw::Alarm;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreStartup, start);
}

fn start(mut commands: Commands, waker: Res<WindowWaker>) {
    let (alarm, delays) = mpsc::channel();
    let wake = waker.callback();
    std::thread::spawn(move || ring(&delays, wake));
    commands.insert_resource(Alarm(Box::new(move |delay| {
        let sent = alarm.send(delay);
        sent.expect("the alarm's thread runs as long as the app");
    })));
}

/// Wakes the window when the latest delay has passed.
fn ring(delays: &Receiver<Duration>, wake: impl Fn()) {
    let mut delay = Duration::MAX;
    loop {
        delay = match delays.recv_timeout(delay) {
            Ok(newer) => newer,
            Err(RecvTimeoutError::Timeout) => {
                wake();
                Duration::MAX
            }
            Err(RecvTimeoutError::Disconnected) => return,
        };
    }
}
