//! Zooms in on a tapped place that is too small to be hit a second time, and out again once it has been played.

use bevy::prelude::Component;
use bevy_egui::egui::Pos2;

use super::camera::BoardCamera;

/// Places that are narrower than this on screen are magnified, in points.
const TOO_SMALL: f32 = 22.0;
/// How wide they are then.
const MAGNIFIED: f32 = 40.0;

/// A board's camera before it was magnified, and after.
#[derive(Component, Default)]
pub(super) struct Magnifier(Option<(BoardCamera, BoardCamera)>);

impl Magnifier {
    /// Zooms in round a point of the window, if places that are `spacing` units wide need it.
    pub(super) fn zoom_in(&mut self, camera: &mut BoardCamera, spacing: f32, finger: Pos2) {
        let width = spacing * camera.scale();
        if width < TOO_SMALL {
            let before = *camera;
            camera.zoom(MAGNIFIED / width, finger);
            self.0 = Some((before, *camera));
        }
    }

    /// Goes back to the view from before, unless the player has chosen another zoom since.
    pub(super) fn zoom_out(&mut self, camera: &mut BoardCamera) {
        if let Some((before, after)) = self.0.take()
            && (camera.scale() / after.scale() - 1.0).abs() < 0.01
        {
            *camera = before;
        }
    }
}
