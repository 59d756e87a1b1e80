//! Describes every frame to the page, for the browser tests.

use bevy::prelude::*;
use grab_browser::page;

use crate::dev_tools::Probe;
use crate::platform::redraw::Compiling;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Probe>().add_systems(Last, report);
}

fn report(mut probe: ResMut<Probe>, compiling: Res<Compiling>) -> Result {
    probe.fact("compiling", compiling.now());
    page::report("probe", &serde_json::to_string(&*probe)?);
    Ok(())
}
