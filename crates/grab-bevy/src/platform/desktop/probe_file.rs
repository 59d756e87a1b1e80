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
use grab_host::own_cpu_time;

use super::gpu::Devices;
use crate::dev_tools::Probe;
use crate::platform::redraw::Compiling;

const VARIABLE: &str = "GRAB_PROBE";
const FRAMES_TIMED: usize = 100;

pub(super) fn plugin(app: &mut App) {
    let Some(file) = std::env::var_os(VARIABLE) else {
        return;
    };
    let probe_file = ProbeFile {
        file: file.into(),
        began: now(),
        work: Vec::new(),
        presses: 0,
        releases: 0,
    };
    app.init_resource::<Probe>()
        .insert_resource(probe_file)
        .add_systems(First, |mut file: ResMut<ProbeFile>| file.began = now())
        .add_systems(Update, lose_device.run_if(input_just_pressed(KeyCode::F12)))
        .add_systems(Last, (time_frame, count_inputs, write).chain());
}

#[derive(Resource)]
struct ProbeFile {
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

fn time_frame(mut file: ResMut<ProbeFile>, mut probe: ResMut<Probe>) {
    let (instant, processor_time) = file.began;
    let elapsed = instant.elapsed();
    let processor = own_cpu_time().saturating_sub(processor_time);
    file.work.truncate(FRAMES_TIMED - 1);
    file.work.insert(
        0,
        format!("{}/{}", elapsed.as_micros(), processor.as_micros()),
    );
    probe.fact("work", file.work.join(" "));
}

fn count_inputs(mut file: ResMut<ProbeFile>, mut probe: ResMut<Probe>, mut inputs: Inputs) {
    let keys = inputs.keys.read().map(|key| key.state);
    let buttons = inputs.buttons.read().map(|button| button.state);
    for state in keys.chain(buttons) {
        if state.is_pressed() {
            file.presses += 1;
        } else {
            file.releases += 1;
        }
    }
    file.releases += inputs.wheel.read().count();
    probe.fact("presses", file.presses);
    probe.fact("releases", file.releases);
}

fn write(
    file: Res<ProbeFile>,
    mut probe: ResMut<Probe>,
    window: Single<&Window>,
    compiling: Res<Compiling>,
    devices: Res<Devices>,
) -> Result {
    probe.fact("height", window.physical_height());
    probe.fact("devices lost", devices.replaced);
    probe.fact("compiling", compiling.now());
    let draft = file.file.with_extension("draft");
    std::fs::write(&draft, serde_json::to_vec(&*probe)?)?;
    Ok(std::fs::rename(draft, &file.file)?)
}
