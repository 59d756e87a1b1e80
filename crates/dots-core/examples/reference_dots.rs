//! Checks the rules and the SGF reader against outside data: `games.jsonl` and `sgf/expected.jsonl` in a folder.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use dots_core::sgf::SgfGame;
use dots_core::{Dots, DotsOptions, Finish, Move, Opening, Point, Rules, Side};
use grab_game::Game;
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

fn check_game(expected: ScoredGame) -> Checked {
    let mut options = DotsOptions::new(Rules::Classic).with_size(expected.width, expected.height);
    options.start = Opening::Empty;
    let mut game = Dots::new(&options)?;
    if expected.moves.len() != expected.captured.len() {
        return Err("there is not one score for each move".into());
    }
    for (index, ((side, x, y), captured)) in expected
        .moves
        .into_iter()
        .zip(expected.captured)
        .enumerate()
    {
        let mover = game.view().side();
        game.play(&Move::Place(Point::new(x, y)))
            .map_err(|illegal| format!("move {}: {illegal}", index + 1))?;
        let (found, expected) = ((mover, game.view().scores()), (side, captured));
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

fn check_file(folder: &Path, expected: FileSummary) -> Checked {
    let path = folder.join(&expected.file);
    let game = SgfGame::read(
        &std::fs::read(&path).map_err(|error| format!("{}: {error}", path.display()))?,
    )?;
    let setup = game.setup.first.len() + game.setup.second.len();
    let end = game.replay()?;
    let found = FileSummary {
        file: expected.file.clone(),
        width: game.options.width,
        height: game.options.height,
        dots: setup
            + game
                .refused
                .as_ref()
                .map_or(game.moves.len(), |refused| refused.of),
        refused_at: game.refused.map(|refused| setup + refused.number - 1),
        result: game.result,
        captured: Side::BOTH.map(|side| end.board().captures(side)),
    };
    if found == expected {
        Ok(())
    } else {
        Err(format!("found {found:?}, expected {expected:?}").into())
    }
}

/// Checks each line of a file that may be missing. Returns how many there were, and adds the failures to `mismatches`.
fn check_lines<T: DeserializeOwned>(
    path: &Path,
    mismatches: &mut usize,
    check: impl Fn(T) -> Checked,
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
    for (number, line) in &lines {
        if let Err(error) = serde_json::from_str(line)
            .map_err(Into::into)
            .and_then(&check)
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
    let (sgf, mut mismatches) = (folder.join("sgf"), 0);
    let games = check_lines(&folder.join("games.jsonl"), &mut mismatches, check_game)?;
    let files = check_lines(&sgf.join("expected.jsonl"), &mut mismatches, |line| {
        check_file(&sgf, line)
    })?;
    println!(
        "checked {} Dots games ({games} scored move by move, {files} SGF files): {mismatches} mismatches",
        games + files
    );
    Ok(if mismatches == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
