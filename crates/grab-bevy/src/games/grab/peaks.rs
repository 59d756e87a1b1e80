//! Where the peaks of a mountain country stand.

use bevy_egui::egui::{Pos2, Vec2};
use grab_game::Rng;
use grab_play::games::grab::rules::CountryId;

use super::geography::{Detail, Geography};

/// The least and the greatest [`Peak::size`].
const SMALLEST: f32 = 19.0;
const LARGEST: f32 = 92.0;
/// How far a peak may reach into the next mountain country, so that the two make a range.
const RANGE_OVERLAP: f32 = 42.0;
/// The peak in the middle is this much larger than its room, so that it towers over the land behind it.
const MAIN_PEAK: f32 = 1.2;
/// How many places are tried toward each border.
const TRIES: usize = 12;
/// How near two peaks may stand, as a share of the sum of their sizes.
const CROWDING: f32 = 0.5;

/// One peak.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Peak {
    /// The middle of the ground that it stands on.
    pub centre: Pos2,
    /// The radius of that ground, in map units.
    pub size: f32,
    /// From 0 to 1. It makes the ridges of one peak unlike those of the next.
    pub variety: f32,
}

/// Fills a mountain country with peaks: high ones where there is room, and foothills round them.
pub(super) fn peaks(geography: &Geography, country: CountryId, detail: Detail) -> Vec<Peak> {
    let mut rng = Rng::new(u64::from(country.0));
    let label = geography.label(country);
    let edges = Vec::from_iter(geography.edges(country, Detail::Coarse));
    let room = |centre: Pos2| {
        let mut room = LARGEST;
        for edge in &edges {
            let overlap = if geography.is_mountain(edge.beyond) {
                RANGE_OVERLAP
            } else {
                0.0
            };
            for piece in edge.points.windows(2) {
                room = room.min(distance_to_piece(centre, piece[0], piece[1]) + overlap);
            }
        }
        room
    };
    let mut places = vec![Peak {
        centre: label,
        size: (MAIN_PEAK * room(label)).clamp(SMALLEST, LARGEST),
        variety: rng.unit() as f32,
    }];
    if detail == Detail::Straight {
        return places;
    }
    for edge in &edges {
        for _ in 0..TRIES {
            let piece = rng.below(edge.points.len() - 1);
            let toward = edge.points[piece].lerp(edge.points[piece + 1], rng.unit() as f32);
            let centre = label.lerp(toward, 0.35 + 0.6 * rng.unit() as f32);
            places.push(Peak {
                centre,
                size: room(centre) * (0.8 + 0.3 * rng.unit() as f32),
                variety: rng.unit() as f32,
            });
        }
    }
    places.sort_by(|a, b| b.size.total_cmp(&a.size));
    let mut peaks: Vec<Peak> = Vec::new();
    for place in places {
        let is_clear_of =
            |peak: &Peak| peak.centre.distance(place.centre) > CROWDING * (peak.size + place.size);
        if place.size >= SMALLEST && peaks.iter().all(is_clear_of) {
            peaks.push(place);
        }
    }
    peaks
}

fn distance_to_piece(point: Pos2, from: Pos2, to: Pos2) -> f32 {
    let way: Vec2 = to - from;
    let along = (point - from).dot(way) / way.length_sq().max(f32::EPSILON);
    point.distance(from + way * along.clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::grab::geography::tests::geography;

    #[test]
    fn every_mountain_has_peaks_and_they_stand_on_mountains() {
        let geography = geography();
        let mountains = (0..140).map(CountryId);
        let mountains = Vec::from_iter(mountains.filter(|&id| geography.is_mountain(id)));
        assert_eq!(mountains.len(), 7);
        for country in mountains {
            let peaks = peaks(&geography, country, Detail::Fine);
            assert!(peaks.len() > 1, "{country}");
            for peak in peaks {
                let ground = geography.outlines.country_at(peak.centre.into()).unwrap();
                assert!(geography.is_mountain(ground), "{peak:?}");
            }
        }
    }
}
