//! A set of game numbers, at a bit each.

#[derive(Clone, Debug, Default)]
pub(crate) struct GameSet(Vec<u64>);

impl GameSet {
    /// Adds a number, and says whether it is new.
    pub(crate) fn insert(&mut self, number: u64) -> bool {
        let word = (number / 64) as usize;
        let is_new = !self.contains(number);
        self.0.resize(self.0.len().max(word + 1), 0);
        self.0[word] |= 1 << (number % 64);
        is_new
    }

    pub(crate) fn contains(&self, number: u64) -> bool {
        self.0
            .get((number / 64) as usize)
            .is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = u64> {
        let words = (0..)
            .step_by(64)
            .zip(&self.0)
            .filter(|&(_, &word)| word != 0);
        words
            .flat_map(|(first, _)| first..first + 64)
            .filter(|&number| self.contains(number))
    }
}
