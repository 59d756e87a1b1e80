//! A report as one page that needs no other file and runs no script.

use std::fmt::{self, Display, Formatter, Write as _};

use super::text::{NONE, counted, fault_lines, grouped, percent};
use super::{Breakdown, Loss, Report, Standing};

const STYLE: &str = include_str!("page.css");

impl Report {
    /// The report as one self-contained web page.
    pub fn to_html(&self) -> String {
        Page {
            report: self,
            ranking: self.ranking(),
        }
        .to_string()
    }
}

/// Text that stays text, in an element or in a quoted attribute.
struct Text<'a>(&'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' | '<' | '>' | '"' | '\'' => write!(f, "&#{};", u32::from(letter)),
            _ => f.write_char(letter),
        })
    }
}

struct Page<'a> {
    report: &'a Report,
    ranking: Vec<(usize, &'a Standing)>,
}

impl Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let report = self.report;
        let (title, headline) = (report.game.title(), report.headline());
        write!(
            f,
            "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n\
             <meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <meta name=viewport content=\"width=device-width, initial-scale=1\">\n\
             <title>{title} tournament</title>\n<style>\n{STYLE}</style>\n\
             <main>\n<h1>{title} tournament</h1>\n<p>{headline}\n"
        )?;
        report
            .notes
            .iter()
            .try_for_each(|note| writeln!(f, "<p class=note>{}", Text(note)))?;
        if report.games > 0 {
            self.standings(f)?;
            self.head_to_head(f)?;
            report
                .breakdowns
                .iter()
                .try_for_each(|breakdown| self.breakdown(f, breakdown))?;
            self.lengths(f)?;
            self.faults(f)?;
            self.losses(f)?;
        }
        self.settings(f)?;
        writeln!(f, "</main>\n</html>")
    }
}

impl Page<'_> {
    fn standings(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let about = "A bar spans the 95 % interval of the win rate, and the tick marks par: the robot's share of the \
                     seats. A lead of 400 rating points means odds of 10 to 1 of finishing ahead.";
        heading(f, "Standings", about)?;
        let columns = [
            "Rating",
            "Games",
            "Wins",
            "Win\u{a0}%",
            "95 % interval",
            "",
            "Mean rank",
            "Faults",
            "Per move",
        ];
        self.table(f, columns, |f, _, robot| {
            let [low, high] = robot.win_rate_interval.map(|end| 100.0 * end);
            let [rate, par] = [robot.win_rate, robot.par].map(|share| 100.0 * share.unwrap_or(0.0));
            let (games, wins, faults) = (
                grouped(robot.games),
                grouped(robot.wins),
                grouped(robot.faults),
            );
            write!(f, "<td>{}<td>{games}<td>{wins}", robot.rating_text())?;
            write!(
                f,
                "<td><b>{}</b><td>{}",
                percent(robot.win_rate),
                robot.interval_text()
            )?;
            write!(
                f,
                "<td class=range><div><i class=par style=\"left:{par:.1}%\"></i>\
                 <i class=span style=\"left:{low:.1}%;width:{:.1}%\"></i>\
                 <i class=rate style=\"left:{rate:.1}%\"></i></div>",
                high - low
            )?;
            write!(
                f,
                "<td>{}<td>{faults}<td>{}",
                robot.rank_text(),
                robot.time_text()
            )
        })
    }

    fn head_to_head(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.ranking.len() < 2 {
            return Ok(());
        }
        heading(
            f,
            "Head to head",
            "How often the row's robot finished ahead of the column's, a tie counting half; under it, the times ahead · level · behind.",
        )?;
        self.table(
            f,
            self.ranking.iter().map(|(_, robot)| robot.name.as_str()),
            |f, _, robot| {
                self.ranking.iter().try_for_each(|&(other, _)| {
                    let duel = robot.against[other];
                    let counts = [duel.ahead, duel.level, duel.behind]
                        .map(grouped)
                        .join(" · ");
                    shaded_cell(f, duel.share(), 0.5, &counts)
                })
            },
        )
    }

    fn breakdown(
        &self,
        f: &mut Formatter<'_>,
        Breakdown { by, groups }: &Breakdown,
    ) -> fmt::Result {
        heading(f, &format!("Wins by {}", by.replace('_', " ")), "")?;
        let is_by_seat = self
            .report
            .breakdowns
            .first()
            .is_some_and(|first| first.by == *by);
        let fair = 1.0 / self.report.seats as f64;
        let cell = |f: &mut Formatter<'_>, wins: u64, games: u64, par: f64| {
            let rate = (games > 0).then(|| wins as f64 / games as f64);
            shaded_cell(
                f,
                rate,
                par,
                &format!("{} of {}", grouped(wins), grouped(games)),
            )
        };
        let labels = groups.iter().map(|group| {
            if is_by_seat {
                format!("Seat {}", group.label)
            } else {
                group.label.clone()
            }
        });
        self.rows(f, labels, |f, index, robot| {
            let par = robot.par.filter(|_| !is_by_seat).unwrap_or(fair);
            groups
                .iter()
                .try_for_each(|group| cell(f, group.wins[index], group.games[index], par))
        })?;
        if is_by_seat && self.ranking.len() > 1 {
            write!(f, "<tr class=total><th>All robots")?;
            groups.iter().try_for_each(|group| {
                cell(f, group.wins.iter().sum(), group.games.iter().sum(), fair)
            })?;
        }
        writeln!(f, "</table></div>")
    }

    fn lengths(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let bins = &self.report.lengths;
        heading(
            f,
            "Game lengths",
            "The number of games, by how many rounds they lasted.",
        )?;
        let most = bins.iter().map(|bin| bin.games).max().unwrap_or(0).max(1);
        write!(f, "<div class=wide><div class=bars>")?;
        for bin in bins {
            let ([from, to], height) = (bin.rounds, 9.0 * bin.games as f64 / most as f64);
            let count = if bin.games > 0 {
                grouped(bin.games)
            } else {
                String::new()
            };
            writeln!(
                f,
                "<div title=\"{} of {from} to {to} rounds\">{count}<i style=\"height:{height:.2}rem\"></i>\
                 <small>{from}</small></div>",
                counted(bin.games, "game")
            )?;
        }
        writeln!(f, "</div></div>")
    }

    fn faults(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut lines = self
            .ranking
            .iter()
            .flat_map(|(_, robot)| fault_lines(robot))
            .peekable();
        if lines.peek().is_some() {
            heading(f, "Faults", "")?;
        }
        lines.try_for_each(|line| writeln!(f, "<p>{}", Text(&line)))
    }

    fn losses(&self, f: &mut Formatter<'_>) -> fmt::Result {
        heading(
            f,
            "Worst losses",
            "The lowest places, then the widest gaps, then the quickest ends; one for each map.",
        )?;
        for (_, robot) in &self.ranking {
            writeln!(f, "<h3>{}</h3>", Text(&robot.name))?;
            if robot.worst_losses.is_empty() {
                writeln!(f, "<p class=about>It lost no game.")?;
            }
            for Loss {
                game,
                seat,
                rank,
                score,
                best_score,
                rounds,
                command,
            } in &robot.worst_losses
            {
                let (seats, rounds) = (self.report.seats, counted((*rounds).into(), "round"));
                write!(
                    f,
                    "<p class=loss>Game {game}, seat {seat}: place {rank} of {seats} after {rounds}, "
                )?;
                writeln!(f, "with a score of {score} to {best_score}.")?;
                command
                    .iter()
                    .try_for_each(|command| writeln!(f, "<code>{}</code>", Text(command)))?;
            }
        }
        Ok(())
    }

    fn settings(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Report {
            game,
            seed,
            seats,
            random_options,
            options,
            ..
        } = self.report;
        heading(f, "Settings", "")?;
        let drawn = if *random_options {
            " --random-options"
        } else {
            ""
        };
        write!(
            f,
            "<code>--game {game} --seed {seed} --seats {seats}{drawn}"
        )?;
        for (name, value) in options {
            write!(
                f,
                " <span>--{} {}</span>",
                Text(&name.replace('_', "-")),
                Text(value)
            )?;
        }
        writeln!(f, "</code>")
    }

    /// A table with a row for each robot, whose cells `row` writes.
    fn table(
        &self,
        f: &mut Formatter<'_>,
        columns: impl IntoIterator<Item = impl AsRef<str>>,
        row: impl Fn(&mut Formatter<'_>, usize, &Standing) -> fmt::Result,
    ) -> fmt::Result {
        self.rows(f, columns, row)?;
        writeln!(f, "</table></div>")
    }

    /// [`table`](Self::table) without its end.
    fn rows(
        &self,
        f: &mut Formatter<'_>,
        columns: impl IntoIterator<Item = impl AsRef<str>>,
        row: impl Fn(&mut Formatter<'_>, usize, &Standing) -> fmt::Result,
    ) -> fmt::Result {
        write!(f, "<div class=wide><table>\n<tr class=head><th>Robot")?;
        columns
            .into_iter()
            .try_for_each(|column| write!(f, "<th>{}", Text(column.as_ref())))?;
        self.ranking.iter().try_for_each(|&(index, robot)| {
            write!(f, "\n<tr><th>{}", Text(&robot.name))?;
            row(f, index, robot)
        })
    }
}

fn heading(f: &mut Formatter<'_>, title: &str, about: &str) -> fmt::Result {
    writeln!(f, "<h2>{}</h2>", Text(title))?;
    if about.is_empty() {
        Ok(())
    } else {
        writeln!(f, "<p class=about>{about}")
    }
}

/// A share that is blue above par and orange below, over the counts behind it.
fn shaded_cell(f: &mut Formatter<'_>, share: Option<f64>, par: f64, counts: &str) -> fmt::Result {
    let Some(value) = share else {
        return write!(f, "<td class=share>{NONE}");
    };
    let (side, room) = if value > par {
        ("above", 1.0 - par)
    } else {
        ("below", par)
    };
    let depth = 0.55 * (value - par).abs() / room.max(f64::EPSILON);
    let share = percent(share);
    write!(
        f,
        "<td class=share style=\"background:rgb(var(--{side})/{depth:.2})\">{share} %<small>{counts}</small>"
    )
}
