//! Plays games of four Captains under each set of rules, and prints the table in `docs/rules/archipelago.md`.
//!
//! Its arguments are the number of games and the first seed.

use std::error::Error;

use grab_builtin::captain::Captain;
use grab_robot_api::archipelago::prelude::*;

/// The first round of the second half.
const SECOND_HALF: u32 = 33;
/// The first of the last 31 rounds.
const LAST_ROUNDS: u32 = 34;

/// What happened in one game.
#[derive(Default)]
struct Tally {
    late_routes: i32,
    late_broken_routes: i32,
    /// By seat.
    last_gains: [i32; 4],
    deliveries: i32,
    barters: i32,
    taxed: i32,
}

impl Tally {
    fn add(&mut self, round: u32, event: &Event) {
        match *event {
            Event::Scored {
                team,
                cause,
                points,
            } => {
                let points = i32::from(points);
                if round >= LAST_ROUNDS {
                    self.last_gains[team as usize] += points;
                }
                match cause {
                    Cause::Routes if round >= SECOND_HALF => self.late_routes += points,
                    Cause::BrokenRoutes if round >= SECOND_HALF => {
                        self.late_broken_routes += points
                    }
                    _ => {}
                }
            }
            Event::Delivered { .. } => self.deliveries += 1,
            Event::Bartered { .. } => self.barters += 1,
            Event::Taxed { cargo, .. } => self.taxed += i32::from(cargo.quantity),
            _ => {}
        }
    }
}

/// A finished game.
struct Sample {
    end: ArchipelagoView,
    tally: Tally,
}

impl Sample {
    fn play(options: &ArchipelagoOptions, seed: u64) -> Result<Sample, Box<dyn Error>> {
        let mut game = Archipelago::new(options, seed)?;
        let mut captains = Team::ALL.map(|_| Captain::default());
        let mut tally = Tally::default();
        let mut round = 1;
        while let Some(seat) = game.view().turn() {
            let told = game.view().event_count();
            let action = captains[seat.index()].plan_move(game.view());
            game.play(&action)?;
            for event in game.view().events_since(told) {
                if let Event::Round { round: begun } = event {
                    round = begun;
                }
                tally.add(round, &event);
            }
        }
        let end = game.view().clone();
        Ok(Sample { end, tally })
    }

    /// What the two teams with the most points at the end gained in the last 31 rounds.
    fn leaders_gains(&self) -> [i32; 2] {
        let mut teams = Team::ALL;
        teams.sort_by_key(|&team| (self.end.is_out(team), -self.end.points(team)));
        [teams[0], teams[1]].map(|team| self.tally.last_gains[team as usize])
    }

    /// Whether the game ran its full length, and neither leader gained more than 4 points in the last 31 rounds.
    fn has_stalled(&self) -> bool {
        self.end.round() == LAST_ROUND && self.leaders_gains().iter().all(|&gain| gain <= 4)
    }

    fn full_stores(&self) -> usize {
        let resources = self
            .end
            .teams()
            .flat_map(|team| self.end.resources_of(team));
        resources.filter(|it| it.stock == STORE_LIMIT).count()
    }

    fn points_for(&self, cause: Cause) -> i32 {
        Team::ALL
            .iter()
            .map(|&team| self.end.points_for(team, cause))
            .sum()
    }
}

fn per_cent(is_so: bool) -> f64 {
    if is_so { 100.0 } else { 0.0 }
}

type Figure = fn(&Sample) -> f64;

const FIGURES: [(&str, Figure); 14] = [
    ("Route points in rounds 33 to 64", |it| {
        it.tally.late_routes.into()
    }),
    ("The same, less the routes that broke then", |it| {
        (it.tally.late_routes + it.tally.late_broken_routes).into()
    }),
    ("Route points in the whole game", |it| {
        it.points_for(Cause::Routes).into()
    }),
    ("The winner's gain in rounds 34 to 64", |it| {
        it.leaders_gains()[0].into()
    }),
    ("The runner-up's gain", |it| it.leaders_gains()[1].into()),
    (
        "Games of 64 rounds in which neither gains over 4, in %",
        |it| per_cent(it.has_stalled()),
    ),
    ("Contracts open at the end", |it| {
        it.end.open_contracts().count() as f64
    }),
    ("Full stores of the teams left at the end", |it| {
        it.full_stores() as f64
    }),
    ("Deliveries", |it| it.tally.deliveries.into()),
    ("Barters", |it| it.tally.barters.into()),
    ("Games with a barter, in %", |it| {
        per_cent(it.tally.barters > 0)
    }),
    ("Points for gifts", |it| it.points_for(Cause::Gifts).into()),
    ("Goods taken in tax", |it| it.tally.taxed.into()),
    ("Rounds", |it| it.end.round().into()),
];

/// The original rules, Merchants, and what lies between them.
fn rule_sets() -> [(&'static str, ArchipelagoOptions); 5] {
    let original = ArchipelagoOptions::default();
    let merchants = ArchipelagoOptions::merchants();
    let mut classic_chart = merchants;
    classic_chart.chart = ChartKind::Classic;
    let mut no_market = merchants;
    no_market.market = false;
    let mut only_chart = original;
    only_chart.chart = ChartKind::Random;
    [
        ("Original", original),
        ("Merchants", merchants),
        ("Merchants, classic chart", classic_chart),
        ("Merchants, no market", no_market),
        ("Original, random chart", only_chart),
    ]
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [games, first_seed] = arguments.as_slice() else {
        return Err("give the number of games and the first seed".into());
    };
    let games: u32 = games.parse()?;
    let first_seed: u32 = first_seed.parse()?;
    let mut header = "| Mean of a game |".to_owned();
    let mut rows = FIGURES.map(|(name, _)| format!("| {name} |"));
    for (name, options) in rule_sets() {
        let mut sums = [0.0; FIGURES.len()];
        for game in 0..games {
            let sample = Sample::play(&options, u64::from(first_seed) + u64::from(game))?;
            for (sum, (_, figure)) in sums.iter_mut().zip(FIGURES) {
                *sum += figure(&sample);
            }
        }
        header += &format!(" {name} |");
        for (row, sum) in rows.iter_mut().zip(sums) {
            *row += &format!(" {:.1} |", sum / f64::from(games));
        }
    }
    println!("{header}\n|---|{}", "---|".repeat(rule_sets().len()));
    println!("{}", rows.join("\n"));
    Ok(())
}
