//! The colours that all games share, in the window and in pictures. A game's own are in its `palette` module.

use grab_game::MAX_PLAYERS;
use grab_match::Colour;

/// Panels and dialogs.
pub const PAPER: Colour = rgb(0xf7f2e7);
/// Cards and fields that lie on the paper.
pub const CARD: Colour = rgb(0xfffdf8);
/// Buttons at rest, and the background of a board.
pub const SAND: Colour = rgb(0xe9e0cc);
/// Rules and frames.
pub const LINE: Colour = rgb(0xd3c7ae);
/// Text, and the title bar.
pub const INK: Colour = rgb(0x222e38);
/// Text that matters less.
pub const FAINT_INK: Colour = rgb(0x62686a);
/// The main action, and whatever is selected.
pub const ACCENT: Colour = rgb(0x1d6a73);
/// The background of something selected.
pub const ACCENT_WASH: Colour = rgb(0xc9e0dc);
/// Something went well.
pub const GOOD: Colour = rgb(0x25703c);
/// Something went wrong.
pub const BAD: Colour = rgb(0xb02f2a);
/// A hint on a board.
pub const HINT: Colour = rgb(0xffe066);

/// The default colour of each seat. They stay apart under the three kinds of colour blindness, the first ones most.
pub const SEATS: [Colour; MAX_PLAYERS] = [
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
pub const fn rgb(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    Colour(red, green, blue)
}

/// The colour that lies a share of the way from one to another.
pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    let part = |from: u8, to: u8| {
        let start = f32::from(from);
        (start + (f32::from(to) - start) * share).round() as u8
    };
    Colour(part(from.0, to.0), part(from.1, to.1), part(from.2, to.2))
}

/// Black or white, whichever stands out more from `background`.
pub fn text_on(background: Colour) -> Colour {
    // Here black and white have the same contrast, 4.6 to 1.
    const MIDDLE: f32 = 0.179;
    if luminance(background) > MIDDLE {
        Colour::BLACK
    } else {
        Colour::WHITE
    }
}

/// A colour, made darker or lighter until it can be read as text or as a thin line on `background`.
pub fn readable_on(background: Colour, colour: Colour) -> Colour {
    const READABLE: f32 = 3.5;
    let limit = text_on(background);
    (0..10u8)
        .map(|step| mix(colour, limit, f32::from(step) / 12.0))
        .find(|&shade| contrast(shade, background) >= READABLE)
        .unwrap_or(limit)
}

/// The contrast ratio of the Web Content Accessibility Guidelines, from 1 to 21.
pub fn contrast(one: Colour, other: Colour) -> f32 {
    let one = luminance(one) + 0.05;
    let other = luminance(other) + 0.05;
    one.max(other) / one.min(other)
}

fn luminance(Colour(red, green, blue): Colour) -> f32 {
    0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
}

/// The light that a part of an sRGB colour stands for, from 0 to 1.
fn linear(part: u8) -> f32 {
    let part = f32::from(part) / 255.0;
    if part <= 0.04045 {
        part / 12.92
    } else {
        ((part + 0.055) / 1.055).powf(2.4)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_can_be_read_on_any_colour_and_any_colour_on_paper() {
        for hex in (0..0x100_0000).step_by(4099) {
            assert!(contrast(text_on(rgb(hex)), rgb(hex)) >= 4.5, "{hex:06x}");
            for paper in [PAPER, INK] {
                let shade = readable_on(paper, rgb(hex));
                assert!(contrast(shade, paper) >= 3.5, "{hex:06x}");
            }
        }
    }
}
