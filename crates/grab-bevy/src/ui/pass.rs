//! Runs the `Update` schedule inside egui's pass, so that any system in it can read egui's input and add widgets.
//!
//! bevy_egui would run its pass after `Update`. A click on a board could then be played only in the next frame.

use std::num::NonZero;
use std::time::Duration;

use bevy::app::MainScheduleOrder;
use bevy::camera::{CompositingSpace, Hdr};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy_egui::egui::{Context, Ui, UiBuilder, ViewportId};
use bevy_egui::{
    EguiContext, EguiContextSettings, EguiFullOutput, EguiGlobalSettings, EguiInput,
    PrimaryEguiContext,
};

use super::touch::TouchInUse;
use super::{fit, theme, tip};

pub(super) fn plugin(app: &mut App) {
    let mut context = EguiContext::default();
    let egui = context.get_mut().clone();
    theme::install(&egui);
    // A second pass would run `Update` twice in one frame.
    egui.options_mut(|options| options.max_passes = NonZero::<usize>::MIN);

    let world = app.world_mut();
    world
        .resource_mut::<EguiGlobalSettings>()
        .auto_create_primary_context = false;
    world.spawn(window_camera(context));
    for label in &mut world.resource_mut::<MainScheduleOrder>().labels {
        if *label == Update.intern() {
            *label = UpdateInEguiPass.intern();
        }
    }
    app.insert_resource(Egui(egui))
        .init_resource::<RepaintDelay>()
        .init_resource::<TouchInUse>()
        .add_systems(UpdateInEguiPass, run_pass);
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct UpdateInEguiPass;

/// The window's egui context. Whatever needs another frame calls `request_repaint` or `request_repaint_after` on it.
#[derive(Resource, Clone, Deref)]
pub(crate) struct Egui(Context);

/// The part of the window that no panel has taken yet. It exists only during `Update`.
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct RootUi(Ui);

/// How soon this frame wants the next one.
#[derive(Resource, Default, Deref)]
pub(crate) struct RepaintDelay(Duration);

fn window_camera(context: EguiContext) -> impl Bundle {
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
    (Camera2d, blending, PrimaryEguiContext, context, settings)
}

fn run_pass(
    world: &mut World,
    camera: &mut QueryState<(&mut EguiInput, &mut EguiFullOutput)>,
) -> Result {
    let input = camera.single_mut(world)?.0.take();
    let egui = world.resource::<Egui>().clone();
    world.resource::<TouchInUse>().tell(&egui);
    tip::define_clicks(&egui);
    let output = egui.run_ui(input, |ui| {
        fit::size_widgets(&egui);
        let root = UiBuilder::new().style(egui.global_style());
        world.insert_resource(RootUi(ui.new_child(root)));
        world.run_schedule(Update);
        world.remove_resource::<RootUi>();
        world.resource_mut::<TouchInUse>().follow(&egui);
    });
    let viewport = output.viewport_output.get(&ViewportId::ROOT);
    world.insert_resource(RepaintDelay(
        viewport.map_or(Duration::MAX, |viewport| viewport.repaint_delay),
    ));
    camera.single_mut(world)?.1.0 = Some(output);
    Ok(())
}
