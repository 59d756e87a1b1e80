//! Compares movement with recorded cases: `cargo run -p archipelago-core --example reference_archipelago -- FOLDER`.
//!
//! The folder's `movement.jsonl` has a case on each line: a map, the pieces at sea, a ship, the wind, and every tile
//! that the ship can reach as `[row, col, cost]`.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

use archipelago_core::{Chart, Condition, Direction, Scenario, ShipKind, Team, Tile};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    id: String,
    map: Chart,
    pieces: Vec<Piece>,
    ship: Piece,
    wind: Direction,
    reachable: Vec<(u8, u8, u16)>,
}

#[derive(Deserialize)]
struct Piece {
    kind: String,
    team: Option<String>,
    at: Tile,
    #[serde(default)]
    limping: bool,
}

/// The cases name the teams by colour, in this order of seats.
const COLOURS: [&str; 4] = ["Red", "Blue", "Orange", "Green"];

fn place(scenario: Scenario, piece: &Piece) -> Result<Scenario, Box<dyn Error>> {
    let scenario = match piece.team.as_deref() {
        None => return Ok(scenario.whirlpool(piece.at)),
        Some("Pirate") => scenario.pirate(piece.at),
        Some(colour) => {
            let seat = COLOURS
                .iter()
                .position(|&known| known == colour)
                .ok_or(format!("no team is {colour:?}"))?;
            let kind: ShipKind = serde_json::from_value(piece.kind.as_str().into())?;
            scenario.ship(Team::ALL[seat], kind, piece.at)
        }
    };
    Ok(if piece.limping {
        scenario.condition(Condition::Limping)
    } else {
        scenario
    })
}

fn check(line: &str) -> Result<(), Box<dyn Error>> {
    let case: Case = serde_json::from_str(line)?;
    let sea = case
        .map
        .islands()
        .iter()
        .fold(Scenario::new().wind(case.wind), Scenario::island);
    let view = case
        .pieces
        .iter()
        .try_fold(place(sea, &case.ship)?, place)?
        .build()?;
    let paths = view.reach(view.ships().first().ok_or("the ship belongs to no team")?);
    let found = paths
        .reachable()
        .iter()
        .filter_map(|tile| Some((tile.row(), tile.col(), paths.cost(tile)?)));
    let found: Vec<_> = found.collect();
    if found == case.reachable {
        Ok(())
    } else {
        Err(format!(
            "{}: expected {:?}, found {found:?}",
            case.id, case.reachable
        )
        .into())
    }
}

fn main() -> ExitCode {
    let Some(folder) = env::args_os().nth(1).map(PathBuf::from) else {
        eprintln!("name the folder that holds movement.jsonl");
        return ExitCode::FAILURE;
    };
    let file = folder.join("movement.jsonl");
    let text = match fs::read_to_string(&file) {
        Ok(text) => text,
        Err(_) if !file.exists() => String::new(),
        Err(error) => {
            eprintln!("cannot read {}: {error}", file.display());
            return ExitCode::FAILURE;
        }
    };
    let mut checked = 0;
    let mut mismatches = 0;
    for (number, line) in (1..)
        .zip(text.trim_start_matches('\u{feff}').lines())
        .filter(|(_, it)| !it.trim().is_empty())
    {
        checked += 1;
        if let Err(error) = check(line) {
            mismatches += 1;
            eprintln!("{}:{number}: {error}", file.display());
        }
    }
    println!("checked {checked} movement cases, {mismatches} mismatched");
    if mismatches == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
