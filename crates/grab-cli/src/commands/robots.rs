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
    let games: Vec<_> = GameKind::ALL
        .into_iter()
        .filter(|&game| args.game.is_none_or(|only| only == game))
        .collect();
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
                "parameters": robot.parameters,
            })
        };
        robots
            .iter()
            .filter(|robot| games.contains(&robot.game))
            .map(entry)
            .collect()
    };
    let refused = catalog
        .refused()
        .iter()
        .map(|file| json!({"path": file.path.to_string_lossy(), "reason": file.reason}));
    json!({"robots": list(catalog.robots()), "shadowed": list(catalog.shadowed()), "refused": Vec::from_iter(refused)})
}

fn as_text(catalog: &Catalog, games: &[GameKind]) -> Vec<String> {
    const PATH_LENGTH: usize = 400;
    let mut lines = Vec::new();
    for &game in games {
        lines.push(game.title().to_owned());
        for robot in catalog.of(game) {
            lines.push(format!(
                "  {}{}",
                robot.name,
                if robot.is_default { " (default)" } else { "" }
            ));
            lines.extend(
                (!robot.description.is_empty()).then(|| format!("      {}", robot.description)),
            );
            lines.extend(
                robot
                    .parameters
                    .iter()
                    .map(|parameter| format!("      :{parameter} {}", parameter.help)),
            );
            let hidden = catalog
                .shadowed()
                .iter()
                .filter(|other| other.is_namesake_of(robot));
            let hidden: String = hidden
                .map(|other| format!("; shadows: {}", other.place()))
                .collect();
            lines.push(format!(
                "      {}",
                plain(&(robot.place() + &hidden), PATH_LENGTH)
            ));
        }
        lines.push(String::new());
    }
    if !catalog.refused().is_empty() {
        lines.push("Refused".to_owned());
        for file in catalog.refused() {
            lines.push(format!(
                "  {}\n      {}",
                plain(&file.path.to_string_lossy(), PATH_LENGTH),
                file.reason
            ));
        }
        lines.push(String::new());
    }
    lines.extend(
        Home::find().map(|home| format!("Your own robots go in {}", home.robots().display())),
    );
    lines
}
