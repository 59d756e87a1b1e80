//! Values the positions of one duel.

use grab_robot_api::prelude::*;

use super::features::{Describer, Description};
use super::network::{DuelNetwork, Pool, Units, WIDTH, lead};

/// A network, with what it last found in each country. Most countries look the same after one move as after another.
pub struct Valuer<'a> {
    network: &'a DuelNetwork,
    describer: Describer,
    primed: [Units; 2],
    /// For each land country and each side that it can be on: its latest description, and the second layer for that.
    seen: Vec<[(Option<Description>, Units); 2]>,
}

impl<'a> Valuer<'a> {
    /// A valuer for this game.
    pub fn new(network: &'a DuelNetwork, view: &GameView) -> Self {
        let describer = Describer::new(view.map());
        let setting = describer.setting(view);
        Valuer {
            network,
            describer,
            primed: network.sides.each_ref().map(|side| side.prime(&setting)),
            seen: vec![[(None, [0.0; WIDTH]); 2]; view.map().land().count()],
        }
    }

    /// How good the position is for the player who has just moved: from -1, with no land, to 1, with all.
    pub fn value_for(&mut self, mover: PlayerId, view: &GameView) -> f32 {
        if view.is_over() {
            return lead(view, mover);
        }
        let weight = Pool::weight(self.seen.len());
        let mut pool = Pool::default();
        for (country, seen) in self.describer.describe(view).iter().zip(&mut self.seen) {
            let side = country.side;
            let (description, units) = &mut seen[side];
            if !description
                .as_ref()
                .is_some_and(|known| is_same(known, country))
            {
                *description = Some(*country);
                [_, *units] =
                    self.network.sides[side].look_at(&self.primed[side], &country.features);
            }
            pool.add(side, units, weight);
        }
        -self.network.value(view, &self.network.last_layer(&pool))
    }
}

/// This is hot, so it compares all features at once instead of stopping at the first difference.
#[inline]
fn is_same(a: &Description, b: &Description) -> bool {
    let pairs = a.features.iter().zip(&b.features);
    pairs.fold(0, |differing, (a, b)| {
        differing | (a.to_bits() ^ b.to_bits())
    }) == 0
}
