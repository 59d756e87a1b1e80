//! Decides when the next frame is drawn. An idle window draws none.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::task::Wake;
use std::time::Duration;

use bevy::prelude::*;
use bevy::render::render_resource::{PipelineCache, PipelineDescriptor};
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy::window::{RequestRedraw, WindowResized, WindowScaleFactorChanged};
use bevy::winit::{
    EventLoopProxy, EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent,
};

use crate::ui::RepaintDelay;

/// How often a window that nothing happens to looks round all the same.
const IDLE_WAIT: Duration = Duration::from_secs(600);
/// A new size reaches egui a frame late, by way of the camera, and the boards' textures a frame after that.
const FRAMES_AFTER_RESIZE: u32 = 3;

pub(super) fn plugin(app: &mut App) {
    let mode = UpdateMode::reactive_low_power(IDLE_WAIT);
    let compiling = Compiling(Arc::new(AtomicBool::new(true)));
    app.insert_resource(WinitSettings {
        focused_mode: mode,
        unfocused_mode: mode,
    })
    .insert_resource(compiling.clone())
    .add_systems(Last, ask_for_next_frame);
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        let watch = move |cache: Res<PipelineCache>| {
            compiling.0.store(is_compiling(&cache), Ordering::Relaxed);
        };
        renderer.add_systems(Render, watch.in_set(RenderSystems::Cleanup));
    }
}

/// The client uses no compute pipeline. In WebGL, one of Bevy's own waits for its shader for ever.
fn is_compiling(cache: &PipelineCache) -> bool {
    cache.waiting_pipelines().any(|index| {
        let descriptor = cache
            .pipelines()
            .nth(index)
            .map(|pipeline| &pipeline.descriptor);
        matches!(
            descriptor,
            Some(PipelineDescriptor::RenderPipelineDescriptor(_))
        )
    })
}

/// Wakes the event loop. Robots and storage are started before there is one to wake.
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

/// Tells the platform after how long to wake the window. Each delay replaces the last.
#[derive(Resource)]
pub(super) struct Alarm(pub Box<dyn Fn(Duration) + Send + Sync>);

/// Whether the last frame lacked something because its shader was not ready.
#[derive(Clone, Resource)]
pub(super) struct Compiling(pub Arc<AtomicBool>);

impl Compiling {
    pub(super) fn now(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

fn ask_for_next_frame(
    delay: Res<RepaintDelay>,
    alarm: Res<Alarm>,
    compiling: Res<Compiling>,
    mut requests: ResMut<Messages<RequestRedraw>>,
    mut resizes: MessageReader<WindowResized>,
    mut rescales: MessageReader<WindowScaleFactorChanged>,
    mut frames_due: Local<u32>,
) {
    *frames_due = frames_due.saturating_sub(1);
    if resizes.read().count() + rescales.read().count() > 0 {
        *frames_due = FRAMES_AFTER_RESIZE;
    }
    // bevy_egui asks for a frame at once even when egui wants it much later.
    requests.clear();
    if delay.is_zero() || compiling.now() || *frames_due > 0 {
        requests.write(RequestRedraw);
    } else {
        (alarm.0)(**delay);
    }
}
