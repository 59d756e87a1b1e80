//! A set of seats, at a bit each.

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SeatSet(pub(super) u64);

impl SeatSet {
    pub(super) fn with(self, seat: usize) -> Self {
        Self(self.0 | 1 << seat)
    }

    /// The robots in these seats of a line-up.
    pub(super) fn robots_in(self, lineup: &[u8]) -> Vec<u8> {
        let seats = (0..lineup.len()).filter(|&seat| self.contains(seat));
        seats.map(|seat| lineup[seat]).collect()
    }

    pub(super) fn contains(self, seat: usize) -> bool {
        self.0 >> seat & 1 == 1
    }
}
