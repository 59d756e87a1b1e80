//! The canvas, and Bevy's own plugins round it.

use bevy::app::{PanicHandlerPlugin, PluginGroupBuilder};
use bevy::camera::Hdr;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy};
use bevy::window::WindowResizeConstraints;
use grab_browser::page;

use crate::platform::redraw::Compiling;
use crate::storage::UserSettings;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(RenderErrorHandler(report_error))
        .init_resource::<IsFullScreen>()
        .add_observer(draw_in_floats)
        .add_systems(PostUpdate, (set_full_screen, report_ready));
}

/// Bevy's default plugins, with the page's canvas as the window.
pub(super) fn bevy_plugins() -> PluginGroupBuilder {
    let window = Window {
        title: "Grab".to_owned(),
        canvas: Some("canvas".to_owned()),
        fit_canvas_to_parent: true,
        resize_constraints: WindowResizeConstraints {
            min_width: 1.0,
            min_height: 1.0,
            ..default()
        },
        ..default()
    };
    DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        })
        .set(LogPlugin {
            level: Level::ERROR,
            ..default()
        })
        // It would tell only the console of a crash.
        .disable::<PanicHandlerPlugin>()
}

/// To blend as sRGB in a texture of bytes, Bevy asks for two formats of that texture, and WebGL has no such thing.
fn draw_in_floats(camera: On<Add, Camera2d>, mut commands: Commands) {
    commands.entity(camera.entity).insert(Hdr);
}

/// What the browser has said last, or has been asked for since.
#[derive(Resource, Default)]
pub(super) struct IsFullScreen(pub bool);

fn set_full_screen(settings: Res<UserSettings>, mut is_full_screen: ResMut<IsFullScreen>) {
    if is_full_screen.0 != settings.full_screen {
        is_full_screen.0 = settings.full_screen;
        page::set_full_screen(settings.full_screen);
    }
}

/// Has the page take its progress bar away, once there is something to see.
fn report_ready(compiling: Res<Compiling>, mut has_reported: Local<bool>) {
    if !*has_reported && !compiling.now() {
        *has_reported = true;
        page::report("ready", "");
    }
}

fn report_error(error: &RenderError, _: &mut World, _: &mut World) -> RenderErrorPolicy {
    page::report(
        "failed",
        &format!("Drawing has failed: {}", error.description),
    );
    RenderErrorPolicy::StopRendering
}
