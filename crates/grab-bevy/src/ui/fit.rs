//! Fits the interface to the window and to the hand: which layout there is room for, and how large its targets are.

use bevy_egui::egui::{Context, Id, Vec2, vec2};

use super::{theme, touch};

/// The side of a target that a finger can hit, in points.
pub(crate) const FINGER: f32 = 44.0;
/// The least room for [`Fit::Large`].
const LARGE: Vec2 = vec2(800.0, 540.0);
/// The same with targets for a finger.
const LARGE_FOR_FINGERS: Vec2 = vec2(900.0, 620.0);
/// The least width for [`Fit::Sideways`].
const SIDEWAYS_WIDTH: f32 = 560.0;

/// The layout that a window has room for. It goes by points, and so follows the UI scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    /// A desktop, or a tablet on its side: bars above and below the board, and a panel beside it.
    Large,
    /// A phone or a tablet held upright: one thing below another.
    Upright,
    /// A phone on its side: the board has the whole height, and all else is in a column beside it.
    Sideways,
}

impl Fit {
    /// The layout of this frame.
    pub(crate) fn of(ctx: &Context) -> Self {
        Self::for_window(ctx.content_rect().size(), touch::is_in_use(ctx))
    }

    /// The layout for a window of so many points.
    pub(crate) fn for_window(size: Vec2, is_touched: bool) -> Self {
        let least = if is_touched { LARGE_FOR_FINGERS } else { LARGE };
        let is_tall = size.y >= size.x;
        if size.x >= least.x && size.y >= least.y && !(is_touched && is_tall) {
            Self::Large
        } else if is_tall || size.x < SIDEWAYS_WIDTH {
            Self::Upright
        } else {
            Self::Sideways
        }
    }
}

/// Whether the layout is one of a phone's two.
pub(crate) fn is_small(ctx: &Context) -> bool {
    Fit::of(ctx) != Fit::Large
}

/// Whether the layout is [`Fit::Upright`].
pub(crate) fn is_upright(ctx: &Context) -> bool {
    Fit::of(ctx) == Fit::Upright
}

/// Whether targets are made for a finger. In a small layout they always are.
pub(crate) fn is_for_fingers(ctx: &Context) -> bool {
    is_small(ctx) || touch::is_in_use(ctx)
}

/// The side of a target that has `for_mouse` points under a mouse.
pub(crate) fn target(ctx: &Context, for_mouse: f32) -> f32 {
    if is_for_fingers(ctx) {
        for_mouse.max(FINGER)
    } else {
        for_mouse
    }
}

/// Gives the widgets the sizes that suit this frame.
pub(super) fn size_widgets(ctx: &Context) {
    let id = Id::new("sized for fingers");
    let is_for_fingers = is_for_fingers(ctx);
    if ctx.data(|data| data.get_temp(id)) != Some(is_for_fingers) {
        ctx.data_mut(|data| data.insert_temp(id, is_for_fingers));
        theme::set_target_size(ctx, is_for_fingers.then_some(FINGER));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_device_gets_its_layout() {
        for (width, height, is_touched, fit) in [
            (800.0, 600.0, false, Fit::Large),
            (900.0, 1400.0, false, Fit::Large),
            (1024.0, 768.0, true, Fit::Large),
            (1024.0, 1366.0, true, Fit::Upright),
            (360.0, 640.0, false, Fit::Upright),
            (390.0, 380.0, true, Fit::Upright),
            (640.0, 360.0, false, Fit::Sideways),
            (932.0, 430.0, true, Fit::Sideways),
        ] {
            let size = vec2(width, height);
            assert_eq!(Fit::for_window(size, is_touched), fit, "{size}");
        }
    }
}
