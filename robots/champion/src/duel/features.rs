//! Each country of a duel described by numbers: what it holds, and what lies up to two steps from it.

use grab_robot_api::prelude::*;

use crate::network::squeeze;

/// How many numbers describe a country.
pub const FEATURES: usize = 40;
/// How many numbers describe the rules and the map.
pub const SETTING: usize = 6;
/// Countries farther than this from the border all count as this far.
const DEEPEST: u8 = 5;

/// Four measures of a country, for each side. Those of the side that does not own it are 0, so neighbours can be
/// added up side by side without a branch.
type BySide = [[f32; 4]; 2];

/// A country as the network sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Description {
    /// 0 if the seat on turn owns it, else 1.
    pub side: usize,
    /// Its numbers.
    pub features: [f32; FEATURES],
}

/// What a country tells its neighbours, or what it has heard from all of them.
#[derive(Clone, Copy, Default)]
struct Report {
    /// Measures that are added up.
    sums: BySide,
    /// Measures of which the largest counts. None is negative.
    peaks: BySide,
}

impl Report {
    fn of(side: usize, sums: [f32; 4], peaks: [f32; 4]) -> Report {
        let mut report = Report::default();
        report.sums[side] = sums;
        report.peaks[side] = peaks;
        report
    }

    #[inline]
    fn combined(reports: &[Report], neighbours: &[CountryId]) -> Report {
        let mut all = Report::default();
        for &neighbour in neighbours {
            let report = &reports[neighbour];
            for side in 0..2 {
                for lane in 0..4 {
                    all.sums[side][lane] += report.sums[side][lane];
                    all.peaks[side][lane] = larger(all.peaks[side][lane], report.peaks[side][lane]);
                }
            }
        }
        all
    }
}

/// Describes the positions of one game. Armies are measured in average capacities, which makes all maps look alike.
pub struct Describer {
    /// What one army counts for.
    scale: f32,
    /// What each country holds.
    holdings: Vec<Report>,
    /// How each country stands against its neighbours.
    standings: Vec<Report>,
    /// Each country's number of steps to the border.
    depths: Vec<u8>,
    queue: Vec<CountryId>,
    countries: Vec<Description>,
}

impl Describer {
    /// A describer for this map.
    pub fn new(map: &Map) -> Describer {
        let land = map.land().count();
        let capacity: f64 = map.land().map(|country| map.capacity(country)).sum();
        let blank = Description {
            side: 0,
            features: [0.0; FEATURES],
        };
        Describer {
            scale: (land as f64 / capacity) as f32,
            holdings: vec![Report::default(); map.country_count()],
            standings: vec![Report::default(); map.country_count()],
            depths: vec![0; map.country_count()],
            queue: Vec::new(),
            countries: vec![blank; land],
        }
    }

    /// What stays the same all through the game. All are near 0 with the default rules.
    pub fn setting(&self, view: &GameView) -> [f32; SETTING] {
        let rules = view.rules();
        let setting = [
            (rules.attack - 0.5) * 3.0,
            (rules.protection - 0.6) * 2.0,
            (rules.growth - 0.1) * 5.0,
            (rules.benefit - 1.0) * 2.0,
            f64::from(self.scale) * 3.0 - 0.4,
            (self.countries.len() as f64).sqrt() / 6.0 - 1.0,
        ];
        setting.map(|value| value as f32)
    }

    /// Describes each land country, by ascending id.
    pub fn describe(&mut self, view: &GameView) -> &[Description] {
        self.measure_depths(view);
        self.report_holdings(view);
        self.report_standings(view);
        for (country, description) in view.map().land().zip(&mut self.countries) {
            let around = Report::combined(&self.standings, view.neighbours(country));
            fill(&mut description.features[24..], &around, description.side);
            description.features = squeeze(description.features);
        }
        &self.countries
    }

    fn report_holdings(&mut self, view: &GameView) {
        for country in view.map().land() {
            let armies = view.armies(country) as f32 * self.scale;
            let capacity = view.capacity(country) as f32 * self.scale;
            let strikers = positive(armies - self.scale);
            let weakness = positive(1.5 - armies);
            let excess = positive(armies - capacity);
            self.holdings[country] = Report::of(
                usize::from(!view.is_mine(country)),
                [armies, strikers, capacity, 1.0].map(|measure| measure * 0.25),
                [armies, capacity, weakness, excess],
            );
        }
    }

    /// Also fills in each country's own numbers, and those of its neighbours' holdings.
    fn report_standings(&mut self, view: &GameView) {
        let attack = view.rules().attack as f32;
        let protection = view.rules().protection as f32;
        for (country, description) in view.map().land().zip(&mut self.countries) {
            let side = usize::from(!view.is_mine(country));
            let around = Report::combined(&self.holdings, view.neighbours(country));
            let [armies, capacity, ..] = self.holdings[country].peaks[side];
            let [threat, strikers, _, enemies] = around.sums[1 - side].map(|sum| sum * 4.0);
            let spare = positive(armies - threat * protection);
            let room = positive(capacity - armies);
            // The country can be taken if the blow is at least its armies.
            let overkill = strikers * attack - armies;
            let at_stake = capacity * f32::from(u8::from((overkill >= 0.0) & (enemies > 0.0)));
            let peril = positive(overkill + 1.0) * f32::from(u8::from(enemies > 0.0));
            let strongest_friend = around.peaks[side][0];
            self.standings[country] = Report::of(
                side,
                [spare, at_stake, enemies * 0.25, room].map(|measure| measure * 0.5),
                [peril, at_stake, spare, strongest_friend * 0.5],
            );
            description.side = side;
            description.features[..8].copy_from_slice(&[
                armies,
                capacity,
                spare,
                room,
                at_stake,
                (overkill * 4.0).clamp(-1.0, 1.0),
                f32::from(u8::from(enemies > 0.0)),
                f32::from(self.depths[country]) * 0.5,
            ]);
            fill(&mut description.features[8..24], &around, side);
        }
    }

    fn measure_depths(&mut self, view: &GameView) {
        self.depths.fill(DEEPEST);
        self.queue.clear();
        for player in view.players() {
            for country in view.border_of(player) {
                self.depths[country] = 0;
                self.queue.push(country);
            }
        }
        let mut next = 0;
        while let Some(&country) = self.queue.get(next) {
            let depth = self.depths[country] + 1;
            for &other in view.neighbours(country) {
                if self.depths[other] > depth {
                    self.depths[other] = depth;
                    self.queue.push(other);
                }
            }
            next += 1;
        }
    }
}

/// Writes a report as 16 features, those of the country's own side first.
#[inline]
fn fill(features: &mut [f32], report: &Report, side: usize) {
    let rival = 1 - side;
    let rows = [
        report.sums[side],
        report.peaks[side],
        report.sums[rival],
        report.peaks[rival],
    ];
    features.copy_from_slice(rows.as_flattened());
}

/// Quicker than `f32::max`, which must allow for NaN.
#[inline]
pub(super) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline]
pub(super) fn positive(value: f32) -> f32 {
    larger(value, 0.0)
}
