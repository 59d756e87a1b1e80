//! A report as tables for a terminal.

use std::fmt;

use super::data::{Report, Standing};
use super::figures::{NONE, counted, grouped, percent};

/// A head-to-head table of more robots than this is too wide for a terminal.
const WIDEST_TABLE: usize = 16;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.game.title(), self.headline())?;
        if self.games > 0 {
            write!(f, "\n\n{}", table(&self.standings(), 1))?;
            write!(f, "\n{}", self.by.legend())?;
        }
        if self.games > 0 && (2..=WIDEST_TABLE).contains(&self.robots.len()) {
            write!(
                f,
                "\n\nHow often each finished ahead of another:\n{}",
                table(&self.head_to_head(), 1)
            )?;
        }
        let faults = self
            .ranking()
            .into_iter()
            .flat_map(|(_, robot)| fault_lines(robot));
        for (index, line) in faults.chain(self.notes.iter().cloned()).enumerate() {
            if index == 0 {
                writeln!(f)?;
            }
            write!(f, "\n{line}")?;
        }
        Ok(())
    }
}

impl Report {
    pub(super) fn headline(&self) -> String {
        let games = counted(self.games, "game");
        let maps = counted(self.maps, "map");
        let moves = counted(self.moves, "move");
        let adjudicated = grouped(self.adjudicated);
        let draws = grouped(self.draws);
        format!(
            "{games} of {} seats on {maps}, {moves}; {adjudicated} adjudicated, {draws} drawn.",
            self.seats
        )
    }

    fn standings(&self) -> Vec<Vec<String>> {
        let head = [
            "#",
            "Robot",
            "Rating",
            "Games",
            "Wins",
            "Win %",
            "95 % interval",
            "Par %",
            "Rank",
            "Faults",
            "Per move",
        ];
        let mut rows = vec![head.map(String::from).to_vec()];
        for (place, (_, robot)) in self.ranking().into_iter().enumerate() {
            rows.push(vec![
                (place + 1).to_string(),
                robot.name.clone(),
                robot.rating_text(),
                grouped(robot.games),
                grouped(robot.wins),
                percent(robot.win_rate),
                robot.interval_text(),
                percent(robot.par),
                robot.rank_text(),
                grouped(robot.faults),
                robot.time_text(),
            ]);
        }
        rows
    }

    fn head_to_head(&self) -> Vec<Vec<String>> {
        let ranking = self.ranking();
        let mut head = vec!["#".to_owned(), "%".to_owned()];
        head.extend((1..=ranking.len()).map(|place| format!("vs {place}")));
        let mut rows = vec![head];
        for (place, (_, robot)) in ranking.iter().enumerate() {
            let mut row = vec![(place + 1).to_string(), robot.name.clone()];
            for &(other, _) in &ranking {
                row.push(percent(robot.against[other].share()));
            }
            rows.push(row);
        }
        rows
    }
}

impl Standing {
    pub(crate) fn rating_text(&self) -> String {
        let rating = self.rating.zip(self.rating_margin);
        rating.map_or(NONE.to_owned(), |(rating, margin)| {
            format!("{:+} ± {margin:.0}", rating.round() as i64)
        })
    }

    pub(super) fn interval_text(&self) -> String {
        self.win_rate_interval
            .map(|end| percent(Some(end)))
            .join(" to ")
    }

    pub(crate) fn rank_text(&self) -> String {
        self.mean_rank
            .map_or(NONE.to_owned(), |rank| format!("{rank:.2}"))
    }

    pub(crate) fn time_text(&self) -> String {
        match self.seconds_per_move {
            None => NONE.to_owned(),
            Some(seconds) if seconds < 1e-6 => format!("{:.0} ns", seconds * 1e9),
            Some(seconds) if seconds < 1e-3 => format!("{:.1} µs", seconds * 1e6),
            Some(seconds) => format!("{:.1} ms", seconds * 1e3),
        }
    }
}

pub(crate) fn fault_lines(robot: &Standing) -> impl Iterator<Item = String> {
    robot.fault_kinds.iter().map(|faults| {
        let name = &robot.name;
        let cause = faults.cause.trim_end_matches('.');
        let game = faults.game;
        format!(
            "In game {game}, {name} {cause}. It had {} of this kind.",
            counted(faults.count, "fault")
        )
    })
}

/// Lays rows out in columns that are two spaces apart. Column `names` is aligned to the left, and the others to the right.
pub(crate) fn table(rows: &[Vec<String>], names: usize) -> String {
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let cell = |(column, text): (usize, &String)| {
        let width = width(column);
        if column == names {
            format!("{text:width$}")
        } else {
            format!("{text:>width$}")
        }
    };
    let line = |row: &Vec<String>| Vec::from_iter(row.iter().enumerate().map(cell)).join("  ");
    Vec::from_iter(rows.iter().map(line)).join("\n")
}
