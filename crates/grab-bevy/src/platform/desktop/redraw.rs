//! Decides when the next frame is drawn. An idle window draws none.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::task::Wake;
use std::time::Duration;

use bevy::prelude::*;
use bevy::render::render_resource::PipelineCache;
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy::window::RequestRedraw;
use bevy::winit::{
    EventLoopProxy, EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent,
};

use crate::frame::WindowWaker;
use crate::ui::RepaintDelay;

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
    .add_systems(PreStartup, start_alarm)
    .add_systems(Last, ask_for_next_frame);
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

/// Wakes the event loop. Robots and the watcher of their folders are started before there is one to wake.
#[derive(Default)]
pub(super) struct EventLoopWaker(OnceLock<EventLoopProxy<WinitUserEvent>>);

impl EventLoopWaker {
    /// From now on, wakes this app's event loop.
    pub(super) fn connect(&self, world: &World) {
        self.0
            .get_or_init(|| EventLoopProxy::clone(world.resource::<EventLoopProxyWrapper>()));
    }
}

impl Wake for EventLoopWaker {
    fn wake(self: Arc<Self>) {
        if let Some(proxy) = self.0.get() {
            // Sending fails only once the window has closed.
            let _ = proxy.send_event(WinitUserEvent::WakeUp);
        }
    }
}

/// Tells a thread after how long to wake the window. Each delay replaces the last.
#[derive(Resource)]
struct Alarm(Sender<Duration>);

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

fn start_alarm(mut commands: Commands, waker: Res<WindowWaker>) {
    let (alarm, delays) = mpsc::channel();
    let wake = waker.callback();
    std::thread::spawn(move || ring(&delays, wake));
    commands.insert_resource(Alarm(alarm));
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

fn ask_for_next_frame(
    delay: Res<RepaintDelay>,
    alarm: Res<Alarm>,
    compiling: Res<Compiling>,
    mut requests: ResMut<Messages<RequestRedraw>>,
) {
    // bevy_egui asks for a frame at once even when egui wants it much later.
    requests.clear();
    if delay.is_zero() || compiling.now() {
        requests.write(RequestRedraw);
    } else {
        alarm
            .0
            .send(**delay)
            .expect("the alarm's thread runs as long as the app");
    }
}
