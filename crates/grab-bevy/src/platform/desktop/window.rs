//! The window, and Bevy's own plugins round it.

use bevy::app::{PluginGroupBuilder, TaskPoolOptions};
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::window::WindowResizeConstraints;
use grab_play::settings::{SMALLEST_WINDOW, Settings};

use super::gpu;
use crate::states::Screen;
use crate::storage::UserSettings;

/// So many tasks can run at once on any machine, so that setting a large map up keeps no hint waiting.
const LEAST_TASK_THREADS: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (name_window, remember_size));
}

/// Bevy's default plugins, with a window of the size that it had last.
pub(super) fn bevy_plugins(settings: &Settings) -> PluginGroupBuilder {
    let [width, height] = settings.window;
    let [min_width, min_height] = SMALLEST_WINDOW.map(|side| side as f32);
    let window = Window {
        title: "Grab".to_owned(),
        name: Some("grab".to_owned()),
        resolution: (width, height).into(),
        resize_constraints: WindowResizeConstraints {
            min_width,
            min_height,
            ..default()
        },
        ..default()
    };
    let mut task_pool_options = TaskPoolOptions::default();
    task_pool_options.async_compute.min_threads = LEAST_TASK_THREADS;
    DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        })
        .set(TaskPoolPlugin { task_pool_options })
        .set(LogPlugin {
            level: Level::ERROR,
            ..default()
        })
        .set(RenderPlugin {
            render_creation: gpu::settings().into(),
            synchronous_pipeline_compilation: true,
            ..default()
        })
        // It would show each frame one frame late, and the next frame may be a minute away.
        .disable::<PipelinedRenderingPlugin>()
}

/// A frame has so little to do that handing it round between threads would take longer than doing it.
pub(super) fn run_on_one_thread(app: &mut App) {
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

fn name_window(mut window: Single<&mut Window>, screen: Res<State<Screen>>) {
    let title = screen.game().title();
    if window.title != title {
        window.title = title.to_owned();
    }
}

fn remember_size(window: Single<&Window>, mut settings: ResMut<UserSettings>) {
    let width = window.width() as u32;
    let height = window.height() as u32;
    // A minimised window has no size.
    if width >= SMALLEST_WINDOW[0] && height >= SMALLEST_WINDOW[1] {
        settings.window = [width, height];
    }
}
