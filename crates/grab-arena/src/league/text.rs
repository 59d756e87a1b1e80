//! A league's table for a terminal.

use std::fmt;

use super::roster::Status;
use super::standings::{EntryStanding, Standings};
use crate::report::figures::{counted, grouped, percent};
use crate::report::{fault_lines, table};

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} league: {}", self.game.title(), self.headline())?;
        let playing = self.ranking(true);
        if !playing.is_empty() {
            write!(f, "\n\n{}", playing_table(&playing))?;
        }
        if self.games > 0 {
            write!(f, "\n{}", self.by.legend())?;
        }
        let others = self.ranking(false);
        if !others.is_empty() {
            write!(f, "\n\nNo longer playing:\n{}", others_table(&others))?;
        }
        let mut lines = self.trouble_lines();
        lines.extend(self.notes.iter().cloned());
        if !lines.is_empty() {
            write!(f, "\n\n{}", lines.join("\n"))?;
        }
        Ok(())
    }
}

impl Standings {
    pub(super) fn headline(&self) -> String {
        let playing = self.ranking(true).len();
        let entries = if playing == 1 { "entry" } else { "entries" };
        format!(
            "{playing} {entries} playing; {} of {} seats on {}.",
            counted(self.games, "game"),
            self.seats,
            counted(self.maps, "map")
        )
    }

    /// Why entries were set aside, and the faults of those that play on.
    pub(super) fn trouble_lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for robot in &self.robots {
            if let Some(reason) = &robot.reason {
                let name = &robot.standing.name;
                let reason = reason.trim_end_matches('.');
                lines.push(format!("{name} is set aside: {reason}."));
            }
        }
        if !lines.is_empty() {
            lines.push("Add such an entry again once it is mended, or retire it.".to_owned());
        }
        for (_, robot) in self.ranking(true) {
            lines.extend(fault_lines(&robot.standing));
        }
        lines
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Status::Playing => "playing",
            Status::Replaced => "replaced",
            Status::Retired => "retired",
            Status::SetAside => "set aside",
        })
    }
}

fn playing_table(ranking: &[(usize, &EntryStanding)]) -> String {
    let head = [
        "#", "Entry", "Version", "Rating", "Games", "Win %", "Rank", "Faults", "Per move",
    ];
    let mut rows = vec![head.map(String::from).to_vec()];
    for (place, (_, robot)) in ranking.iter().enumerate() {
        let standing = &robot.standing;
        rows.push(vec![
            (place + 1).to_string(),
            standing.name.clone(),
            robot.version.to_string(),
            standing.rating_text(),
            grouped(standing.games),
            percent(standing.win_rate),
            standing.rank_text(),
            grouped(standing.faults),
            standing.time_text(),
        ]);
    }
    table(&rows, 1)
}

fn others_table(ranking: &[(usize, &EntryStanding)]) -> String {
    let head = ["Entry", "Version", "Rating", "Games", "Status"];
    let mut rows = vec![head.map(String::from).to_vec()];
    for (_, robot) in ranking {
        rows.push(vec![
            robot.entry.clone(),
            robot.version.to_string(),
            robot.standing.rating_text(),
            grouped(robot.standing.games),
            robot.status.to_string(),
        ]);
    }
    table(&rows, 0)
}
