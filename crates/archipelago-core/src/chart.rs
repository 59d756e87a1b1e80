//! The map: what lies on each tile before anything is discovered.

use std::fmt;

use grab_game::{Invalid, Rng};
use serde::{Deserialize, Serialize};

use crate::{Tile, TileMap, TileSet};

/// The chance that a stretch of open sea far from the forts becomes an extra island.
const EXTRA_ISLAND_CHANCE: f64 = 0.005;
/// No extra island lies within this distance of a team's fort.
const HOME_CLEARANCE: u8 = 2;
/// No extra island lies within this distance of a Kingdom fort.
const KINGDOM_CLEARANCE: u8 = 3;
/// The islands of the standard board and of a random chart. No chart has fewer.
const ISLANDS: usize = 36;
/// The most islands that touch each other on a random chart.
const LARGEST_CLUSTER: u32 = 3;
/// No island of a random chart lies within this distance of another cluster.
const CLUSTER_CLEARANCE: u8 = 2;

// The two special values in a table of path costs, such as `Chart::unsearched`.
/// The cost of a tile that cannot be entered. No path improves on it.
pub(crate) const WALL: u16 = 0;
/// The cost of a tile that no path has come to yet.
pub(crate) const UNSEEN: u16 = u16::MAX;

/// What a tile is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Terrain {
    /// A cut-off corner of the grid: `~`.
    OffBoard,
    /// Open sea: `.`.
    Sea,
    /// Sea beside a fort, where pirates cannot follow: `h`.
    Harbour,
    /// Sea where pirates start and are repaired: `p`.
    Lair,
    /// An island that starts unexplored: `o`.
    Island,
    /// Barren land round a Kingdom fort: `d`.
    Desert,
    /// A team's fort: `F`.
    HomeFort,
    /// One of the Kingdom's five forts: `K`.
    KingdomFort,
}

impl Terrain {
    /// Whether ships sail here.
    pub const fn is_sea(self) -> bool {
        matches!(self, Terrain::Sea | Terrain::Harbour | Terrain::Lair)
    }

    /// Whether this is on the board and not sea.
    pub const fn is_land(self) -> bool {
        !self.is_sea() && !matches!(self, Terrain::OffBoard)
    }

    const fn letter(self) -> char {
        match self {
            Terrain::OffBoard => '~',
            Terrain::Sea => '.',
            Terrain::Harbour => 'h',
            Terrain::Lair => 'p',
            Terrain::Island => 'o',
            Terrain::Desert => 'd',
            Terrain::HomeFort => 'F',
            Terrain::KingdomFort => 'K',
        }
    }

    /// The board without extra islands. It has the symmetry of a square, so one eighth describes it.
    fn standard(tile: Tile) -> Terrain {
        let (rows, cols) = Tile::CENTRE.offset_to(tile);
        match (rows.abs().max(cols.abs()), rows.abs().min(cols.abs())) {
            (far, near) if far + near > 20 => Terrain::OffBoard,
            (15, 0) => Terrain::HomeFort,
            (0, 0) | (6, 6) => Terrain::KingdomFort,
            (15, 1) | (14, 0) | (1, 0) | (6, 5) | (7, 6) => Terrain::Harbour,
            (1, 1) | (5, 5) | (7, 5) | (7, 7) => Terrain::Desert,
            (3, 3) | (4, 0) | (9, 0) | (9, 1) | (11, 9) | (13, 5) => Terrain::Island,
            (10, 10) => Terrain::Lair,
            _ => Terrain::Sea,
        }
    }

    /// The board with no islands at all.
    fn bare(tile: Tile) -> Terrain {
        match Terrain::standard(tile) {
            Terrain::Island => Terrain::Sea,
            other => other,
        }
    }
}

/// The map of one game: the forts, harbours and lairs that all games have, and its islands. It is written
/// as 31 rows of [`Terrain`] letters.
///
/// ```
/// use archipelago_core::{Chart, Terrain, Tile};
///
/// let chart = Chart::with_islands([Tile::new(3, 12)])?;
/// assert_eq!(chart.terrain(Tile::CENTRE), Terrain::KingdomFort);
/// assert_eq!(chart.islands().len(), 37);
/// # Ok::<(), grab_game::Invalid>(())
/// ```
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Chart {
    terrain: TileMap<Terrain>,
    sea: TileSet,
    harbours: TileSet,
    islands: TileSet,
    /// For each quarter, the tiles that its whirlpool may jump to.
    pub(crate) deeps: [TileSet; 4],
    /// The table of costs that a search for paths starts from.
    pub(crate) unsearched: TileMap<u16>,
}

impl Chart {
    /// The standard board with these extra islands.
    ///
    /// # Errors
    /// If one is not on open sea or has no sea beside it, or if they cut the sea in two.
    pub fn with_islands(extra: impl IntoIterator<Item = Tile>) -> Result<Chart, Invalid> {
        Chart::with_only(standard_islands().chain(extra))
    }

    /// The board with these islands and no others.
    fn with_only(islands: impl IntoIterator<Item = Tile>) -> Result<Chart, Invalid> {
        let mut terrain = TileMap::filled(Terrain::OffBoard);
        for tile in Tile::all() {
            terrain[tile] = Terrain::bare(tile);
        }
        for tile in islands {
            if !matches!(terrain[tile], Terrain::Sea | Terrain::Island) {
                return Err(Invalid::new(format!(
                    "an island needs open sea, and {tile} is not"
                )));
            }
            terrain[tile] = Terrain::Island;
        }
        let chart = Chart::from_terrain(terrain);
        Invalid::unless_empty(chart.problems())?;
        Ok(chart)
    }

    /// The standard board with extra islands drawn.
    pub(crate) fn classic(rng: &mut Rng) -> Chart {
        let room = room_for_islands() - standard_islands().collect();
        loop {
            let mut extra = Vec::new();
            for tile in room.iter() {
                if rng.chance(EXTRA_ISLAND_CHANCE) {
                    extra.push(tile);
                }
            }
            if let Ok(chart) = Chart::with_islands(extra) {
                return chart;
            }
        }
    }

    /// A board whose islands are all drawn. A quarter turn maps it onto itself, and each team's berth onto the next.
    pub(crate) fn random(rng: &mut Rng) -> Chart {
        let room = room_for_islands();
        loop {
            if let Some(islands) = draw_clusters(room, rng)
                && let Ok(chart) = Chart::with_only(islands.iter())
            {
                return chart;
            }
        }
    }

    /// Checks that the standard islands are all there.
    pub(crate) fn check_classic(&self) -> Result<(), Invalid> {
        let missing = standard_islands().filter(|&tile| !self.islands.contains(tile));
        Invalid::unless_empty(missing.map(|tile| {
            format!(
                "the map must have `o` at {tile}: on the classic chart only islands may be added"
            )
        }))
    }

    fn from_terrain(terrain: TileMap<Terrain>) -> Chart {
        let tiles = |test: fn(Terrain) -> bool| {
            Tile::all()
                .filter(|&tile| test(terrain[tile]))
                .collect::<TileSet>()
        };
        let sea = tiles(Terrain::is_sea);
        let mut deeps = [TileSet::default(); 4];
        let away_from_land = tiles(|kind| kind == Terrain::Sea) - tiles(Terrain::is_land).spread();
        for tile in away_from_land.iter() {
            if let Some(quarter) = quarter(tile) {
                deeps[quarter].insert(tile);
            }
        }
        let mut unsearched = TileMap::filled(WALL);
        for tile in sea.iter() {
            unsearched[tile] = UNSEEN;
        }
        let harbours = tiles(|kind| kind == Terrain::Harbour);
        let islands = tiles(|kind| kind == Terrain::Island);
        Chart {
            terrain,
            sea,
            harbours,
            islands,
            deeps,
            unsearched,
        }
    }

    fn problems(&self) -> Vec<String> {
        let mut problems = Vec::new();
        if self.islands.len() < ISLANDS {
            problems.push(format!("a map needs at least {ISLANDS} islands"));
        }
        for island in self.islands.iter() {
            if self.shore(island).next().is_none() {
                problems.push(format!("the island at {island} has no sea beside it"));
            }
        }
        let start = TileSet::from_iter(self.harbours.iter().take(1));
        let mut cut_off = self.sea;
        for ring in start.rings(self.sea) {
            cut_off = cut_off - ring;
        }
        if let Some(tile) = cut_off.iter().next() {
            problems.push(format!("the sea at {tile} is cut off from the rest"));
        }
        problems
    }

    /// What a tile is.
    #[inline]
    pub fn terrain(&self, tile: Tile) -> Terrain {
        self.terrain[tile]
    }

    /// Every tile that ships sail on, harbours and lairs included.
    #[inline]
    pub fn sea(&self) -> &TileSet {
        &self.sea
    }

    /// The harbours of all nine forts.
    #[inline]
    pub fn harbours(&self) -> &TileSet {
        &self.harbours
    }

    /// The islands that were unexplored when the game began.
    pub fn islands(&self) -> &TileSet {
        &self.islands
    }

    /// The sea tiles beside a tile, in reading order: an island's landing places, or a fort's harbours.
    #[inline]
    pub fn shore(&self, land: Tile) -> impl Iterator<Item = Tile> + Clone {
        land.beside()
            .map(|(_, tile)| tile)
            .filter(|&tile| self.sea.contains(tile))
    }

    fn rows(&self) -> Vec<String> {
        let row = |row| {
            (0..Tile::ACROSS)
                .map(|col| self.terrain[Tile::new(row, col)].letter())
                .collect()
        };
        (0..Tile::ACROSS).map(row).collect()
    }
}

fn standard_islands() -> impl Iterator<Item = Tile> {
    Tile::all().filter(|&tile| Terrain::standard(tile) == Terrain::Island)
}

/// The tiles within a distance of these.
fn surroundings(tiles: TileSet, distance: u8) -> TileSet {
    (0..distance).fold(tiles, |near, _| near.spread())
}

/// The open sea that is far enough from every fort for an island to be drawn there.
fn room_for_islands() -> TileSet {
    let all = |kind| TileSet::from_iter(Tile::all().filter(|&tile| Terrain::bare(tile) == kind));
    all(Terrain::Sea)
        - surroundings(all(Terrain::HomeFort), HOME_CLEARANCE)
        - surroundings(all(Terrain::KingdomFort), KINGDOM_CLEARANCE)
}

/// A tile, and the three that quarter turns about the centre take it to.
fn in_each_quarter(tile: Tile) -> impl Iterator<Item = Tile> {
    let turn = |tile: &Tile| Some(Tile::new(Tile::ACROSS - 1 - tile.col(), tile.row()));
    std::iter::successors(Some(tile), turn).take(4)
}

/// Draws the islands of a random chart, each cluster four times over. Returns `None` if the room runs out.
fn draw_clusters(mut room: TileSet, rng: &mut Rng) -> Option<TileSet> {
    let mut islands = TileSet::default();
    while islands.len() < ISLANDS {
        let size = rng.between(1, LARGEST_CLUSTER);
        let mut cluster = TileSet::default();
        let mut candidates = room;
        for _ in 0..size {
            let tile = *rng.pick(&Vec::from_iter(candidates.iter()))?;
            cluster.insert(tile);
            islands.extend(in_each_quarter(tile));
            if islands.len() == ISLANDS {
                break;
            }
            candidates = (cluster.spread() & room) - islands;
        }
        room = room - surroundings(islands, CLUSTER_CLEARANCE);
    }
    Some(islands)
}

/// The quarter of the board, in reading order. The middle row and column belong to none.
pub(crate) fn quarter(tile: Tile) -> Option<usize> {
    let (rows, cols) = Tile::CENTRE.offset_to(tile);
    (rows != 0 && cols != 0).then(|| 2 * usize::from(rows > 0) + usize::from(cols > 0))
}

impl TryFrom<Vec<String>> for Chart {
    type Error = Invalid;

    fn try_from(rows: Vec<String>) -> Result<Chart, Invalid> {
        let across = usize::from(Tile::ACROSS);
        if rows.len() != across || rows.iter().any(|row| row.chars().count() != across) {
            return Err(Invalid::new(format!(
                "a map has {across} rows of {across} letters"
            )));
        }
        let letters = || Tile::all().zip(rows.iter().flat_map(|row| row.chars()));
        let islands = letters().filter(|&(_, letter)| letter == Terrain::Island.letter());
        let chart = Chart::with_only(islands.map(|(tile, _)| tile))?;
        let mut problems = Vec::new();
        for (tile, letter) in letters() {
            let expected = chart.terrain[tile].letter();
            if letter != expected {
                problems.push(format!(
                    "the map must have `{expected}` at {tile}: only islands may be added"
                ));
            }
        }
        Invalid::unless_empty(problems)?;
        Ok(chart)
    }
}

impl From<Chart> for Vec<String> {
    fn from(chart: Chart) -> Self {
        chart.rows()
    }
}

impl fmt::Debug for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().fmt(f)
    }
}
