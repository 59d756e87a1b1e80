//! The seats' colours, and text that can be read on them.

use bevy_egui::egui::{Color32, Rgba};
use grab_game::MAX_PLAYERS;

use super::theme;

/// The default colour of each seat. They stay apart under the three kinds of colour blindness, the first ones most.
pub(crate) const SEATS: [Color32; MAX_PLAYERS] = [
    rgb(0xcc4245),
    rgb(0x2e7ecc),
    rgb(0xf2c12f),
    rgb(0x42b7a0),
    rgb(0x6232b5),
    rgb(0xf68e28),
    rgb(0xa7e8fa),
    rgb(0x1d7222),
    rgb(0xfa91d8),
    rgb(0x0c2787),
    rgb(0xa3d192),
    rgb(0x622d0e),
    rgb(0xa788fa),
    rgb(0x1f7790),
    rgb(0x8c0c54),
    rgb(0xa78618),
];

/// A colour from its six hex digits.
pub(crate) const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// Black or white, whichever stands out more from `background`.
pub(crate) fn text_on(background: Color32) -> Color32 {
    // Here black and white have the same contrast, 4.6 to 1.
    const MIDDLE: f32 = 0.179;
    if luminance(background) > MIDDLE {
        Color32::BLACK
    } else {
        Color32::WHITE
    }
}

/// A seat's colour, darkened until it can be read as text or as a thin line on paper.
pub(crate) fn on_paper(colour: Color32) -> Color32 {
    const READABLE: f32 = 3.5;
    let shades = (0..10u8).map(|step| colour.lerp_to_gamma(Color32::BLACK, f32::from(step) / 12.0));
    shades
        .into_iter()
        .find(|&shade| contrast(shade, theme::PAPER) >= READABLE)
        .unwrap_or(theme::INK)
}

/// The contrast ratio of the Web Content Accessibility Guidelines, from 1 to 21.
fn contrast(one: Color32, other: Color32) -> f32 {
    let (one, other) = (luminance(one) + 0.05, luminance(other) + 0.05);
    one.max(other) / one.min(other)
}

fn luminance(colour: Color32) -> f32 {
    let linear = Rgba::from(colour);
    0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b()
}

#[cfg(test)]
mod tests {
    use bevy::color::{ColorToComponents, LinearRgba, Oklaba};
    use bevy::math::{Mat3, Vec3};

    use super::*;

    /// Normal sight, then protanopia, deuteranopia and tritanopia as Machado, Oliveira and Fernandes model them.
    const SIGHTS: [[f32; 9]; 4] = [
        [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0],
        [
            0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052,
        ],
        [
            0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969,
        ],
        [
            1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304,
        ],
    ];

    fn seen(colour: Color32, sight: &[f32; 9]) -> Vec3 {
        let linear = Vec3::from_slice(&Rgba::from(colour).to_array());
        let seen = (Mat3::from_cols_array(sight).transpose() * linear).clamp(Vec3::ZERO, Vec3::ONE);
        Oklaba::from(LinearRgba::from_vec3(seen)).to_vec3()
    }

    #[test]
    fn every_two_seats_differ_to_every_kind_of_sight() {
        // A difference of 0.02 in Oklab can just be noticed.
        for sight in &SIGHTS {
            for (seat, &colour) in SEATS.iter().enumerate() {
                for &other in &SEATS[..seat] {
                    let distance = seen(colour, sight).distance(seen(other, sight));
                    assert!(
                        distance > 0.055,
                        "{colour:?} and {other:?} are {distance} apart under {sight:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn text_can_be_read_on_any_colour_and_any_colour_on_paper() {
        for hex in (0..0x100_0000).step_by(4099) {
            assert!(contrast(text_on(rgb(hex)), rgb(hex)) >= 4.5, "{hex:06x}");
            assert!(
                contrast(on_paper(rgb(hex)), theme::PAPER) >= 3.5,
                "{hex:06x}"
            );
        }
    }
}
