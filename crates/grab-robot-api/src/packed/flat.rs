//! A position of Grab as plain lists of numbers, which take a tenth of the time of an encoded frame.
//!
//! Each list is its length in bytes and then its numbers, all little-endian. The last list holds the single numbers.

use grab_core::Flat;

/// Adds a position to a message.
pub fn write_flat(flat: &Flat<'_>, message: &mut Vec<u8>) {
    write_list(flat.owners, u8::to_le_bytes, message);
    write_list(flat.armies, f64::to_le_bytes, message);
    write_list(flat.enemy_counts, u8::to_le_bytes, message);
    write_list(flat.border, u64::to_le_bytes, message);
    write_list(flat.held, u64::to_le_bytes, message);
    write_list(flat.sizes, u64::to_le_bytes, message);
    write_list(flat.last_moves, u16::to_le_bytes, message);
    write_list(flat.last_amounts, f64::to_le_bytes, message);
    write_list(flat.out_at, u32::to_le_bytes, message);
    let singles = [
        flat.round,
        flat.last_lively_round,
        flat.last_human_round,
        flat.humans.into(),
        flat.resigned.into(),
        flat.turn.into(),
    ];
    write_list(&singles, u32::to_le_bytes, message);
}

#[inline]
fn write_list<T: Copy, const SIZE: usize>(
    list: &[T],
    to_bytes: impl Fn(T) -> [u8; SIZE],
    message: &mut Vec<u8>,
) {
    message.extend_from_slice(&((list.len() * SIZE) as u32).to_le_bytes());
    let start = message.len();
    message.resize(start + list.len() * SIZE, 0);
    let (slots, _) = message[start..].as_chunks_mut();
    for (slot, &number) in slots.iter_mut().zip(list) {
        *slot = to_bytes(number);
    }
}

/// Room for the lists whose numbers must be aligned. It is kept from move to move.
#[derive(Default)]
pub struct FlatLists {
    armies: Vec<f64>,
    border: Vec<u64>,
    held: Vec<u64>,
    sizes: Vec<u64>,
    last_moves: Vec<u16>,
    last_amounts: Vec<f64>,
    out_at: Vec<u32>,
    singles: Vec<u32>,
}

impl FlatLists {
    /// Reads what [`write_flat`] wrote, unless it is cut short.
    #[inline]
    pub fn read<'a>(&'a mut self, mut unread: &'a [u8]) -> Option<Flat<'a>> {
        let mut next = || {
            let (length, rest) = unread.split_first_chunk()?;
            let (list, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            unread = rest;
            Some(list)
        };
        let owners = next()?;
        let armies = read_list(next()?, f64::from_le_bytes, &mut self.armies);
        let enemy_counts = next()?;
        let border = read_list(next()?, u64::from_le_bytes, &mut self.border);
        let held = read_list(next()?, u64::from_le_bytes, &mut self.held);
        let sizes = read_list(next()?, u64::from_le_bytes, &mut self.sizes);
        let last_moves = read_list(next()?, u16::from_le_bytes, &mut self.last_moves);
        let last_amounts = read_list(next()?, f64::from_le_bytes, &mut self.last_amounts);
        let out_at = read_list(next()?, u32::from_le_bytes, &mut self.out_at);
        let singles = read_list(next()?, u32::from_le_bytes, &mut self.singles);
        let &[
            round,
            last_lively_round,
            last_human_round,
            humans,
            resigned,
            turn,
        ] = singles
        else {
            return None;
        };
        Some(Flat {
            owners,
            armies,
            enemy_counts,
            border,
            held,
            sizes,
            last_moves,
            last_amounts,
            out_at,
            round,
            last_lively_round,
            last_human_round,
            humans: humans as u16,
            resigned: resigned as u16,
            turn: turn as u8,
        })
    }
}

#[inline]
fn read_list<'a, T, const SIZE: usize>(
    bytes: &[u8],
    from_bytes: impl Fn([u8; SIZE]) -> T,
    list: &'a mut Vec<T>,
) -> &'a [T] {
    let (numbers, _) = bytes.as_chunks();
    list.clear();
    list.extend(numbers.iter().map(|&number| from_bytes(number)));
    list
}

#[cfg(test)]
mod tests {
    use grab_core::{BasicPolicy, Grab};
    use grab_game::Game;

    use super::*;

    #[test]
    fn a_position_comes_back_exactly_and_a_cut_one_not_at_all() {
        let mut game = Grab::example(1);
        let mut policy = BasicPolicy::default();
        let mut lists = FlatLists::default();
        for _ in 0..50 {
            game.play(&policy.plan(game.view())).unwrap();
            let mut message = Vec::new();
            write_flat(&game.view().flat(), &mut message);
            assert_eq!(lists.read(&message), Some(game.view().flat()));
            assert_eq!(lists.read(&message[..message.len() - 1]), None);
        }
    }
}
