//! The odds of losing a ship's cargo to pirates, and a route to whirlpools.

use crate::chart::quarter;
use crate::paths::Sailor;
use crate::{ArchipelagoView, Condition, Direction, Paths, Pirate, Tile, TileMap, TileSet};

/// Where pirates could strike in their next turn.
///
/// It counts the winds in which some pirate would have a tile within its reach. Whirlpools and ships are left out,
/// since they may have moved by then, and so is other prey that a pirate might prefer: the true odds are no worse.
///
/// ```
/// use archipelago_core::{Direction, Scenario, Tile};
///
/// let danger = Scenario::new().pirate(Tile::new(13, 3)).build()?.danger();
/// assert_eq!(danger.chance(Tile::new(13, 4)), 1.0);
/// assert_eq!(danger.chance(Tile::new(13, 9)), 0.125);
/// assert!(danger.in_wind(Tile::new(13, 9), Direction::E));
/// assert_eq!(danger.chance(Tile::new(13, 10)), 0.0);
/// # Ok::<(), grab_game::Invalid>(())
/// ```
#[derive(Clone, Debug)]
pub struct Danger {
    /// A bit for each wind.
    winds: TileMap<u8>,
}

impl Danger {
    /// The chance that a sound ship left on a tile is within a pirate's reach. It is 0 in a harbour.
    #[inline]
    pub fn chance(&self, tile: Tile) -> f64 {
        f64::from(self.winds[tile].count_ones()) / Direction::ALL.len() as f64
    }

    /// Whether the tile is within a pirate's reach if the pirates get that wind.
    #[inline]
    pub fn in_wind(&self, tile: Tile, wind: Direction) -> bool {
        self.winds[tile] >> wind as u8 & 1 == 1
    }
}

/// Risks.
impl ArchipelagoView {
    /// Where pirates could strike in their next turn.
    pub fn danger(&self) -> Danger {
        let mut winds = TileMap::filled(0);
        let hunters = self.pirates().iter().map(|pirate| Pirate {
            condition: pirate.condition.next_turn(),
            ..*pirate
        });
        for pirate in hunters.filter(|pirate| pirate.condition == Condition::Sound) {
            for wind in Direction::ALL {
                let paths = Paths::near(
                    self.chart(),
                    Sailor::pirate(&pirate, wind),
                    TileSet::default(),
                );
                for tile in paths.reachable().iter() {
                    winds[tile] |= 1 << wind as u8;
                }
            }
        }
        Danger { winds }
    }

    /// The chance that no whirlpool lands on a route in that many rounds, if every jump were drawn afresh.
    pub fn route_survival(&self, route: &[Tile], rounds: u32) -> f64 {
        if !self.options().whirlpools {
            return 1.0;
        }
        let deeps = &self.chart().deeps;
        let mut exposed = [0; 4];
        for &tile in route {
            if let Some(quarter) = quarter(tile)
                && deeps[quarter].contains(tile)
            {
                exposed[quarter] += 1;
            }
        }
        let missed =
            |(exposed, deep): (i32, &TileSet)| 1.0 - f64::from(exposed) / deep.len().max(1) as f64;
        let one_round: f64 = exposed.into_iter().zip(deeps).map(missed).product();
        (0..rounds).fold(1.0, |survival, _| survival * one_round)
    }
}
