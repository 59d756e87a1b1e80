//! Replays games that the original MasterGrab played, and compares every owner and army, and every choice of the two
//! standard robots, loaded as libraries.
//!
//! `cargo xtask reference` runs it with two folders: one of `*.jsonl` files with a game a line, and one of robots.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use grab_core::{CountryId, Game, GameView, Grab, Move, PlayerId, Rules, Scenario, Seed};
use grab_host::{Catalog, Folders, ProcessRobot, Runner, Staged};
use grab_match::{Brain, Start};
use grab_play::GameKind;
use serde::Deserialize;

/// The data holds armies to seven decimals.
const TOLERANCE: f64 = 1e-6;

type Checked<T = ()> = Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
struct Reference {
    rules: RecordedRules,
    seats: Vec<String>,
    countries: Vec<Country>,
    start: Holdings,
    end: Holdings,
    moves: Vec<RecordedMove>,
    /// For each move, the armies of its target and sources afterwards.
    touched: Vec<Vec<f64>>,
}

#[derive(Deserialize)]
struct RecordedRules {
    armies_in_biggest: u32,
    growth: f64,
    protection: f64,
    attack: f64,
    benefit: f64,
}

#[derive(Deserialize)]
struct Country {
    size: u32,
    capacity: f64,
    neighbours: Vec<CountryId>,
}

#[derive(Deserialize)]
struct Holdings {
    owners: Vec<Option<PlayerId>>,
    armies: Vec<f64>,
}

#[derive(Deserialize)]
struct RecordedMove {
    kind: String,
    target: Option<CountryId>,
    #[serde(default)]
    sources: Vec<CountryId>,
}

impl RecordedMove {
    fn to_move(&self) -> Checked<Move> {
        let sources = self.sources.iter().copied();
        match (self.kind.as_str(), self.target) {
            ("pass", _) => Ok(Move::Pass),
            ("gather", Some(target)) => Ok(Move::gather(target, sources)),
            ("attack", Some(target)) => Ok(Move::attack(target, sources)),
            (kind, _) => {
                Err(format!("`{kind}` is no pass, nor a gather or an attack with a target").into())
            }
        }
    }
}

impl Reference {
    fn opening(&self) -> Checked<Grab> {
        let mut rules = Rules::default();
        rules.armies_in_biggest = self.rules.armies_in_biggest;
        rules.growth = self.rules.growth;
        rules.protection = self.rules.protection;
        rules.attack = self.rules.attack;
        rules.benefit = self.rules.benefit;
        let mut scenario = Scenario::new(self.seats.len()).rules(rules);
        let holdings = self.start.owners.iter().zip(&self.start.armies);
        for ((id, country), (owner, &armies)) in (0..).zip(&self.countries).zip(holdings) {
            scenario = match owner {
                Some(owner) => scenario.country(country.size, owner.0, armies),
                None => scenario.mountain(country.size),
            };
            scenario = scenario.borders(country.neighbours.iter().map(|other| (id, other.0)));
        }
        let game = scenario.game()?;
        let map = game.view().map();
        let differs = |&id: &CountryId| {
            map.capacity(id) != self.countries[id].capacity
                || map.neighbours(id) != self.countries[id].neighbours
        };
        if let Some(id) = map.land().find(differs) {
            return Err(format!(
                "country {id} has another capacity or other neighbours than recorded"
            )
            .into());
        }
        Ok(game)
    }

    /// Returns how many of the robots' choices were compared.
    fn replay(&self, robots: &Robots) -> Checked<usize> {
        let mut game = self.opening()?;
        let seats = PlayerId::all(self.seats.len()).zip(&self.seats);
        let mut brains = seats
            .map(|(seat, name)| robots.start(name, seat, game.view()))
            .collect::<Checked<Vec<_>>>()?;
        let mut choices = 0;
        for (number, recorded) in self.moves.iter().enumerate() {
            let recorded = recorded.to_move()?;
            let seat = game.view().me().index();
            for brain in &mut brains[seat] {
                let name = &self.seats[seat];
                let chosen = brain.plan(game.view())?;
                if chosen != recorded {
                    return Err(format!(
                        "move {number}: the {name} robot chose `{chosen}`, not `{recorded}`"
                    )
                    .into());
                }
            }
            if !brains[seat].is_empty() {
                choices += 1;
            }
            game.play(&recorded)
                .map_err(|illegal| format!("move {number}: {illegal}"))?;
            let touched = Vec::from_iter(
                recorded
                    .target()
                    .into_iter()
                    .chain(recorded.sources().iter().copied()),
            );
            let armies = self.touched.get(number).map_or(&[][..], Vec::as_slice);
            compare_armies(game.view(), &touched, armies)
                .map_err(|problem| format!("move {number}: {problem}"))?;
        }
        let view = game.view();
        let all = Vec::from_iter(game.view().map().countries());
        if let Some(id) = all
            .iter()
            .find(|&&id| self.end.owners.get(id.index()) != Some(&view.owner(id)))
        {
            return Err(format!("at the end: country {id} has another owner than recorded").into());
        }
        compare_armies(view, &all, &self.end.armies)
            .map_err(|problem| format!("at the end: {problem}"))?;
        Ok(choices)
    }
}

struct Robots {
    catalog: Catalog,
    runner: Runner,
    scratch: tempfile::TempDir,
}

impl Robots {
    /// A seat's library, run both as the client runs it and as the arena does. A seat that moved at random has none.
    fn start(
        &self,
        name: &str,
        seat: PlayerId,
        view: &GameView,
    ) -> Checked<Vec<Box<dyn Brain<Grab>>>> {
        if name == "random" {
            return Ok(Vec::new());
        }
        let entrant = self.catalog.entrant(GameKind::Grab, name)?;
        if entrant.robot().path.is_none() {
            return Err("the robot is built in, not a library".into());
        }
        let loaded = Staged::new(&entrant, 0, self.scratch.path(), &self.runner)?
            .ok_or("the robot is no library")?
            .load()?;
        let mut brains: Vec<Box<dyn Brain<Grab>>> = vec![
            Box::new(ProcessRobot::new(entrant, &self.runner)),
            Box::new(loaded),
        ];
        for brain in &mut brains {
            brain.start(&Start::new(seat, Seed::default(), None), view)?;
        }
        Ok(brains)
    }
}

fn compare_armies(view: &GameView, countries: &[CountryId], recorded: &[f64]) -> Checked {
    if countries.len() != recorded.len() {
        return Err(format!(
            "{} armies are recorded for {} countries",
            recorded.len(),
            countries.len()
        )
        .into());
    }
    let agrees = |id, recorded: f64| (view.armies(id) - recorded).abs() <= TOLERANCE;
    match countries
        .iter()
        .zip(recorded)
        .find(|&(&id, &recorded)| !agrees(id, recorded))
    {
        Some((&id, recorded)) => Err(format!(
            "country {id} has {} armies, not {recorded}",
            view.armies(id)
        )
        .into()),
        None => Ok(()),
    }
}

/// Returns whether every game matched.
fn check_folder(folder: &Path, robots: &Path) -> Checked<bool> {
    let runner = Runner::new()?;
    let catalog = Catalog::scan(&Folders::only(&[robots.to_owned()])?, &runner);
    let robots = Robots {
        catalog,
        runner,
        scratch: tempfile::tempdir()?,
    };
    let entries = fs::read_dir(folder)
        .map_err(|error| format!("cannot read {}: {error}", folder.display()))?;
    let mut files = entries
        .map(|entry| Ok(entry?.path()))
        .collect::<Checked<Vec<_>>>()?;
    files.retain(|file| {
        file.extension()
            .is_some_and(|extension| extension == "jsonl")
    });
    files.sort();
    let mut games = 0;
    let mut choices = 0;
    let mut mismatches = 0;
    for file in files {
        let text = fs::read_to_string(&file)
            .map_err(|error| format!("cannot read {}: {error}", file.display()))?;
        for (number, line) in (1..)
            .zip(text.lines())
            .filter(|(_, line)| !line.trim().is_empty())
        {
            games += 1;
            match serde_json::from_str(line)
                .map_err(Box::from)
                .and_then(|game: Reference| game.replay(&robots))
            {
                Ok(compared) => choices += compared,
                Err(problem) => {
                    eprintln!("{}, line {number}: {problem}", file.display());
                    mismatches += 1;
                }
            }
        }
    }
    println!(
        "checked {games} games of Grab with {choices} choices of robot libraries: {mismatches} games differ"
    );
    Ok(mismatches == 0)
}

fn main() -> ExitCode {
    grab_host::run_if_child();
    let checked = match &Vec::from_iter(env::args_os().skip(1).map(PathBuf::from))[..] {
        [games, robots] => check_folder(games, robots),
        _ => Err("name the folder of reference games and the folder of robots".into()),
    };
    match checked {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(problem) => {
            eprintln!("{problem}");
            ExitCode::FAILURE
        }
    }
}
