//! Wins by seat and by the kind of map, and the lengths of games.

use std::collections::BTreeMap;

use grab_game::text::plain;

use super::data::{Bin, Breakdown, Group};
use crate::result::GameResult;
use crate::settings::{OptionValues, Settings};

const SEAT: &str = "seat";
const MAP_SIZE: &str = "map size";
/// Where each class of map sizes begins, in countries or points.
const SIZES: [u64; 9] = [0, 50, 100, 200, 400, 800, 1600, 3200, 6400];
/// No game has nearly so many values of options; a damaged log might.
const MAX_GROUPS: usize = 200;
/// The most bars that game lengths are shown in.
const MAX_BINS: u64 = 24;

/// Names a group and sorts it: map sizes come before choices, and then it goes by the property and by its value.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    is_choice: bool,
    by: String,
    order: u64,
    label: String,
}

pub(super) struct Breakdowns {
    robots: usize,
    seats: Vec<Group>,
    /// The settings' own options, and the games that had them.
    usual_options: OptionValues,
    usual: Group,
    drawn: BTreeMap<Key, Group>,
}

impl Breakdowns {
    pub(super) fn new(settings: &Settings) -> Self {
        let robots = settings.robots.len();
        let seats = (0..settings.seats)
            .map(|seat| Group::new(seat.to_string(), robots))
            .collect();
        Self {
            robots,
            seats,
            usual_options: settings.options.clone(),
            usual: Group::new(String::new(), robots),
            drawn: BTreeMap::new(),
        }
    }

    pub(super) fn add(&mut self, game: &GameResult) {
        let winner = game.winner();
        for (seat, group) in self.seats.iter_mut().enumerate() {
            let robot = usize::from(game.robots[seat]);
            group.games[robot] += 1;
            if winner == Some(seat) {
                group.wins[robot] += 1;
            }
        }
        if game.options.is_empty() {
            self.usual.add(game);
            return;
        }
        for key in keys(&game.options, true) {
            if self.drawn.len() < MAX_GROUPS || self.drawn.contains_key(&key) {
                self.drawn
                    .entry(key)
                    .or_insert_with_key(|key| Group::new(key.label.clone(), self.robots))
                    .add(game);
            }
        }
    }

    pub(super) fn finish(mut self) -> Vec<Breakdown> {
        if self.drawn.is_empty() {
            for key in keys(&self.usual_options, false).take(MAX_GROUPS) {
                let group = Group {
                    label: key.label.clone(),
                    ..self.usual.clone()
                };
                self.drawn.insert(key, group);
            }
        }
        let mut breakdowns = vec![Breakdown {
            by: SEAT.to_owned(),
            groups: self.seats,
        }];
        for (Key { by, .. }, group) in self.drawn {
            match breakdowns.last_mut().filter(|last| last.by == by) {
                Some(last) => last.groups.push(group),
                None => breakdowns.push(Breakdown {
                    by,
                    groups: vec![group],
                }),
            }
        }
        breakdowns
    }
}

impl Group {
    fn new(label: String, robots: usize) -> Self {
        Self {
            label,
            games: vec![0; robots],
            wins: vec![0; robots],
        }
    }

    fn add(&mut self, game: &GameResult) {
        for (robot, games) in self.games.iter_mut().enumerate() {
            if game.seats_of(robot).next().is_some() {
                *games += 1;
            }
        }
        if let Some(seat) = game.winner() {
            self.wins[usize::from(game.robots[seat])] += 1;
        }
    }
}

/// The groups that a game with these options is in: its size, exact or by class, and each option that is no number.
fn keys(options: &OptionValues, by_class: bool) -> impl Iterator<Item = Key> {
    let number = |name: &str| Some(u64::from(options.get(name)?.parse::<u32>().ok()?));
    let points = || Some((number("width")? * number("height")?, "points"));
    let size = number("countries")
        .map(|countries| (countries, "countries"))
        .or_else(points)
        .map(|(size, unit)| {
            let class = SIZES.partition_point(|&least| least <= size);
            let label = match (SIZES[class - 1], SIZES.get(class)) {
                _ if !by_class => format!("{size} {unit}"),
                (0, Some(next)) => format!("under {next} {unit}"),
                (least, Some(next)) => format!("{least} to {} {unit}", next - 1),
                (least, None) => format!("{least} {unit} or more"),
            };
            Key {
                is_choice: false,
                by: MAP_SIZE.to_owned(),
                order: class as u64,
                label,
            }
        });
    let choices = options
        .iter()
        .filter(|(_, value)| value.parse::<f64>().is_err());
    let choice = |(name, value): (&String, &String)| Key {
        is_choice: true,
        by: plain(name, 40),
        order: 0,
        label: plain(value, 40),
    };
    size.into_iter().chain(choices.map(choice))
}

/// The games of each length in rounds, to three significant digits.
#[derive(Default)]
pub(super) struct Lengths(BTreeMap<u64, u64>);

impl Lengths {
    pub(super) fn add(&mut self, rounds: u32) {
        let step = 10u32.pow(rounds.max(100).ilog10() - 2);
        *self.0.entry((rounds / step * step).into()).or_default() += 1;
    }

    /// Bins of one round width, such as 20 or 500, from the shortest game to the longest.
    pub(super) fn bins(&self) -> Vec<Bin> {
        let Some((&shortest, &longest)) = self.0.keys().next().zip(self.0.keys().next_back())
        else {
            return Vec::new();
        };
        let mut widths = (longest.max(100).ilog10() - 2..)
            .flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let width = widths
            .find(|width| longest / width - shortest / width < MAX_BINS)
            .unwrap_or(1);
        let bin = |index: u64| {
            let rounds = [index * width, (index + 1) * width - 1];
            Bin {
                rounds,
                games: self
                    .0
                    .range(rounds[0]..=rounds[1])
                    .map(|(_, games)| games)
                    .sum(),
            }
        };
        (shortest / width..=longest / width).map(bin).collect()
    }
}
