//! The window, and Bevy's own plugins round it.

use bevy::app::{PluginGroupBuilder, TaskPoolOptions};
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::window::{WindowMode, WindowResizeConstraints};
use grab_play::settings::{SMALLEST_WINDOW, Settings};

use super::gpu;
use crate::states::Screen;
use crate::storage::UserSettings;

/// So many tasks can run at once on any machine, so that setting a large map up keeps no hint waiting.
const LEAST_TASK_THREADS: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (name_window, (set_mode, remember_size).chain()));
}

/// Bevy's default plugins, with a window of the size that it had last.
pub(super) fn bevy_plugins(settings: &Settings) -> PluginGroupBuilder {
    let [width, height] = settings.window;
    let [min_width, min_height] = SMALLEST_WINDOW.map(|side| side as f32);
    let window = Window {
        title: "Grab".to_owned(),
        name: Some("grab".to_owned()),
        mode: mode(settings),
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

fn mode(settings: &Settings) -> WindowMode {
    if settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    }
}

fn set_mode(mut window: Single<&mut Window>, settings: Res<UserSettings>) {
    if window.mode == mode(&settings) {
        return;
    }
    window.mode = mode(&settings);
    if !settings.full_screen {
        // A window that was opened in full screen has no size of its own to go back to.
        let [width, height] = settings.window;
        window.resolution.set(width as f32, height as f32);
    }
}

fn remember_size(window: Single<&Window>, mut settings: ResMut<UserSettings>) {
    if settings.full_screen {
        return;
    }
    let width = window.width() as u32;
    let height = window.height() as u32;
    // A minimised window has no size.
    if width >= SMALLEST_WINDOW[0] && height >= SMALLEST_WINDOW[1] {
        settings.window = [width, height];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn full_screen_leaves_the_remembered_size_alone() {
        let mut app = App::new();
        app.add_plugins(plugin)
            .insert_resource(State::new(Screen::default()))
            .insert_resource(UserSettings(Settings::default()));
        let window = app.world_mut().spawn(Window::default()).id();
        let mut frame = |full_screen: bool, resized: Option<Vec2>| {
            let world = app.world_mut();
            world.resource_mut::<UserSettings>().full_screen = full_screen;
            if let Some(size) = resized {
                let mut window = world.get_mut::<Window>(window).unwrap();
                window.resolution.set(size.x, size.y);
            }
            app.update();
            let remembered = app.world().resource::<UserSettings>().window;
            assert_eq!(remembered, [900, 700]);
            app.world().get::<Window>(window).unwrap().clone()
        };
        let size = Vec2::new(900.0, 700.0);
        assert_eq!(frame(false, Some(size)).mode, WindowMode::Windowed);
        assert_ne!(frame(true, None).mode, WindowMode::Windowed);
        frame(true, Some(Vec2::new(1920.0, 1080.0)));
        let back = frame(false, None);
        assert_eq!(back.mode, WindowMode::Windowed);
        assert_eq!(back.size(), size);
    }
}
