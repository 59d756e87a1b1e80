//! Checks the rules and the SGF reader against outside data: `games.jsonl`, `sgf/expected.jsonl` and `sgf/chains.jsonl`
//! in a folder.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use dots_core::sgf::SgfGame;
use dots_core::{Dots, DotsOptions, Finish, Move, Opening, Point, Rules, Side};
use grab_game::{Game, Outcome, PlayerId, View};
use serde::Deserialize;
use serde::de::DeserializeOwned;

type Checked<T = ()> = Result<T, Box<dyn Error>>;

/// A Classic game from an empty board to a full one, with both sides' captures after each move.
#[derive(Deserialize)]
struct ScoredGame {
    width: u8,
    height: u8,
    moves: Vec<(Side, u8, u8)>,
    captured: Vec<[u32; 2]>,
}

/// What an SGF file holds. Dots are counted from 0, those of the starting position first.
#[derive(Debug, PartialEq, Deserialize)]
struct FileSummary {
    file: String,
    width: u8,
    height: u8,
    result: Option<String>,
    dots: usize,
    refused_at: Option<usize>,
    captured: [u32; 2],
}

/// How a file under Polish rules ends when it is replayed by its own chains.
#[derive(Debug, PartialEq, Deserialize)]
struct ChainSummary {
    file: String,
    moves: usize,
    captured: [u32; 2],
    result: Option<String>,
    winner: Option<PlayerId>,
}

fn check_game(expected: ScoredGame) -> Checked {
    let mut options = DotsOptions::new(Rules::Classic).with_size(expected.width, expected.height);
    options.start = Opening::Empty;
    let mut game = Dots::new(&options)?;
    if expected.moves.len() != expected.captured.len() {
        return Err("there is not one score for each move".into());
    }
    let moves = expected.moves.into_iter().zip(expected.captured);
    for (index, ((side, x, y), captured)) in moves.enumerate() {
        let mover = game.view().side();
        game.play(&Move::Place(Point::new(x, y)))
            .map_err(|illegal| format!("move {}: {illegal}", index + 1))?;
        let found = (mover, game.view().scores());
        let expected = (side, captured);
        if found != expected {
            return Err(
                format!("move {}: found {found:?}, expected {expected:?}", index + 1).into(),
            );
        }
    }
    if game.view().finish() == Some(Finish::Full) {
        Ok(())
    } else {
        Err("free points are left".into())
    }
}

/// Reads a file, and checks that it is the same game after being written.
fn read_file(folder: &Path, name: &str) -> Checked<SgfGame> {
    let path = folder.join(name);
    let bytes = std::fs::read(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    let game = SgfGame::read(&bytes)?;
    let again = SgfGame::read(game.write()?.as_bytes())?;
    if game.refused.is_none() && (again.setup != game.setup || again.replay()? != game.replay()?) {
        return Err("it is another game after being written".into());
    }
    Ok(game)
}

fn compare<T: PartialEq + std::fmt::Debug>(found: &T, expected: &T) -> Checked {
    if found == expected {
        Ok(())
    } else {
        Err(format!("found {found:?}, expected {expected:?}").into())
    }
}

/// Checks a file against a Classic replay, or against just its size and length if it is among the `chained` ones.
fn check_file(folder: &Path, mut expected: FileSummary, chained: &BTreeSet<String>) -> Checked {
    let game = read_file(folder, &expected.file)?;
    let setup = game.setup.first.len() + game.setup.second.len();
    let end = game.replay()?;
    let captured = Side::BOTH.map(|side| end.board().captures(side));
    if chained.contains(&expected.file) {
        expected.refused_at = None;
        expected.captured = captured;
    } else if game.polish {
        return Err("it has Polish rules, but no line in chains.jsonl".into());
    }
    let moves = match &game.refused {
        Some(refused) => refused.of,
        None => game.moves.len(),
    };
    let found = FileSummary {
        file: expected.file.clone(),
        width: game.options.width,
        height: game.options.height,
        dots: setup + moves,
        refused_at: game.refused.map(|refused| setup + refused.number - 1),
        result: game.result,
        captured,
    };
    compare(&found, &expected)
}

fn check_chains(folder: &Path, expected: ChainSummary) -> Checked {
    let game = read_file(folder, &expected.file)?;
    if let Some(refused) = &game.refused {
        return Err(refused.to_string().into());
    }
    let end = game.replay()?;
    let found = ChainSummary {
        file: expected.file.clone(),
        moves: game.moves.len(),
        captured: Side::BOTH.map(|side| end.board().captures(side)),
        result: game.result,
        winner: end.outcome().and_then(Outcome::winner),
    };
    compare(&found, &expected)
}

/// Checks each line of a file that may be missing, but not empty. Returns how many there were, and adds the failures to `mismatches`.
fn check_lines<T: DeserializeOwned>(
    path: &Path,
    mismatches: &mut usize,
    mut check: impl FnMut(T) -> Checked,
) -> Checked<usize> {
    if !path.exists() {
        return Ok(0);
    }
    let text =
        std::fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let lines: Vec<_> = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty())
        .collect();
    if lines.is_empty() {
        return Err(format!("{} has nothing to check", path.display()).into());
    }
    for (number, line) in &lines {
        if let Err(error) = serde_json::from_str(line)
            .map_err(Into::into)
            .and_then(&mut check)
        {
            eprintln!("{}:{number}: {error}", path.display());
            *mismatches += 1;
        }
    }
    Ok(lines.len())
}

fn main() -> Checked<ExitCode> {
    let folder = PathBuf::from(
        std::env::args_os()
            .nth(1)
            .ok_or("give the folder of the Dots reference data")?,
    );
    let sgf = folder.join("sgf");
    let mut mismatches = 0;
    let games = check_lines(&folder.join("games.jsonl"), &mut mismatches, check_game)?;
    let mut chained = BTreeSet::new();
    let polish = check_lines(
        &sgf.join("chains.jsonl"),
        &mut mismatches,
        |line: ChainSummary| {
            chained.insert(line.file.clone());
            check_chains(&sgf, line)
        },
    )?;
    let files = check_lines(&sgf.join("expected.jsonl"), &mut mismatches, |line| {
        check_file(&sgf, line, &chained)
    })?;
    if sgf.is_dir() && files + polish == 0 {
        return Err(format!("{} has no expected.jsonl or chains.jsonl", sgf.display()).into());
    }
    println!(
        "checked {} Dots records ({games} scored move by move, {files} SGF files, {polish} replays by chains): \
         {mismatches} mismatches",
        games + files + polish
    );
    Ok(if mismatches == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
