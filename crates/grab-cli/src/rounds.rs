//! A game's figures by round, as `show --timeline` and `show --round` print them.

use grab_game::{Game, View};
use grab_match::{Match, Summary};
use grab_play::Playable;
use grab_play::progression::{Change, Progression, SeatFigures, TurningPoint, tenths};
use serde::Serialize;
use serde_json::{Map, Value, json};

/// What `--timeline` adds to the JSON of a summary.
pub(crate) fn timeline_json(progression: &Progression, names: &[String]) -> Map<String, Value> {
    let mut rounds = Vec::new();
    for (round, seats) in progression.rounds.iter().enumerate() {
        let mut row = figures_json(seats);
        row.insert("round".to_owned(), round.into());
        rounds.push(row);
    }
    let mut points = Vec::new();
    for point in &progression.turning_points {
        let mut fields = json!({
            "round": point.round,
            "seat": point.seat,
            "kind": point.change.kind(),
            "text": sentence(point, names),
        });
        match point.change {
            Change::Fault(kind) => fields["fault"] = json!(kind),
            Change::Setback { until, loss, .. } => {
                fields["until"] = until.into();
                fields["loss"] = loss.into();
            }
            _ => {}
        }
        points.push(fields);
    }
    Map::from_iter([
        ("timeline".to_owned(), rounds.into()),
        ("turning_points".to_owned(), points.into()),
    ])
}

/// Each figure as a list by seat.
fn figures_json(seats: &[SeatFigures]) -> Map<String, Value> {
    let mut fields = Map::new();
    for (index, name) in figure_names(seats).into_iter().enumerate() {
        let by_seat = seats.iter().map(|seat| values(seat)[index]);
        fields.insert(name.to_owned(), by_seat.collect());
    }
    fields
}

fn figure_names(seats: &[SeatFigures]) -> Vec<&'static str> {
    let mut names = vec!["score"];
    names.extend(seats[0].others.iter().map(|&(name, _)| name));
    names
}

/// A seat's figures in the order of [`figure_names`].
fn values(seat: &SeatFigures) -> Vec<f64> {
    let mut values = vec![seat.score];
    values.extend(seat.others.iter().map(|&(_, value)| value));
    values
}

fn sentence(point: &TurningPoint, names: &[String]) -> String {
    let name = &names[point.seat.index()];
    format!("{name} (seat {}) {}.", point.seat, point.change)
}

/// A table with a row for each round, and the turning points under it.
pub(crate) fn timeline_text(progression: &Progression, names: &[String]) -> String {
    let figures = figure_names(&progression.rounds[0]);
    let mut columns = vec![Column::of(
        "round",
        (0..progression.rounds.len()).map(|n| n as f64),
    )];
    for seat in 0..names.len() {
        for (index, figure) in figures.iter().enumerate() {
            let by_round = progression.rounds.iter();
            let column = Column::of(figure, by_round.map(|seats| values(&seats[seat])[index]));
            columns.push(column);
        }
    }

    let mut text = " ".repeat(columns[0].width);
    for (seat, group) in columns[1..].chunks(figures.len()).enumerate() {
        let width = group.iter().map(|column| column.width + 1).sum::<usize>() - 1;
        let title = format!("{seat}: {}", names[seat]);
        text += &format!(" | {title:width$.width$}");
    }
    text.truncate(text.trim_end().len());
    for row in 0..=progression.rounds.len() {
        text += &format!("\n{}", columns[0].cell(row));
        for group in columns[1..].chunks(figures.len()) {
            let cells = Vec::from_iter(group.iter().map(|column| column.cell(row)));
            text += &format!(" | {}", cells.join(" "));
        }
    }

    if !progression.turning_points.is_empty() {
        text += "\n\nTurning points:";
    }
    for point in &progression.turning_points {
        text += &format!("\n  Round {}: {}", point.round, sentence(point, names));
    }
    text
}

/// A heading and the numbers under it.
struct Column {
    cells: Vec<String>,
    width: usize,
}

impl Column {
    /// The numbers get a decimal if any of them needs one.
    fn of(heading: &str, numbers: impl Iterator<Item = f64>) -> Self {
        let numbers = Vec::from_iter(numbers.map(tenths));
        let is_whole = numbers.iter().all(|number| number.fract() == 0.0);
        let decimals = if is_whole { 0 } else { 1 };
        let mut cells = vec![heading.replace('_', " ")];
        cells.extend(numbers.iter().map(|number| format!("{number:.decimals$}")));
        let width = cells.iter().map(String::len).max().unwrap_or(0);
        Self { cells, width }
    }

    /// Row 0 is the heading.
    fn cell(&self, row: usize) -> String {
        format!("{:>1$}", self.cells[row], self.width)
    }
}

/// What `--round` prints as JSON.
#[derive(Serialize)]
pub(crate) struct Position<G: Game> {
    #[serde(flatten)]
    summary: Summary,
    round: usize,
    figures: Map<String, Value>,
    fixed: <G::View as View>::Fixed,
    frame: <G::View as View>::Frame,
}

impl<G: Playable> Position<G> {
    /// A game that stands at the end of this round.
    pub(crate) fn of(game: &Match<G>, round: usize) -> Self {
        let view = game.view();
        let mut summary = game.summary();
        // The summary counts the next round, which has only begun.
        summary.rounds = round as u32;
        Self {
            summary,
            round,
            figures: figures_json(&SeatFigures::all::<G>(view)),
            fixed: view.fixed(),
            frame: view.frame(),
        }
    }
}

/// The position at the end of a round, and each seat's figures under it.
pub(crate) fn position_text<G: Playable>(game: &Match<G>, round: usize, last: usize) -> String {
    let view = game.view();
    let mut text = match round {
        0 => "At the start.".to_owned(),
        _ => format!("After round {round} of {last}."),
    };
    text += &format!("\n\n{}\n\n", G::describe_position(view));

    let seats = SeatFigures::all::<G>(view);
    let mut columns = vec![Column::of("seat", (0..seats.len()).map(|n| n as f64))];
    for (index, figure) in figure_names(&seats).into_iter().enumerate() {
        columns.push(Column::of(
            figure,
            seats.iter().map(|seat| values(seat)[index]),
        ));
    }
    let mut players = vec!["player".to_owned()];
    players.extend(game.summary().seats);
    let mut lines = Vec::new();
    for (row, player) in players.iter().enumerate() {
        let cells = Vec::from_iter(columns.iter().map(|column| column.cell(row)));
        lines.push(format!("{}  {player}", cells.join("  ")));
    }
    text + &lines.join("\n")
}
