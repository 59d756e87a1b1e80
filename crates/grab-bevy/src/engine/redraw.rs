//! Decides when the next frame is drawn. An idle window draws none.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use bevy::prelude::*;
use bevy::render::render_resource::PipelineCache;
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy::window::RequestRedraw;
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};

use crate::shell::Shell;

/// How often a window that nothing happens to looks round all the same.
const IDLE_WAIT: Duration = Duration::from_secs(60);

pub(super) fn plugin(app: &mut App) {
    let mode = UpdateMode::reactive_low_power(IDLE_WAIT);
    let compiling = Compiling(Arc::new(AtomicBool::new(true)));
    app.insert_resource(WinitSettings {
        focused_mode: mode,
        unfocused_mode: mode,
    })
    .insert_resource(compiling.clone())
    .add_systems(PreStartup, connect)
    .add_systems(Last, schedule);
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        let watch = move |cache: Res<PipelineCache>| {
            compiling.0.store(
                cache.waiting_pipelines().next().is_some(),
                Ordering::Relaxed,
            );
        };
        renderer.add_systems(Render, watch.in_set(RenderSystems::Cleanup));
    }
}

/// What this frame has asked for.
#[derive(Resource)]
pub(super) struct Redraw {
    /// Another frame at once.
    pub wanted: bool,
    /// Another frame after this long, unless one comes sooner anyway.
    pub after: Duration,
    alarm: Sender<Duration>,
}

impl Redraw {
    /// Asks for another frame after this one has been scheduled.
    pub(super) fn wake(&self) {
        self.alarm
            .send(Duration::ZERO)
            .expect("the alarm's thread runs as long as the app");
    }
}

/// Whether the last frame lacked something because its shader was not ready.
#[derive(Clone, Resource)]
pub(super) struct Compiling(Arc<AtomicBool>);

impl Compiling {
    pub(super) fn now(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Keeps frames coming until the renderer has drawn one with all its shaders.
    pub(super) fn expect_more(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

fn connect(mut commands: Commands, proxy: Res<EventLoopProxyWrapper>, shell: NonSend<Shell>) {
    let proxy = proxy.clone();
    // Sending fails only once the window has closed.
    let wake = move || proxy.send_event(WinitUserEvent::WakeUp).unwrap_or_default();
    shell.waker().connect(wake.clone());
    let (alarm, delays) = mpsc::channel();
    std::thread::spawn(move || ring(&delays, wake));
    commands.insert_resource(Redraw {
        wanted: true,
        after: Duration::MAX,
        alarm,
    });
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

fn schedule(
    mut redraw: ResMut<Redraw>,
    compiling: Res<Compiling>,
    mut requests: ResMut<Messages<RequestRedraw>>,
) {
    // bevy_egui asks for a frame at once even when egui wants it much later.
    requests.clear();
    if std::mem::take(&mut redraw.wanted) || redraw.after.is_zero() || compiling.now() {
        requests.write(RequestRedraw);
    } else {
        redraw
            .alarm
            .send(redraw.after)
            .expect("the alarm's thread runs as long as the app");
    }
}
