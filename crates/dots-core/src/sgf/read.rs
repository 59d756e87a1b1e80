//! From a file's main line to a game.

use std::collections::BTreeSet;

use grab_game::text::{fold, plain};
use grab_game::{Game, Invalid, Options};
use sgf_parse::unknown_game::Prop;
use sgf_parse::{Color, GameTree, SgfNode};

use super::{DOTS_GAME_TYPE, MAX_BYTES, Refused, SgfGame, colour, decode, read_point, scan};
use crate::options::OPENINGS;
use crate::{
    Board, Dots, DotsOptions, DotsSetup, DotsView, IllegalMove, Move, Opening, Point, Rules,
    Scoring, Side,
};

/// The most characters kept of a name or a result.
const TEXT_LIMIT: usize = 60;
/// The most characters of a bad value quoted in a message.
const QUOTE_LIMIT: usize = 20;

/// One step of the main line.
enum Step {
    /// A value of `B` or `W`.
    Move(Side, String),
    /// A property that edits the position.
    Edit(&'static str),
}

impl SgfGame {
    /// Reads the first branch of the first game in a file of any encoding.
    ///
    /// A move that cannot be played is no error: the game ends before it, and [`refused`](Self::refused) says why.
    ///
    /// # Errors
    /// If the file is not SGF, is not of Dots, has an impossible size or starting position, or exceeds
    /// [`MAX_BYTES`] or [`MAX_DEPTH`](super::MAX_DEPTH).
    pub fn read(bytes: &[u8]) -> Result<Self, Invalid> {
        let properties = main_line(bytes)?;
        let first_move = properties
            .iter()
            .position(|property| !moves(property).is_empty());
        let (header, body) = properties.split_at(first_move.unwrap_or(properties.len()));

        let mut game = Self::new(options(&properties)?, DotsSetup::default());
        game.read_information(&properties);
        game.read_setup(header)?;
        game.read_moves(&body.iter().flat_map(steps).collect::<Vec<_>>())?;
        Ok(game)
    }

    fn read_information(&mut self, properties: &[Prop]) {
        let tidy = |text: &str| {
            plain(
                &Vec::from_iter(text.split_whitespace()).join(" "),
                TEXT_LIMIT,
            )
        };
        for property in properties {
            match property {
                Prop::PB(name) => self.names[0] = tidy(&name.text),
                Prop::PW(name) => self.names[1] = tidy(&name.text),
                Prop::RE(result) => {
                    self.result = Some(tidy(&result.text)).filter(|text| !text.is_empty())
                }
                Prop::RU(rules) => self.polish |= rules.text.contains("MustSurr=0"),
                Prop::AP((name, _)) => self.polish |= is_polish_program(&name.text),
                // The parser wants a version after the program's name, which most writers leave out.
                Prop::Invalid(name, values) if name == "AP" => {
                    self.polish |= is_polish_program(&values.concat())
                }
                _ => {}
            }
        }
    }

    fn read_setup(&mut self, header: &[Prop]) -> Result<(), Invalid> {
        let mut rows = [[0; Board::MAX_SIDE as usize]; 2];
        for property in header {
            match property {
                Prop::AB(values) => paint("AB", values, |y, mask| rows[0][y] |= mask)?,
                Prop::AW(values) => paint("AW", values, |y, mask| rows[1][y] |= mask)?,
                Prop::AE(values) => paint("AE", values, |y, mask| {
                    rows.iter_mut().for_each(|own| own[y] &= !mask)
                })?,
                Prop::Invalid(name, values) if ["AB", "AW", "AE"].contains(&name.as_str()) => {
                    paint(name, values, |_, _| {})?;
                }
                Prop::PL(Color::White) => self.setup.turns = vec![Side::Second],
                _ => {}
            }
        }
        let row = |(y, mask): (u8, u64)| {
            (0..64)
                .filter(move |x| mask >> x & 1 != 0)
                .map(move |x| Point::new(x, y))
        };
        let dots = rows.map(|own| BTreeSet::from_iter((0..).zip(own).flat_map(row)));
        let usual = |start: Opening| {
            let options = DotsOptions {
                start,
                ..self.options
            };
            let setup = options
                .validate(Side::BOTH.len())
                .ok()
                .map(|()| DotsSetup::new(&options))?;
            (dots == [&setup.first, &setup.second].map(|own| own.iter().copied().collect()))
                .then_some((start, setup))
        };
        (self.setup.first, self.setup.second) = match OPENINGS.into_iter().find_map(usual) {
            Some((start, setup)) => {
                self.options.start = start;
                (setup.first, setup.second)
            }
            None => dots.map(Vec::from_iter).into(),
        };
        Ok(())
    }

    fn read_moves(&mut self, steps: &[Step]) -> Result<(), Invalid> {
        if !steps.is_empty() {
            self.setup.turns.clear();
        }
        let mut view = Dots::from_setup(&self.options, &self.setup)?.view().clone();
        let mut sides = Vec::new();
        for step in steps {
            if let Err(reason) = self.take_step(step, &mut view, &mut sides) {
                let of = steps
                    .iter()
                    .filter(|step| matches!(step, Step::Move(..)))
                    .count();
                let number = self.moves.len() + 1;
                self.refused = Some(Refused {
                    number,
                    of: of.max(number),
                    written: step.written(),
                    reason,
                });
                return Ok(());
            }
        }
        if view.finish().is_none() {
            self.resigned = self.result.as_deref().and_then(conceded_by);
        }
        Ok(())
    }

    /// Plays a step on `view`. `sides` has the side of each move so far.
    fn take_step(
        &mut self,
        step: &Step,
        view: &mut DotsView,
        sides: &mut Vec<Side>,
    ) -> Result<(), String> {
        let Step::Move(side, value) = step else {
            return Err("a position cannot be edited once play has begun".to_owned());
        };
        // Chains follow a full stop. The rules find the captures without them.
        let chosen = match value.split('.').next().unwrap_or_default().trim() {
            "" if value.trim().is_empty() => Move::Ground,
            "resign" if view.finish().is_some() => return Err(IllegalMove::GameOver.to_string()),
            "resign" => {
                view.resign(*side);
                self.resigned = Some(*side);
                return Ok(());
            }
            text => Move::Place(read_point(text).ok_or("a point is written as two letters")?),
        };
        view.allows(chosen).map_err(|illegal| illegal.to_string())?;
        sides.push(*side);
        if view.side != *side {
            view.side = *side;
            self.setup.turns.clone_from(sides);
        }
        self.moves.push(chosen);
        view.play(chosen).map_err(|illegal| illegal.to_string())
    }
}

impl Step {
    fn written(&self) -> String {
        match self {
            Step::Move(side, value) => format!("{}[{}]", colour(*side), plain(value, QUOTE_LIMIT)),
            Step::Edit(name) => (*name).to_owned(),
        }
    }
}

/// The properties of every node in the first branch, in order.
fn main_line(bytes: &[u8]) -> Result<Vec<Prop>, Invalid> {
    if bytes.len() > MAX_BYTES {
        return Err(Invalid::new(format!(
            "an SGF file may have {} MiB at most",
            MAX_BYTES >> 20
        )));
    }
    let text = scan::first_game(&decode::decode(bytes))?;
    let trees = sgf_parse::parse(&text)
        .map_err(|error| Invalid::new(format!("the SGF is damaged: {error}")))?;
    let not_dots = || {
        Invalid::new(format!(
            "this SGF file is of another game: one of Dots says GM[{DOTS_GAME_TYPE}]"
        ))
    };
    let Some(GameTree::Unknown(root)) = trees.into_iter().next() else {
        return Err(not_dots());
    };
    if root.get_property("GM") != Some(&Prop::GM(DOTS_GAME_TYPE)) {
        return Err(not_dots());
    }
    let (mut properties, mut next) = (Vec::new(), Some(root));
    while let Some(SgfNode {
        properties: own,
        children,
        ..
    }) = next
    {
        // A node's setup comes before its move, in whatever order they are written.
        let (played, others): (Vec<_>, Vec<_>) = own
            .into_iter()
            .partition(|property| !moves(property).is_empty());
        properties.extend(others.into_iter().chain(played));
        next = children.into_iter().next();
    }
    Ok(properties)
}

fn options(properties: &[Prop]) -> Result<DotsOptions, Invalid> {
    let (mut options, mut size) = (DotsOptions::new(Rules::Classic), None);
    for property in properties {
        match property {
            Prop::RU(rules) if fold(&rules.text) == "mania" => {
                options = DotsOptions::new(Rules::Mania)
            }
            Prop::RU(rules) if fold(&rules.text) == "maniacaptures" => {
                options = DotsOptions {
                    scoring: Scoring::Captures,
                    ..DotsOptions::new(Rules::Mania)
                };
            }
            Prop::SZ((width, height)) => size = Some(format!("{width}:{height}")),
            Prop::Invalid(name, values) if name == "SZ" => size = Some(values.join("][")),
            _ => {}
        }
    }
    let size = size.ok_or_else(|| {
        Invalid::new("the file does not give the board's size, such as SZ[39:32]")
    })?;
    let (width, height) = size.split_once(':').unwrap_or((&size, &size));
    options.start = Opening::Empty;
    let applied = options.apply(&[("width", width), ("height", height)]);
    applied.map_err(|invalid| Invalid::new(format!("in SZ, {invalid}")))?;
    Ok(options)
}

/// The moves that a property holds. playdots.ru writes several in one.
fn moves(property: &Prop) -> Vec<Step> {
    let (side, values) = match property {
        Prop::B(value) => (Side::First, std::slice::from_ref(value)),
        Prop::W(value) => (Side::Second, std::slice::from_ref(value)),
        Prop::Invalid(name, values) if name == "B" => (Side::First, values.as_slice()),
        Prop::Invalid(name, values) if name == "W" => (Side::Second, values.as_slice()),
        _ => return Vec::new(),
    };
    values
        .iter()
        .map(|value| Step::Move(side, value.clone()))
        .collect()
}

fn steps(property: &Prop) -> Vec<Step> {
    match property {
        Prop::AB(_) => vec![Step::Edit("AB")],
        Prop::AW(_) => vec![Step::Edit("AW")],
        Prop::AE(_) => vec![Step::Edit("AE")],
        _ => moves(property),
    }
}

/// Gives the points of a setup property as masks of rows. `aa:cc` is a rectangle, and even a file full of large ones
/// is quick to read this way.
fn paint<'a>(
    name: &str,
    values: impl IntoIterator<Item = &'a String>,
    mut row: impl FnMut(usize, u64),
) -> Result<(), Invalid> {
    // Sorted, so that the same bad value is reported each time.
    for value in BTreeSet::from_iter(values)
        .into_iter()
        .filter(|value| !value.trim().is_empty())
    {
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let corners = read_point(from)
            .zip(read_point(to))
            .filter(|(from, to)| from.x <= to.x && from.y <= to.y);
        let bad = || {
            Invalid::new(format!(
                "{name}[{}] is not a point, which is two letters",
                plain(value, QUOTE_LIMIT)
            ))
        };
        let (from, to) = corners.ok_or_else(bad)?;
        (from.y..=to.y).for_each(|y| row(y.into(), (2 << to.x) - (1 << from.x)));
    }
    Ok(())
}

fn is_polish_program(name: &str) -> bool {
    let name = fold(name);
    name.contains("szkrab") || name.starts_with("kropki")
}

/// The side that a result says resigned or ran out of time.
fn conceded_by(result: &str) -> Option<Side> {
    let (winner, reason) = result.split_once('+')?;
    let winner = Side::BOTH.into_iter().find(|&side| {
        winner
            .trim()
            .eq_ignore_ascii_case(&colour(side).to_string())
    })?;
    ["r", "resign", "t", "time"]
        .contains(&fold(reason).as_str())
        .then_some(winner.opponent())
}
