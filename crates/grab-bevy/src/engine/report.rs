//! If `GRAB_PROBE` names a file, describes every frame there, for the window tests and for measuring. F12 then
//! destroys the graphics device, as a driver's reset would.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bevy::ecs::system::SystemParam;
use bevy::input::common_conditions::input_just_pressed;
use bevy::input::keyboard::KeyboardInput;
use bevy::input::mouse::{MouseButtonInput, MouseWheel};
use bevy::prelude::*;
use bevy::render::render_resource::PollType;
use bevy::render::renderer::RenderDevice;
use bevy_egui::{EguiContext, EguiOutput};
use grab_host::own_cpu_time;

use super::gpu::Devices;
use super::redraw::Compiling;
use crate::ui::probe;

const VARIABLE: &str = "GRAB_PROBE";
const FRAMES_TIMED: usize = 32;

pub(super) fn plugin(app: &mut App) {
    if let Some(file) = std::env::var_os(VARIABLE) {
        app.insert_resource(Probe {
            file: file.into(),
            began: now(),
            work: Vec::new(),
            presses: 0,
            releases: 0,
        })
        .add_systems(Startup, |mut context: Single<&mut EguiContext>| {
            probe::enable(context.get_mut())
        })
        .add_systems(First, |mut probe: ResMut<Probe>| probe.began = now())
        .add_systems(Update, lose_device.run_if(input_just_pressed(KeyCode::F12)))
        .add_systems(Last, write);
    }
}

#[derive(Resource)]
struct Probe {
    file: PathBuf,
    /// When this frame's work began, by the clock and by the process's processor time.
    began: (Instant, Duration),
    /// The microseconds that the latest frames took up to their rendering, by both measures, the newest first.
    work: Vec<String>,
    /// The buttons and keys that have gone down, and those that have come up with the notches of the wheel.
    presses: usize,
    releases: usize,
}

#[derive(SystemParam)]
struct Inputs<'w, 's> {
    keys: MessageReader<'w, 's, KeyboardInput>,
    buttons: MessageReader<'w, 's, MouseButtonInput>,
    wheel: MessageReader<'w, 's, MouseWheel>,
}

fn lose_device(device: Res<RenderDevice>) {
    device.wgpu_device().destroy();
    // wgpu reports the loss only once the device has finished its work.
    let _ = device.poll(PollType::wait_indefinitely());
}

fn now() -> (Instant, Duration) {
    (Instant::now(), own_cpu_time())
}

fn write(
    mut pass: Single<(&mut EguiContext, &EguiOutput)>,
    window: Single<&Window>,
    mut state: ResMut<Probe>,
    mut inputs: Inputs,
    compiling: Res<Compiling>,
    devices: Res<Devices>,
) -> Result {
    let ctx = pass.0.get_mut().clone();
    let (elapsed, processor) = (
        state.began.0.elapsed(),
        own_cpu_time().saturating_sub(state.began.1),
    );
    let work = format!("{}/{}", elapsed.as_micros(), processor.as_micros());
    state.work.truncate(FRAMES_TIMED - 1);
    state.work.insert(0, work);
    probe::fact(&ctx, "work", state.work.join(" "));
    for input in inputs
        .keys
        .read()
        .map(|key| key.state)
        .chain(inputs.buttons.read().map(|button| button.state))
    {
        *if input.is_pressed() {
            &mut state.presses
        } else {
            &mut state.releases
        } += 1;
    }
    state.releases += inputs.wheel.read().count();
    probe::fact(&ctx, "presses", state.presses);
    probe::fact(&ctx, "releases", state.releases);
    probe::fact(&ctx, "height", window.physical_height());
    probe::fact(&ctx, "devices lost", devices.replaced);
    probe::fact(&ctx, "compiling", compiling.now());

    let draft = state.file.with_extension("draft");
    std::fs::write(
        &draft,
        serde_json::to_vec(&probe::take(&ctx, &pass.1.platform_output))?,
    )?;
    Ok(std::fs::rename(draft, &state.file)?)
}
