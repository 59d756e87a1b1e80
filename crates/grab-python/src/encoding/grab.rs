//! Grab as numbers. An action is a click on a country, and the last one is the pass.

use grab_core::{CountryId, GameView, Grab, IllegalMove, Map, Move, Rules};
use grab_game::{MAX_PLAYERS, PlayerId, View};

use super::encoded::{Encoded, seats_after, seats_from};

const FEATURES: [&str; 6] = ["mine", "rival", "owner", "border", "armies", "capacity"];

impl Encoded for Grab {
    const BOARD_FEATURES: &[&str] = &FEATURES;
    const NEIGHBOURS: usize = Map::MAX_NEIGHBOURS;

    fn board_shape(view: &GameView) -> Vec<usize> {
        vec![view.map().country_count()]
    }

    fn status_features(seats: usize) -> Vec<String> {
        let mut names = Vec::from(["on_turn", "round", "quiet"].map(String::from));
        names.extend((0..seats).map(|after| format!("land_{after}")));
        names
    }

    fn write_board(view: &GameView, seat: PlayerId, board: &mut [f32]) {
        // This loop is hot, so it looks up what depends on the owner. The last entry is for mountains.
        let mut by_owner = [[0.0; 3]; MAX_PLAYERS + 1];
        for owner in view.players() {
            let after = seats_after(seat, owner, view.seats());
            by_owner[owner.index()] = [(after == 0).into(), (after != 0).into(), after as f32];
        }
        let scale = f64::from(view.rules().armies_in_biggest).recip();
        let (rows, _) = board.as_chunks_mut::<{ FEATURES.len() }>();
        let map = view.map();
        let flat = view.flat();
        let owners = &flat.owners[..rows.len()];
        let armies = &flat.armies[..rows.len()];
        let enemy_counts = &flat.enemy_counts[..rows.len()];
        for (index, row) in rows.iter_mut().enumerate() {
            let [mine, rival, after] = by_owner[usize::from(owners[index]).min(MAX_PLAYERS)];
            *row = [
                mine,
                rival,
                after,
                enemy_counts[index].min(1).into(),
                (armies[index] * scale) as f32,
                (map.capacity(CountryId(index as u16)) * scale) as f32,
            ];
        }
    }

    fn list_status(view: &GameView, seat: PlayerId, mut put: impl FnMut(f32)) {
        let quiet_rounds = view.round() - view.flat().last_lively_round;
        put((view.turn() == Some(seat)).into());
        put(view.round() as f32 / view.rules().round_limit as f32);
        put(quiet_rounds as f32 / Rules::QUIET_ROUNDS as f32);
        for player in seats_from(seat, view.seats()) {
            put(view.land_share(player) as f32);
        }
    }

    fn write_neighbours(view: &GameView, neighbours: &mut [i16]) {
        neighbours.fill(-1);
        let rows = neighbours.chunks_exact_mut(Self::NEIGHBOURS);
        for (country, row) in view.map().countries().zip(rows) {
            for (cell, neighbour) in row.iter_mut().zip(view.neighbours(country)) {
                *cell = neighbour.0.cast_signed();
            }
        }
    }

    fn legal_moves(view: &GameView) -> Vec<Move> {
        let actions = 0..Self::action_count(view);
        actions
            .filter_map(|action| Self::decode(view, action).ok())
            .collect()
    }

    fn action_count(view: &GameView) -> usize {
        view.map().country_count() + 1
    }

    fn decode(view: &GameView, action: usize) -> Result<Move, IllegalMove> {
        if action < view.map().country_count() {
            return view.click(CountryId(action as u16));
        }
        view.check_move(&Move::Pass)?;
        Ok(Move::Pass)
    }

    fn encode(view: &GameView, chosen: &Move) -> Option<usize> {
        let Some(target) = chosen.target() else {
            return Some(view.map().country_count());
        };
        (view.click(target) == Ok(*chosen)).then_some(target.index())
    }

    /// Whatever lies next to a country of mine can be clicked. Going by that is many times quicker than trying each,
    /// and only the border needs a look at its neighbours.
    fn write_mask(view: &GameView, mask: &mut [i8]) {
        if view.is_over() {
            mask.fill(0);
            return;
        }
        let me = view.me().0;
        let flat = view.flat();
        let countries = flat.owners.iter().zip(flat.enemy_counts);
        // These loops are hot, so they choose without branching.
        for (entry, (&owner, &enemies)) in mask.iter_mut().zip(countries) {
            *entry = i8::from((owner == me) & (enemies == 0));
        }
        for country in view.my_border() {
            let neighbours = view.neighbours(country);
            mask[country.index()] = i8::from(neighbours.len() > view.enemy_count(country));
            for neighbour in neighbours {
                mask[neighbour.index()] = 1;
            }
        }
        mask[view.map().country_count()] = 1;
    }
}
