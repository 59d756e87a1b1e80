//! Goes on drawing after the graphics device is lost, as it is when a driver resets or is updated.
//!
//! Left to itself, Bevy quits at any error of the renderer.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::render::error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy};
use bevy::render::render_resource::SpecializedRenderPipelines;
use bevy::render::renderer::initialize_renderer;
use bevy::render::settings::{MemoryHints, RenderCreation, WgpuSettings};
use bevy::render::{GpuResourceAppExt, RenderApp, RenderStartup};
use bevy::sprite_render::ViewKeyCache;
use bevy::tasks::block_on;
use bevy::window::{PrimaryWindow, RawHandleWrapper, RawHandleWrapperHolder};
use bevy_egui::render::EguiPipeline;
use bevy_egui::render::systems::{EguiRenderData, EguiTransforms};

use super::failure;
use crate::frame::WindowWaker;
use crate::platform::redraw::Compiling;

/// The least time between two tries at a new device, so that an error that keeps coming back makes nothing flash.
const RETRY_PAUSE: Duration = Duration::from_secs(2);
/// What a frame takes while nothing is drawn, and so no display sets the pace.
const BLIND_FRAME: Duration = Duration::from_millis(100);

pub(super) fn plugin(app: &mut App) {
    let devices = Devices::default();
    let started = Arc::clone(&devices.started);
    app.insert_resource(RenderErrorHandler(recover))
        .insert_resource(devices)
        .add_systems(First, notice_new_device);
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(RenderStartup, move || {
            started.fetch_add(1, Ordering::Relaxed);
        });
        // bevy_egui makes these only once, and they hold buffers and pipelines of the device.
        renderer
            .init_gpu_resource::<EguiTransforms>()
            .init_gpu_resource::<EguiRenderData>()
            .init_gpu_resource::<SpecializedRenderPipelines<EguiPipeline>>();
        // Forgetting the views makes Bevy queue their meshes again. Otherwise those keep the old device's pipelines.
        renderer.init_gpu_resource::<ViewKeyCache>();
    }
}

/// How the graphics device is chosen.
pub(super) fn settings() -> WgpuSettings {
    WgpuSettings {
        memory_hints: MemoryHints::MemoryUsage,
        ..default()
    }
}

/// What has become of the graphics device.
#[derive(Default, Resource)]
pub(super) struct Devices {
    /// How often it has been replaced.
    pub replaced: u32,
    /// How many the renderer has begun to draw with.
    started: Arc<AtomicU32>,
    tried_at: Option<Instant>,
}

fn notice_new_device(
    mut devices: ResMut<Devices>,
    mut images: ResMut<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let replaced = devices.started.load(Ordering::Relaxed).saturating_sub(1);
    if devices.replaced != replaced {
        devices.replaced = replaced;
        // Bevy does not upload what was made while it had no device, such as new letters. Visiting an asset
        // marks it as changed.
        for _ in images.iter_mut() {}
        for _ in meshes.iter_mut() {}
    }
}

/// Bevy calls this after each frame from an error until there is a new device. The game runs all the while.
fn recover(_: &RenderError, main: &mut World, _: &mut World) -> RenderErrorPolicy {
    // No input may come to bring the next frame.
    main.resource::<Compiling>()
        .0
        .store(true, Ordering::Relaxed);
    main.resource::<WindowWaker>().wake_by_ref();
    let devices = main.resource::<Devices>();
    if devices
        .tried_at
        .is_some_and(|at| at.elapsed() < RETRY_PAUSE)
    {
        std::thread::sleep(BLIND_FRAME);
        return RenderErrorPolicy::StopRendering;
    }
    let creation = new_device(main);
    main.resource_mut::<Devices>().tried_at = Some(Instant::now());
    match creation {
        Some(creation) => RenderErrorPolicy::Recover(creation),
        None => RenderErrorPolicy::StopRendering,
    }
}

fn new_device(main: &mut World) -> Option<RenderCreation> {
    let handle = main
        .query_filtered::<&RawHandleWrapper, With<PrimaryWindow>>()
        .single(main)
        .ok()
        .cloned();
    // A panic would poison the lock of the window's own holder, and so fail every later try.
    let window = Some(RawHandleWrapperHolder(Arc::new(Mutex::new(handle))));
    let settings = settings();
    let backends = settings.backends?;
    // Bevy panics if the driver is not back yet.
    failure::attempt(|| block_on(initialize_renderer(backends, window, &settings)).into())
}
