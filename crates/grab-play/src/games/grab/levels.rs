//! Grab's campaign.

use std::sync::LazyLock;

use grab_core::Grab;

use super::coach;
use crate::campaign::{self, Level};

pub(super) static LEVELS: LazyLock<Vec<Level<Grab>>> = LazyLock::new(|| {
    campaign::read(include_str!("levels.ron"), coach::steps).expect("levels.ron is well formed")
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_can_be_set_up() {
        for level in LEVELS.iter() {
            assert!(level.plan().set_up().is_ok(), "{}", level.id);
        }
    }
}
