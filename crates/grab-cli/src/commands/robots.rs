//! `grab-cli robots`

use std::sync::Arc;

use anyhow::Result;
use grab_game::text::plain;
use grab_host::args::RobotArgs;
use grab_host::{Catalog, Home, RobotInfo};
use grab_play::GameKind;
use serde_json::{Value, json};

use crate::output;

/// List every robot, and every file that was refused, with the reason
#[derive(clap::Args)]
pub(crate) struct Args {
    /// List only this game's robots
    #[arg(long)]
    game: Option<GameKind>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    loading: RobotArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let (catalog, _) = args.loading.scan()?;
    catalog.check_complete()?;
    let games = match args.game {
        Some(game) => vec![game],
        None => GameKind::ALL.to_vec(),
    };
    if args.json {
        output::json(&as_json(&catalog, &games))
    } else {
        output::line(as_text(&catalog, &games).join("\n"))
    }
}

fn as_json(catalog: &Catalog, games: &[GameKind]) -> Value {
    let list = |robots: &[Arc<RobotInfo>]| -> Vec<Value> {
        let entry = |robot: &Arc<RobotInfo>| {
            json!({
                "name": robot.name,
                "game": robot.game,
                "description": robot.description,
                "path": robot.path.as_deref().map(|path| path.to_string_lossy()),
                "default": robot.is_default,
                "edition": robot.edition,
                "parameters": robot.parameters,
                "sandboxed": robot.is_sandboxed(),
                "author": robot.credits().map(|credits| &credits.author),
                "version": robot.credits().map(|credits| &credits.version),
            })
        };
        robots
            .iter()
            .filter(|robot| games.contains(&robot.game))
            .map(entry)
            .collect()
    };
    let refused: Vec<Value> = catalog
        .refused()
        .iter()
        .map(|file| json!({"path": file.path.to_string_lossy(), "reason": file.reason}))
        .collect();
    json!({
        "robots": list(catalog.robots()),
        "shadowed": list(catalog.shadowed()),
        "refused": refused,
    })
}

fn as_text(catalog: &Catalog, games: &[GameKind]) -> Vec<String> {
    let mut lines = Vec::new();
    for &game in games {
        lines.push(game.title().to_owned());
        for robot in catalog.of(game) {
            lines.extend(describe(robot, catalog));
        }
        lines.push(String::new());
    }
    if !catalog.refused().is_empty() {
        lines.push("Refused".to_owned());
        for file in catalog.refused() {
            lines.push(format!("  {}", output::path(&file.path)));
            lines.push(format!("      {}", file.reason));
        }
        lines.push(String::new());
    }
    if let Ok(home) = Home::find() {
        lines.push(format!("Your own robots go in {}", home.robots().display()));
    }
    lines
}

/// The lines about one robot.
fn describe(robot: &RobotInfo, catalog: &Catalog) -> Vec<String> {
    let default = if robot.is_default { " (default)" } else { "" };
    let rights = if robot.is_sandboxed() {
        "sandboxed"
    } else if catalog.is_shipped(robot) {
        "part of Grab, has your rights"
    } else {
        "has your rights"
    };
    let mut lines = vec![format!("  {}{default}", robot.name)];
    let credits = robot.credits().map(ToString::to_string).unwrap_or_default();
    if !credits.is_empty() {
        lines[0] += &format!(", {credits}");
    }
    if !robot.description.is_empty() {
        lines.push(format!("      {}", robot.description));
    }
    for parameter in &robot.parameters {
        lines.push(format!("      :{parameter} {}", parameter.help));
    }
    let mut place = robot.place();
    for other in catalog.shadowed() {
        if other.is_namesake_of(robot) {
            place += &format!("; shadows: {}", other.place());
        }
    }
    lines.push(format!(
        "      [{rights}] {}",
        plain(&place, output::PATH_LENGTH)
    ));
    lines
}
