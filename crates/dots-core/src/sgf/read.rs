//! From a file's main line to a game.

use std::collections::BTreeSet;
use std::sync::Arc;

use grab_game::text::{fold, plain};
use grab_game::{Game, Invalid, Options};

use super::moves::Replay;
use super::values::{
    DOTS_GAME_TYPE, LAYOUT, is_polish, read_colour, read_point, read_resignation, read_verdict,
    result_of, rules_name, verdict_of,
};
use super::{MAX_BYTES, SgfGame, syntax};
use crate::options::OPENINGS;
use crate::{
    Board, Dots, DotsOptions, DotsSetup, DotsView, Opening, Point, Property, Rules, Scoring, Side,
    Transcript, Verdict,
};

/// The most characters shown of a name or a result.
const TEXT_LIMIT: usize = 60;
/// The properties that speak of the whole game, in whatever node they stand.
const GAME_WIDE: [&str; 13] = [
    "SZ", "RU", "AP", "RE", "PB", "PW", "BR", "WR", "EV", "RO", "DT", "PC", "KM",
];

impl SgfGame {
    /// Reads the first branch of the first game in a file.
    ///
    /// A move that cannot be played is no error: the game ends before it, and [`refused`](Self::refused) says why.
    ///
    /// # Errors
    /// If the file is not SGF, is not of Dots, has an impossible size or starting position, or exceeds
    /// [`MAX_BYTES`].
    pub fn read(bytes: &[u8]) -> Result<Self, Invalid> {
        if bytes.len() > MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            return Err(Invalid::new(format!(
                "an SGF file may have {limit} MiB at most"
            )));
        }
        if bytes.trim_ascii().is_empty() {
            return Err(Invalid::new("it is empty"));
        }
        let line = syntax::main_line(bytes)?;
        let (header, body) = split(line.nodes);
        let text = |name| tidy(Property::find(&header, name).unwrap_or_default());
        if text("GM") != DOTS_GAME_TYPE {
            return Err(Invalid::new(format!(
                "this SGF file is of another game: one of Dots says GM[{DOTS_GAME_TYPE}]"
            )));
        }

        let mut game = Self::new(options(&header)?, DotsSetup::default());
        game.omissions = line.omissions;
        game.names = [text("PB"), text("PW")];
        game.result = Some(text("RE")).filter(|result| !result.is_empty());
        game.polish = game.options.rules == Rules::Classic && is_polish(&header);
        game.read_start(&header)?;

        let start = Dots::from_setup(&game.options, &game.setup)?.view().clone();
        let mut replay = Replay::new(start, game.polish, header);
        game.refused = replay.play(body).err();
        if let Some(turns) = replay.turns() {
            game.setup.turns = turns;
        }
        game.resigned = replay.resigned;
        let mut transcript = replay.transcript;
        game.moves = transcript.moves.iter().map(|it| it.chosen).collect();
        if game.refused.is_none() {
            transcript.verdict = game.read_ending(&replay.view);
        }
        game.keep_transcript(transcript)?;
        Ok(game)
    }

    fn read_start(&mut self, header: &[Property]) -> Result<(), Invalid> {
        // Each side's dots as masks of rows. `aa:cc` is a rectangle, and this keeps a file full of large ones quick.
        let mut rows = [[0_u64; Board::MAX_SIDE as usize]; 2];
        for Property { name, values } in header {
            let side = match name.as_str() {
                "AB" => Some(Side::First),
                "AW" => Some(Side::Second),
                "AE" => None,
                _ => continue,
            };
            for value in values.iter().filter(|value| !value.trim().is_empty()) {
                let (from, to) = rectangle(value).ok_or_else(|| {
                    let value = plain(value, 20);
                    Invalid::new(format!(
                        "{name}[{value}] is not a point, which is two letters"
                    ))
                })?;
                let mask = (2 << to.x) - (1 << from.x);
                for y in usize::from(from.y)..=usize::from(to.y) {
                    match side {
                        Some(side) => rows[side.index()][y] |= mask,
                        None => {
                            for own in &mut rows {
                                own[y] &= !mask;
                            }
                        }
                    }
                }
            }
        }
        let dots = rows.map(|own| {
            let columns = 0..Board::MAX_SIDE;
            let points = columns.flat_map(|x| (0..Board::MAX_SIDE).map(move |y| Point::new(x, y)));
            BTreeSet::from_iter(points.filter(|at| own[usize::from(at.y)] >> at.x & 1 != 0))
        });
        if let Some((start, setup)) = usual_start(&self.options, &dots) {
            self.options.start = start;
            self.setup = setup;
        } else {
            let [first, second] = dots;
            self.setup.first = Vec::from_iter(first);
            self.setup.second = Vec::from_iter(second);
        }
        if Property::find(header, "PL").and_then(read_colour) == Some(Side::Second) {
            self.setup.turns = vec![Side::Second];
        }
        Ok(())
    }

    /// Compares the file's result with the last position. If the result is a resignation, it sets `resigned`. If the
    /// rules do not lead to that result, it returns the result for the transcript to declare.
    fn read_ending(&mut self, last: &DotsView) -> Option<Verdict> {
        let result = self.result.as_deref()?;
        let verdict = read_verdict(result)?;
        let resigned = self.resigned.take().or_else(|| read_resignation(result));
        match (verdict_of(last), resigned) {
            (Some(by_rules), _) if by_rules == verdict => None,
            (None, Some(loser)) if verdict == Verdict::Won(loser.opponent()) => {
                self.resigned = Some(loser);
                None
            }
            _ => Some(verdict),
        }
    }

    /// Drops the properties that writing the game would add anyway, and keeps the transcript if anything is left.
    fn keep_transcript(&mut self, mut transcript: Transcript) -> Result<(), Invalid> {
        let is_plain = !transcript.polish && transcript.verdict.is_none();
        let own_result = if is_plain {
            result_of(&self.replay()?)
        } else {
            None
        };
        transcript.properties.retain(|property| {
            let value = property.values.concat();
            match property.name.as_str() {
                "PB" => value != self.names[0],
                "PW" => value != self.names[1],
                "RU" => value != rules_name(&self.options, self.polish),
                "RE" => Some(value) != own_result,
                // A program's name stays if it tells the rules.
                "AP" => is_polish(std::slice::from_ref(property)),
                name => !LAYOUT.contains(&name),
            }
        });
        let has_properties = !transcript.properties.is_empty()
            || transcript.moves.iter().any(|it| !it.properties.is_empty());
        if has_properties || !is_plain {
            self.setup.transcript = Some(Arc::new(transcript));
        }
        Ok(())
    }
}

/// Divides the properties into those of the whole game and its start, and the rest from the first move on.
fn split(nodes: Vec<Vec<Property>>) -> (Vec<Property>, Vec<Property>) {
    let mut header = Vec::new();
    let mut body = Vec::new();
    for (index, mut node) in nodes.into_iter().enumerate() {
        // The order in a node means nothing: its dots are set up before its move, and its comment is on that move.
        node.sort_by_key(|property| match property.name.as_str() {
            name if LAYOUT.contains(&name) => 0,
            name if read_colour(name).is_some() => 1,
            _ => 2,
        });
        for property in node {
            let name = property.name.as_str();
            let is_early = index == 0 || body.is_empty();
            if read_colour(name).is_none() && (is_early || GAME_WIDE.contains(&name)) {
                header.push(property);
            } else {
                body.push(property);
            }
        }
    }
    (header, body)
}

fn options(header: &[Property]) -> Result<DotsOptions, Invalid> {
    let rules = fold(Property::find(header, "RU").unwrap_or_default());
    let mut options = match rules.as_str() {
        "mania" => DotsOptions::new(Rules::Mania),
        "maniacaptures" => DotsOptions {
            scoring: Scoring::Captures,
            ..DotsOptions::new(Rules::Mania)
        },
        _ => DotsOptions::new(Rules::Classic),
    };
    options.start = Opening::Empty;
    let size = header.iter().rfind(|property| property.name == "SZ");
    let size = size.map(|size| size.values.join("][")).ok_or_else(|| {
        Invalid::new("the file does not give the board's size, such as SZ[39:32]")
    })?;
    let (width, height) = size.split_once(':').unwrap_or((&size, &size));
    options
        .apply(&[("width", width), ("height", height)])
        .map_err(|invalid| Invalid::new(format!("in SZ, {invalid}")))?;
    Ok(options)
}

/// The corners of `aa:cc`, or a single point twice.
fn rectangle(value: &str) -> Option<(Point, Point)> {
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let corners = read_point(from).zip(read_point(to));
    corners.filter(|(from, to)| from.x <= to.x && from.y <= to.y)
}

/// The start that has exactly these dots, if one has.
fn usual_start(options: &DotsOptions, dots: &[BTreeSet<Point>; 2]) -> Option<(Opening, DotsSetup)> {
    OPENINGS.into_iter().find_map(|start| {
        let options = DotsOptions { start, ..*options };
        options.validate(Side::BOTH.len()).ok()?;
        let setup = DotsSetup::new(&options);
        let usual = [&setup.first, &setup.second].map(|own| own.iter().copied().collect());
        (*dots == usual).then_some((start, setup))
    })
}

/// A stranger's text as a short plain line.
fn tidy(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    plain(&words.join(" "), TEXT_LIMIT)
}
