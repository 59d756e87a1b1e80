//! Runs the shell once a frame, as an egui pass over the whole window.

use std::time::Duration;

use bevy::camera::{CompositingSpace, Hdr};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_egui::{
    EguiClipboard, EguiContext, EguiContextSettings, EguiFullOutput, EguiGlobalSettings, EguiInput,
    EguiPlugin, PrimaryEguiContext, egui,
};

use super::Step;
use super::redraw::Redraw;
use crate::shell::Shell;
use crate::ui::theme;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin {
        bindless_mode_array_size: None,
    });
    super::add_shader(
        app,
        &bevy_egui::render::EGUI_SHADER_HANDLE,
        include_str!("egui.wgsl"),
        "egui.wgsl",
    );
    app.world_mut()
        .resource_mut::<EguiGlobalSettings>()
        .auto_create_primary_context = false;
    app.add_systems(PreStartup, spawn_camera).add_systems(
        Update,
        (
            run_shell.in_set(Step::Play),
            serve_shell.in_set(Step::Present),
        ),
    );
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Pass {
    context: &'static mut EguiContext,
    input: &'static mut EguiInput,
    output: &'static mut EguiFullOutput,
}

fn spawn_camera(mut commands: Commands) {
    let mut context = EguiContext::default();
    theme::install(context.get_mut());
    let settings = EguiContextSettings {
        run_manually: true,
        ..default()
    };
    // `Hdr` is how bevy_egui is made to draw into a texture that stores colours as they are: see `egui.wgsl`.
    let blending = (
        Hdr,
        CompositingSpace::Srgb,
        Tonemapping::None,
        DebandDither::Disabled,
        Msaa::Off,
    );
    commands.spawn((Camera2d, blending, PrimaryEguiContext, context, settings));
}

fn run_shell(mut pass: Single<Pass>, mut shell: NonSendMut<Shell>, mut redraw: ResMut<Redraw>) {
    let mut input = pass.input.take();
    // bevy_egui reports the modifiers in every frame, and egui takes any event as a reason for another one.
    let held = pass.context.get_mut().input(|input| input.modifiers);
    input
        .events
        .retain(|event| *event != egui::Event::ModifiersChanged(held));
    let output = pass.context.get_mut().run_ui(input, |ui| shell.frame(ui));
    redraw.after = output
        .viewport_output
        .get(&egui::ViewportId::ROOT)
        .map_or(Duration::MAX, |it| it.repaint_delay);
    pass.output.0 = Some(output);
}

/// Does what the shell needs the platform for.
fn serve_shell(
    mut shell: NonSendMut<Shell>,
    mut window: Single<&mut Window>,
    mut clipboard: ResMut<EguiClipboard>,
    mut exit: MessageWriter<AppExit>,
) {
    let title = shell.title();
    if window.title != title {
        window.title = title;
    }
    shell.note_window_size([window.width() as u32, window.height() as u32]);
    shell.serve_paste(|| clipboard.get_text());
    if shell.quitting() {
        exit.write(AppExit::Success);
    }
}
