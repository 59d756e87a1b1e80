//! The Bevy app round the shell: the window, the renderer of maps, sound, and when to draw.

mod audio;
mod chords;
pub(crate) mod failure;
mod gpu;
mod interface;
mod maps;
mod redraw;
mod report;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::window::WindowResizeConstraints;

use crate::shell::Shell;
use crate::store::settings::SMALLEST_WINDOW;

/// The order of a frame.
#[derive(Clone, Debug, PartialEq, Eq, Hash, SystemSet)]
enum Step {
    /// The shell reads the input, advances the game and lays out the screen.
    Play,
    /// What it asked for is carried out.
    Present,
}

/// Opens the window, and returns when it has closed.
pub(crate) fn run(shell: Shell) -> AppExit {
    let ([width, height], [min_width, min_height]) =
        (shell.window_size(), SMALLEST_WINDOW.map(|side| side as f32));
    let window = Window {
        title: shell.title(),
        name: Some("grab".to_owned()),
        resolution: (width, height).into(),
        resize_constraints: WindowResizeConstraints {
            min_width,
            min_height,
            ..default()
        },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        })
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
        .disable::<PipelinedRenderingPlugin>();
    let mut app = App::new();
    app.add_plugins(plugins)
        .insert_non_send(shell)
        .configure_sets(Update, (Step::Play, Step::Present).chain())
        .add_plugins((
            redraw::plugin,
            interface::plugin,
            gpu::plugin,
            chords::plugin,
            maps::plugin,
            audio::plugin,
            report::plugin,
        ));
    // A frame has so little to do that handing it round between threads would take longer than doing it.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app.run()
}

fn add_shader(app: &mut App, handle: &Handle<Shader>, source: &'static str, name: &str) {
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    shaders
        .insert(handle, Shader::from_wgsl(source, name))
        .expect("a handle with a UUID is always valid");
}
