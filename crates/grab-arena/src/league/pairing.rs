//! Chooses the line-ups of a batch, so that its games tell the most.
//!
//! Each map is for the entry that needs games most: the one with the fewest, where they count for less if its place in
//! the table is in doubt. Its opponents are drawn from those near its rating, since a game whose end is certain tells
//! nothing.

use grab_game::Rng;

use crate::stats::{Estimate, logistic};

/// The most entries in a batch, since each worker loads them all. It is twice the most seats.
const MOST_ENTRIES: usize = 32;
/// A batch is planned for at least this many maps, and this many games of an entry, so that starting it costs little.
const FEWEST_MAPS: usize = 16;
const FEWEST_GAMES: u64 = 32;
const MOST_GAMES: u64 = 4000;
/// An entry whose place is wholly in doubt is due this many times the games of one whose place is certain.
const DOUBT_FACTOR: f64 = 4.0;

/// An entry that can play.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contender {
    pub(super) row: usize,
    pub(super) games: u64,
    pub(super) estimate: Estimate,
}

#[derive(Debug)]
pub(super) struct Batch {
    /// The entries that play.
    pub(super) rows: Vec<usize>,
    /// Who sits at each map, as indices into `rows`.
    pub(super) lineups: Vec<Vec<u8>>,
    pub(super) games: u64,
}

/// A contender while a batch is planned.
struct Candidate {
    contender: Contender,
    /// From 1 to [`DOUBT_FACTOR`].
    due: f64,
    planned: u64,
    /// Its index in the batch, once it is in it.
    index: Option<u8>,
}

impl Candidate {
    fn need(&self) -> f64 {
        self.due / (self.contender.games + self.planned + 1) as f64
    }

    /// Whether the batch would tell so much about it that the next games are better chosen afterwards.
    fn has_enough(&self) -> bool {
        self.planned >= FEWEST_GAMES.max(self.contender.games / 2)
    }
}

/// Plans at most `games` games for two or more contenders.
pub(super) fn plan(contenders: &[Contender], seats: usize, games: u64, rng: &mut Rng) -> Batch {
    let candidate = |&contender: &Contender| Candidate {
        contender,
        due: 1.0 + (DOUBT_FACTOR - 1.0) * doubt(&contender, contenders),
        planned: 0,
        index: None,
    };
    let mut candidates = Vec::from_iter(contenders.iter().map(candidate));
    rng.shuffle(&mut candidates);
    let wanted = games.min(MOST_GAMES - MOST_GAMES % seats as u64);
    let mut batch = Batch {
        rows: Vec::new(),
        lineups: Vec::new(),
        games: 0,
    };
    while batch.games < wanted {
        if batch.rows.len() + seats > MOST_ENTRIES {
            candidates.retain(|candidate| candidate.index.is_some());
        }
        let mut lineup = Vec::new();
        for chosen in choose(&candidates, seats, rng) {
            let candidate = &mut candidates[chosen];
            candidate.planned += seats as u64;
            lineup.push(*candidate.index.get_or_insert_with(|| {
                batch.rows.push(candidate.contender.row);
                batch.rows.len() as u8 - 1
            }));
        }
        // With fewer entries than seats, they repeat.
        rng.shuffle(&mut lineup);
        let lineup = lineup.into_iter().cycle().take(seats).collect();
        batch.lineups.push(lineup);
        batch.games = wanted.min(batch.games + seats as u64);
        if batch.lineups.len() >= FEWEST_MAPS && candidates.iter().any(Candidate::has_enough) {
            break;
        }
    }
    batch
}

/// The neediest candidate and its opponents, as indices.
fn choose(candidates: &[Candidate], seats: usize, rng: &mut Rng) -> Vec<usize> {
    let by_need = |&a: &usize, &b: &usize| candidates[a].need().total_cmp(&candidates[b].need());
    let neediest = (0..candidates.len()).max_by(by_need);
    let neediest = neediest.expect("there are contenders");
    let own = candidates[neediest].contender.estimate;
    // A race of exponential waiting times draws by weight, without putting back.
    let mut others = Vec::new();
    for (index, candidate) in candidates.iter().enumerate() {
        if index != neediest {
            let weight = closeness(own, candidate.contender.estimate);
            others.push((-(1.0 - rng.unit()).ln() / weight, index));
        }
    }
    others.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut chosen = vec![neediest];
    chosen.extend(others.iter().take(seats - 1).map(|&(_, index)| index));
    chosen
}

/// How open a game between two is: 1 for equals, and a quarter at a lead of 300 points that is certain.
fn closeness(own: Estimate, other: Estimate) -> f64 {
    // MacKay's approximation of the chance when the lead itself is uncertain.
    let spread = (1.0 + (own.variance + other.variance) * std::f64::consts::FRAC_PI_8).sqrt();
    let chance = logistic((own.strength - other.strength) / spread);
    (4.0 * chance * (1.0 - chance)).powi(2)
}

/// From 0 if an entry is far from all others, to 1 if it may well change places with one.
fn doubt(own: &Contender, all: &[Contender]) -> f64 {
    let overlap = |other: &Contender| {
        let lead = own.estimate.strength - other.estimate.strength;
        let variance = own.estimate.variance + other.estimate.variance;
        (-lead * lead / (2.0 * variance.max(f64::EPSILON))).exp()
    };
    let others = all.iter().filter(|other| other.row != own.row);
    others.map(overlap).fold(0.0, f64::max)
}
