//! The games that are measured, and what they cost.

/// The seed of every tournament here.
pub(crate) const SEED: u64 = 1;
/// Four seats in every game, so four games on every map.
pub(crate) const SEATS: usize = 4;

/// Some work and what it cost.
#[derive(Clone, Copy)]
pub(crate) struct Cost {
    pub(crate) moves: u64,
    pub(crate) cpu_seconds: f64,
}

impl Cost {
    pub(crate) fn seconds_per_move(self) -> f64 {
        self.cpu_seconds / self.moves as f64
    }
}
