//! The colours of Grab's map.

use grab_match::Colour;

use crate::palette::{CARD, INK, mix, rgb};

/// Mountains.
pub const ROCK: Colour = rgb(0xa39d90);

/// How much paper shows through a country without armies.
const PALEST: f32 = 0.42;
/// How much ink darkens a country with twice the armies that the largest one grows.
const DEEPEST: f32 = 0.22;

/// An owner's colour, deeper with more armies. `strength` is 1 for the capacity of the largest country.
pub fn shade(colour: Colour, strength: f32) -> Colour {
    if strength < 1.0 {
        mix(colour, CARD, PALEST * (1.0 - strength).powi(2))
    } else {
        mix(colour, INK, DEEPEST * (strength - 1.0).min(1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::palette::SEATS;

    #[test]
    fn more_armies_never_make_a_country_paler() {
        for &colour in &SEATS[..4] {
            let brightness = [0.0, 0.2, 0.6, 1.0, 1.5, 2.0].map(|strength| {
                let Colour(red, green, blue) = shade(colour, strength);
                u32::from(red) + u32::from(green) + u32::from(blue)
            });
            assert!(brightness.is_sorted_by(|a, b| a > b), "{brightness:?}");
        }
    }
}
