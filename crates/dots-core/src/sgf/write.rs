//! From a game to a file.

use std::collections::BTreeSet;
use std::sync::Arc;

use grab_game::Invalid;
use grab_game::text::plain;

use super::values::{
    DOTS_GAME_TYPE, LAYOUT, colour, read_colour, read_verdict, result_of, rules_name, verdict_of,
    write_point,
};
use super::{MAX_BYTES, SgfGame};
use crate::{Board, DotsView, Move, Point, Property, Side, Transcript};

const NODES_PER_LINE: usize = 16;

impl SgfGame {
    /// Cuts the transcript off after the moves so far, because someone took over a seat there.
    pub fn hand_over(&mut self) {
        let played = self.moves.len();
        let Some(transcript) = &mut self.setup.transcript else {
            return;
        };
        if played < transcript.moves.len() {
            let transcript = Arc::make_mut(transcript);
            transcript.moves.truncate(played);
            transcript.verdict = None;
            transcript.properties.retain(|it| it.name != "RE");
            self.setup.turns.truncate(played + 1);
        }
    }

    /// The game as the text of an SGF file: one dot to a node, grounding as an empty move, chains only under Polish
    /// rules, and all that its transcript says.
    ///
    /// # Errors
    /// If the fields are not a legal game, or the file would exceed [`MAX_BYTES`].
    pub fn write(&self) -> Result<String, Invalid> {
        let transcript = self.setup.transcript.clone().unwrap_or_default();
        check_names(&transcript)?;
        let pairs = self.moves.iter().zip(&transcript.moves);
        let followed = pairs.take_while(|(own, it)| **own == it.chosen).count();

        let mut nodes = Vec::new();
        let end = self.replay_with(|before, chosen, after| {
            // SGF has no such moves. An agreed end shows in the result.
            if chosen.is_negotiation() {
                return;
            }
            let (chains, properties) = match transcript.moves[..followed].get(nodes.len()) {
                Some(it) => (it.chains.clone(), it.properties.as_slice()),
                None if transcript.polish => (new_chains(before.board(), after.board()), &[][..]),
                None => (Vec::new(), &[][..]),
            };
            let played = Property::new(colour(before.side()), write_move(chosen, &chains));
            nodes.push(write_node([&played].into_iter().chain(properties)));
        })?;

        // The file's result is kept only by the game that it speaks of.
        let mut kept = transcript.properties.clone();
        let is_same_game = followed == self.moves.len() && followed == transcript.moves.len();
        let verdict = Property::find(&kept, "RE").and_then(read_verdict);
        if !is_same_game || verdict != verdict_of(&end) {
            kept.retain(|property| property.name != "RE");
        }
        let mut root = self.root(&end, transcript.polish);
        root.retain(|own| Property::find(&kept, &own.name).is_none());

        let mut lines = vec![write_node(root.iter().chain(&kept))];
        lines.extend(nodes.chunks(NODES_PER_LINE).map(<[String]>::concat));
        let text = format!("({})\n", lines.join("\n"));
        if text.len() > MAX_BYTES {
            return Err(Invalid::new(format!(
                "an SGF file may have {} MiB at most; save the game as a record",
                MAX_BYTES >> 20
            )));
        }
        Ok(text)
    }

    /// The properties that Grab itself writes in the root node.
    fn root(&self, end: &DotsView, polish: bool) -> Vec<Property> {
        let size = match (self.options.width, self.options.height) {
            (width, height) if width == height => width.to_string(),
            (width, height) => format!("{width}:{height}"),
        };
        let mut root = vec![
            Property::new("FF", "4"),
            Property::new("GM", DOTS_GAME_TYPE),
            Property::new("CA", "UTF-8"),
            Property::new("AP", concat!("Grab:", env!("CARGO_PKG_VERSION"))),
            Property::new("SZ", size),
            Property::new("RU", rules_name(&self.options, polish)),
        ];
        for (name, player) in ["PB", "PW"].into_iter().zip(&self.names) {
            if !player.is_empty() {
                root.push(Property::new(name, player));
            }
        }
        if let Some(result) = result_of(end) {
            root.push(Property::new("RE", result));
        }
        for (name, dots) in [("AB", &self.setup.first), ("AW", &self.setup.second)] {
            if !dots.is_empty() {
                root.push(Property {
                    name: name.to_owned(),
                    values: dots.iter().copied().map(write_point).collect(),
                });
            }
        }
        if self.setup.turns.first() == Some(&Side::Second) {
            root.push(Property::new("PL", "W"));
        }
        root
    }
}

/// Refuses transcript properties that would be read back as a move, as the board's layout or as broken SGF. An edited
/// record may hold them.
fn check_names(transcript: &Transcript) -> Result<(), Invalid> {
    let of_moves = transcript.moves.iter().flat_map(|it| &it.properties);
    for Property { name, values } in transcript.properties.iter().chain(of_moves) {
        let is_capital = |letter: char| letter.is_ascii_uppercase() || letter.is_ascii_digit();
        let is_name = !name.is_empty() && name.chars().all(is_capital);
        let is_reserved = LAYOUT.contains(&name.as_str()) || read_colour(name).is_some();
        if !is_name || is_reserved || values.is_empty() {
            return Err(Invalid::new(format!(
                "SGF has no place for the transcript's property `{}`; remove it from the record",
                plain(name, 20)
            )));
        }
    }
    Ok(())
}

/// The chains of what the rules captured between two positions.
fn new_chains(before: &Board, after: &Board) -> Vec<Vec<Point>> {
    let captured: BTreeSet<Point> = after.captured_since(before).collect();
    let mut bases = after.bases();
    bases.retain(|base| base.points.iter().any(|point| captured.contains(point)));
    bases
        .iter()
        .map(|base| base.outline.iter().map(|&[from, _]| from).collect())
        .collect()
}

fn write_move(chosen: Move, chains: &[Vec<Point>]) -> String {
    let Move::Place(point) = chosen else {
        return String::new();
    };
    let mut text = write_point(point);
    for chain in chains {
        text.push('.');
        text.extend(chain.iter().chain(chain.first()).copied().map(write_point));
    }
    text
}

/// A node may have each name once, so a second comment, say, begins another.
fn write_node<'a>(properties: impl Iterator<Item = &'a Property>) -> String {
    let mut text = String::from(";");
    let mut names = BTreeSet::new();
    for Property { name, values } in properties {
        if !names.insert(name) {
            text.push(';');
            names = BTreeSet::from([name]);
        }
        text.push_str(name);
        for value in values {
            let escaped = value.replace('\\', "\\\\").replace(']', "\\]");
            text.extend(["[", &escaped, "]"]);
        }
    }
    text
}
