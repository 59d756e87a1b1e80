//! Goods, and the islands that produce them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Team, Tile};

/// The most goods that a resource or a fort keeps.
pub const STORE_LIMIT: u8 = 20;

/// A kind of goods. It also names the kind of resource that produces it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Good {
    /// From a forest. Ships are built with it.
    Wood,
    /// From an ironworks. Ships are built with it.
    Iron,
    /// From a quarry.
    Stone,
    /// From a plantation.
    Coffee,
    /// From a flax field. Ships are built with it.
    Cloth,
    /// From a clay pit.
    Pottery,
}

impl Good {
    /// All six.
    pub const ALL: [Good; 6] = [
        Good::Wood,
        Good::Iron,
        Good::Stone,
        Good::Coffee,
        Good::Cloth,
        Good::Pottery,
    ];
    /// The three that ships are built with.
    pub const MATERIALS: [Good; 3] = [Good::Wood, Good::Iron, Good::Cloth];

    /// The name of the resource that produces it.
    pub const fn source(self) -> &'static str {
        match self {
            Good::Wood => "forest",
            Good::Iron => "ironworks",
            Good::Stone => "quarry",
            Good::Coffee => "plantation",
            Good::Cloth => "flax field",
            Good::Pottery => "clay pit",
        }
    }
}

impl fmt::Display for Good {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Good::Wood => "wood",
            Good::Iron => "iron",
            Good::Stone => "stone",
            Good::Coffee => "coffee",
            Good::Cloth => "cloth",
            Good::Pottery => "pottery",
        })
    }
}

/// Some goods of one kind, in a hold or a fort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cargo {
    /// Their kind.
    pub good: Good,
    /// How many: at least 1.
    pub quantity: u8,
}

impl Cargo {
    /// That many goods, or `None` for none.
    pub(crate) fn some(good: Good, quantity: u8) -> Option<Cargo> {
        (quantity > 0).then_some(Cargo { good, quantity })
    }

    /// How many of a good a hold or a fort has.
    pub(crate) fn count(held: Option<Cargo>, good: Good) -> u8 {
        held.filter(|held| held.good == good)
            .map_or(0, |held| held.quantity)
    }
}

impl fmt::Display for Cargo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.quantity, self.good)
    }
}

/// A discovered island that produces goods.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Resource {
    /// Where it lies.
    pub at: Tile,
    /// What it produces.
    pub good: Good,
    /// How many it adds in each of its owner's turns: 1 or 2.
    pub production: u8,
    /// How many lie there now.
    pub stock: u8,
    /// The team that claimed it. If that team is out, the resource is deserted.
    pub owner: Option<Team>,
}

/// What the unexplored islands may still turn out to be. It is worked out from the board and has no order.
///
/// ```
/// use archipelago_core::{Good, Scenario};
///
/// let deck = Scenario::new().build()?.deck();
/// assert_eq!((deck.cards(Good::Iron), deck.deserts(), deck.size()), (4, 12, 36));
/// # Ok::<(), grab_game::Invalid>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deck {
    /// For each good, the cards with production 1 and with production 2.
    cards: [[u8; 2]; 6],
    size: usize,
}

impl Deck {
    /// The cards of each good in a new deck.
    const FULL_SUIT: [u8; 2] = [3, 1];

    pub(crate) fn after(found: &[Resource], unexplored: usize) -> Deck {
        let mut cards = [Self::FULL_SUIT; 6];
        for resource in found {
            let left = &mut cards[resource.good as usize][usize::from(resource.production > 1)];
            *left = left.saturating_sub(1);
        }
        Deck {
            cards,
            size: unexplored,
        }
    }

    /// The number of cards: one for each unexplored island.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The cards left of one resource.
    pub fn cards(&self, good: Good) -> usize {
        self.cards[good as usize]
            .iter()
            .map(|&cards| usize::from(cards))
            .sum()
    }

    /// Whether the one card of this resource that produces 2 a turn is still there.
    pub fn has_rich(&self, good: Good) -> bool {
        self.cards[good as usize][1] > 0
    }

    /// The deserts left.
    pub fn deserts(&self) -> usize {
        self.size
            .saturating_sub(Good::ALL.iter().map(|&good| self.cards(good)).sum())
    }

    /// The good and production of the card at a place in the sorted deck, where the deserts come last.
    pub(crate) fn card(&self, place: usize) -> Option<(Good, u8)> {
        let suit = |good: Good| {
            let by_production = (1..).zip(self.cards[good as usize]);
            by_production.flat_map(move |(production, cards)| {
                std::iter::repeat_n((good, production), cards.into())
            })
        };
        Good::ALL.into_iter().flat_map(suit).nth(place)
    }
}
