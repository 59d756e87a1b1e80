//! Grab's campaign. `cargo xtask campaign` proves that its levels can be won, and measures how hard they are.

use std::sync::LazyLock;

use grab_core::Grab;

use super::tutorial;
use crate::campaign::{self, Level};

pub(super) static LEVELS: LazyLock<Vec<Level<Grab>>> = LazyLock::new(|| {
    campaign::read(include_str!("levels.ron"), tutorial::steps).expect("levels.ron is well formed")
});

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use grab_core::Distribution;

    use super::*;

    /// The most characters that the coach's banner holds.
    const BANNER: usize = 170;

    #[test]
    fn there_are_six_chapters_of_ten_levels_with_ids_and_names_of_their_own() {
        let chapters = LEVELS.chunk_by(|a, b| a.chapter == b.chapter);
        assert_eq!(Vec::from_iter(chapters.map(<[_]>::len)), [10; 6]);
        let ids: HashSet<_> = LEVELS.iter().map(|level| &level.id).collect();
        let names: HashSet<_> = LEVELS.iter().map(|level| &level.name).collect();
        assert_eq!(ids.len(), LEVELS.len());
        assert_eq!(names.len(), LEVELS.len());
    }

    #[test]
    fn every_distribution_is_met() {
        for &distribution in Distribution::ALL {
            let has_it = |level: &Level<Grab>| level.plan().options.distribution == distribution;
            assert!(LEVELS.iter().any(has_it), "{distribution:?}");
        }
    }

    #[test]
    fn the_first_twenty_levels_are_short() {
        for level in &LEVELS[..20] {
            assert!(level.par < 50, "{}", level.id);
        }
    }

    #[test]
    fn stars_fall_just_past_each_limit() {
        for level in LEVELS.iter() {
            let rounds = [
                level.par,
                level.par + 1,
                level.two_stars,
                level.two_stars + 1,
            ];
            assert_eq!(
                rounds.map(|rounds| level.stars(rounds)),
                [3, 2, 2, 1],
                "{}",
                level.id
            );
        }
    }

    #[test]
    fn the_first_six_levels_have_a_coach_whose_words_fit_the_banner() {
        for (index, level) in LEVELS.iter().enumerate() {
            assert_eq!(level.steps.is_empty(), index >= 6, "{}", level.id);
            for step in level.steps {
                assert!(step.text.chars().count() <= BANNER, "{}", step.title);
            }
        }
    }
}
