//! Trade routes: the line from a resource to a port that a delivery is paid for.

use crate::{ArchipelagoView, Direction, Port, Tile, TileSet};

/// Trade routes.
impl ArchipelagoView {
    /// The route that a delivery from the resource or market at `source` to a port would lay now, from beside that to a
    /// harbour. The points for it are its steps, one fewer than its tiles. It is empty if `source` has no shore.
    ///
    /// ```
    /// use archipelago_core::{Port, Scenario, Tile};
    ///
    /// let route = Scenario::new().build()?.route(Tile::new(2, 10), Port::Narwhal);
    /// assert_eq!((route[0], route[5], route.len()), (Tile::new(3, 10), Tile::new(8, 9), 6));
    /// # Ok::<(), grab_game::Invalid>(())
    /// ```
    pub fn route(&self, source: Tile, port: Port) -> Vec<Tile> {
        let Some((start, end)) = self.route_ends(source, port) else {
            return Vec::new();
        };
        let rings_inside_start = |water: TileSet| {
            let mut inside = Vec::new();
            for ring in TileSet::from_iter([end]).rings(water) {
                if ring.contains(start) {
                    return Some(inside);
                }
                inside.push(ring);
            }
            None
        };
        let straight_line = |tile: &Tile| {
            let (rows, cols) = tile.offset_to(end);
            rows * rows + cols * cols
        };
        let rings = self
            .route_waters()
            .into_iter()
            .find_map(rings_inside_start)
            .unwrap_or_default();
        let mut route = vec![start];
        for ring in rings.iter().rev() {
            let last = route[route.len() - 1];
            let onward = last.around().filter(|&tile| ring.contains(tile));
            if let Some(next) = onward.min_by_key(straight_line) {
                route.push(next);
            }
        }
        route
    }

    /// The length of that [`route`](Self::route), found more quickly.
    pub fn route_length(&self, source: Tile, port: Port) -> usize {
        let Some((start, end)) = self.route_ends(source, port) else {
            return 0;
        };
        let length = |water| {
            TileSet::from_iter([end])
                .rings(water)
                .position(|ring| ring.contains(start))
        };
        self.route_waters()
            .into_iter()
            .find_map(length)
            .unwrap_or(0)
    }

    /// Where a route may run: round the whirlpools, or failing that through them.
    fn route_waters(&self) -> [TileSet; 2] {
        let sea = *self.chart().sea();
        [sea - self.whirlpools().iter().copied().collect(), sea]
    }

    fn route_ends(&self, source: Tile, port: Port) -> Option<(Tile, Tile)> {
        let (rows, cols) = source.offset_to(port.fort());
        let vertical = if rows < 0 { Direction::N } else { Direction::S };
        let horizontal = if cols < 0 { Direction::W } else { Direction::E };
        let (main, side) = if rows.abs() > cols.abs() {
            (vertical, horizontal)
        } else {
            (horizontal, vertical)
        };
        let mut exits = [main, side, side.opposite(), main.opposite()]
            .into_iter()
            .filter_map(|exit| source.step(exit));
        let start = exits.find(|&tile| self.chart().sea().contains(tile))?;
        Some((start, port.fort().step(main.opposite())?))
    }
}
