//! Which map a game is played on and who sits where. Both follow from the seed and the game's number alone.

use grab_game::Rng;

use crate::settings::Settings;
use crate::shard::Shard;

/// The label of the seed that a map's seating is drawn from. No game or robot uses it.
const SEATING: u64 = 1 << 33;

impl Settings {
    /// A game for each rotation of the seats, and that for each challenger.
    pub(crate) fn games_per_map(&self) -> u64 {
        (self.seats * self.challengers.max(1)) as u64
    }

    pub(crate) fn map_of(&self, game: u64) -> u64 {
        game / self.games_per_map()
    }

    /// The numbers of this shard's games, in order.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = u64> + use<> {
        let per_map = self.games_per_map();
        let games = self.games;
        let Shard(index, count) = self.shard;
        let maps = (u64::from(index)..games.div_ceil(per_map)).step_by(count as usize);
        maps.flat_map(move |map| map * per_map..games.min((map + 1) * per_map))
    }

    /// Whether a game is one of this shard's.
    pub(crate) fn includes(&self, number: u64) -> bool {
        let Shard(index, count) = self.shard;
        number < self.games && self.map_of(number) % u64::from(count) == u64::from(index)
    }

    /// After this many games, every robot has met every other and had every seat equally often.
    pub(crate) fn cycle(&self) -> u64 {
        let pool = self.entries.len() - self.challengers;
        let free = self.free_seats();
        binomial(pool, free % pool).saturating_mul(self.games_per_map())
    }

    /// The robot in each seat of a game.
    pub(crate) fn lineup(&self, game: u64) -> Vec<u8> {
        let map = self.map_of(game);
        let turn = (game % self.games_per_map()) as usize;
        let mut lineup = match self.lineups.get(map as usize) {
            Some(chosen) => chosen.clone(),
            None => self.robots_in_turn(map, turn / self.seats),
        };
        // Rotation alone would have each robot always move after the same one.
        Rng::new(self.map_seed(map).derive(SEATING)).shuffle(&mut lineup);
        lineup.rotate_right(turn % self.seats);
        lineup
    }

    /// The challenger with this index if there is one, and the robots whose turn it is on a map.
    fn robots_in_turn(&self, map: u64, challenger: usize) -> Vec<u8> {
        let (challengers, pool) = self.entries.split_at(self.challengers);
        let free = self.free_seats();
        let mut robots = Vec::from_iter(challengers.get(challenger).copied());
        robots.extend(pool.iter().cycle().take(free - free % pool.len()));
        robots.extend(combination(pool.len(), free % pool.len(), map).map(|index| pool[index]));
        robots
    }

    fn free_seats(&self) -> usize {
        self.seats - self.challengers.min(1)
    }
}

/// One way to choose `wanted` of `pool`. As `turn` counts up, every way comes once. They are visited in steps of
/// 0.618 of their number (the golden ratio), so that a tournament which ends part of the way is still nearly even.
fn combination(pool: usize, mut wanted: usize, turn: u64) -> impl Iterator<Item = usize> {
    let count = binomial(pool, wanted);
    let stride = (count * 618 / 1000..)
        .find(|&stride| gcd(stride, count) == 1)
        .expect("`count + 1` will do");
    let mut rank = (u128::from(turn) * u128::from(stride) % u128::from(count)) as u64;
    (0..pool).filter(move |index| {
        let with_it = wanted
            .checked_sub(1)
            .map_or(0, |others| binomial(pool - index - 1, others));
        let is_chosen = rank < with_it;
        if is_chosen {
            wanted -= 1;
        } else {
            rank -= with_it;
        }
        is_chosen
    })
}

/// The number of ways to choose `wanted` of `pool`. It does not overflow within a tournament's limits.
fn binomial(pool: usize, wanted: usize) -> u64 {
    (0..wanted).fold(1, |ways, taken| {
        ways * pool.saturating_sub(taken) as u64 / (taken as u64 + 1)
    })
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use grab_game::Seed;

    use super::*;

    fn is_even<K>(counts: &BTreeMap<K, u32>, keys: usize) -> bool {
        counts.len() == keys && BTreeSet::from_iter(counts.values()).len() == 1
    }

    #[test]
    fn in_a_cycle_all_have_each_seat_and_meet_equally_often() {
        for (robots, seats) in [
            (2, 2),
            (4, 4),
            (5, 2),
            (7, 4),
            (2, 4),
            (3, 4),
            (4, 6),
            (17, 16),
        ] {
            let settings = Settings::example(robots, seats, 1);
            let mut seated = BTreeMap::new();
            let mut met = BTreeMap::new();
            for lineup in (0..settings.cycle()).map(|game| settings.lineup(game)) {
                for (seat, &robot) in lineup.iter().enumerate() {
                    *seated.entry((seat, robot)).or_default() += 1;
                    for &other in lineup.iter().filter(|&&other| other != robot) {
                        *met.entry((robot, other)).or_default() += 1;
                    }
                }
            }
            let robots = usize::from(robots);
            assert!(
                is_even(&seated, robots * seats),
                "{robots} robots in {seats} seats: {seated:?}"
            );
            assert!(
                is_even(&met, robots * (robots - 1)),
                "{robots} robots in {seats} seats: {met:?}"
            );
        }
    }

    #[test]
    fn a_part_of_a_long_cycle_is_nearly_even() {
        let settings = Settings::example(20, 4, 1);
        let mut games = [0; 20];
        for robot in (0..2000).flat_map(|game| settings.lineup(game)) {
            games[usize::from(robot)] += 1;
        }
        assert!(
            games.iter().all(|games| (320..=480).contains(games)),
            "{games:?}"
        );
        assert_eq!(Settings::example(64, 16, 1).lineup(99_999_999).len(), 16);
    }

    #[test]
    fn challengers_face_the_same_field_in_the_same_seats() {
        let settings = Settings {
            challengers: 2,
            ..Settings::example(7, 3, 1)
        };
        for game in (0..60).filter(|game| game % 6 < 3) {
            let first = settings.lineup(game);
            assert!(first.contains(&0) && !first.contains(&1));
            assert_eq!(
                Vec::from_iter(first.iter().map(|&robot| robot.max(1))),
                settings.lineup(game + 3)
            );
        }
    }

    /// A released log can be resumed only as long as this holds.
    #[test]
    fn the_schedule_never_changes() {
        let mut lines = include_str!("../tests/fixtures/log-v1.jsonl").lines();
        let settings: Settings = serde_json::from_str(lines.next().unwrap()).unwrap();
        for game in
            lines.map(|line| serde_json::from_str::<crate::result::GameResult>(line).unwrap())
        {
            assert_eq!(settings.lineup(game.number), game.robots);
        }
        assert_eq!(settings.map_seed(5), Seed::from(1).derive(5));
    }

    #[test]
    fn shards_share_out_every_game_once() {
        let shard = |index| {
            Settings {
                shard: Shard(index, 3),
                ..Settings::example(4, 4, 30)
            }
            .numbers()
        };
        let mut all = Vec::from_iter((0..3).flat_map(shard));
        all.sort_unstable();
        assert_eq!(all, Vec::from_iter(0..30));
    }
}
