//! Playing a file's moves, and noting what it says about each.

use grab_game::text::plain;

use super::Refused;
use super::values::{LAYOUT, read_colour, read_point, read_points};
use crate::{DotsView, IllegalMove, Move, Point, Property, Side, TranscribedMove, Transcript};

/// Why a file's move is not played.
#[derive(Debug, thiserror::Error)]
enum Reason {
    #[error("a position cannot be edited once play has begun")]
    Edit,
    #[error("a point is written as two letters")]
    NoPoint,
    #[error("grounding would end the game, but the file has later moves")]
    EarlyGrounding,
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

/// A game as far as it has been played.
pub(super) struct Replay {
    pub(super) view: DotsView,
    pub(super) transcript: Transcript,
    pub(super) resigned: Option<Side>,
    /// Who made each move.
    sides: Vec<Side>,
    /// How many moves there are up to the last that was made out of turn.
    irregular: usize,
}

impl Replay {
    pub(super) fn new(start: DotsView, polish: bool, properties: Vec<Property>) -> Self {
        Self {
            view: start,
            transcript: Transcript {
                polish,
                properties,
                ..Transcript::default()
            },
            resigned: None,
            sides: Vec::new(),
            irregular: 0,
        }
    }

    /// Plays the moves among the properties, and stops at the first that is refused.
    pub(super) fn play(&mut self, body: Vec<Property>) -> Result<(), Refused> {
        let moves = body.iter().filter(|it| read_colour(&it.name).is_some());
        let total: usize = moves.map(|property| property.values.len()).sum();
        for property in body {
            let name = property.name.as_str();
            if let Some(side) = read_colour(name) {
                // playdots.ru writes several moves in one property.
                for value in &property.values {
                    let is_last = self.sides.len() + 1 >= total;
                    self.play_value(side, value, is_last).map_err(|reason| {
                        self.refuse(total, format!("{name}[{}]", plain(value, 20)), &reason)
                    })?;
                }
            } else if ["AB", "AW", "AE"].contains(&name) {
                return Err(self.refuse(total, property.name, &Reason::Edit));
            } else if !LAYOUT.contains(&name) {
                match self.transcript.moves.last_mut() {
                    Some(last) => last.properties.push(property),
                    None => self.transcript.properties.push(property),
                }
            }
        }
        Ok(())
    }

    /// The value for [`DotsSetup::turns`](crate::DotsSetup::turns), once there is a move to tell it.
    pub(super) fn turns(&self) -> Option<Vec<Side>> {
        let opener = *self.sides.first()?;
        let mut length = self.irregular;
        if opener == Side::Second {
            length = length.max(1);
        }
        Some(self.sides[..length].to_vec())
    }

    fn play_value(&mut self, side: Side, value: &str, is_last: bool) -> Result<(), Reason> {
        if self.resigned.is_some() || self.view.finish().is_some() {
            return Err(IllegalMove::GameOver.into());
        }
        if value.trim().eq_ignore_ascii_case("resign") {
            self.resigned = Some(side);
            return Ok(());
        }
        let mut parts = value.split('.');
        let chosen = match parts.next().and_then(read_point) {
            Some(point) => Move::Place(point),
            None if !value.trim().is_empty() => return Err(Reason::NoPoint),
            None if is_last => Move::Ground,
            None => return Err(Reason::EarlyGrounding),
        };
        // Under other rules, the captures follow from the dot.
        let mut chains = None;
        if self.transcript.polish {
            let written = parts.filter(|part| !part.trim().is_empty());
            chains = Some(written.map(read_chain).collect::<Result<Vec<_>, _>>()?);
        }

        let on_turn = std::mem::replace(&mut self.view.side, side);
        self.view.play_then(chosen, chains.as_deref(), None)?;
        self.sides.push(side);
        if side != on_turn && self.sides.len() > 1 {
            self.irregular = self.sides.len();
        }
        self.transcript.moves.push(TranscribedMove {
            chosen,
            chains: chains.unwrap_or_default(),
            properties: Vec::new(),
        });
        Ok(())
    }

    fn refuse(&self, total: usize, written: String, reason: &Reason) -> Refused {
        let mut number = self.sides.len() + 1;
        if self.resigned.is_some() {
            // The file counts a resignation as a move.
            number += 1;
        }
        Refused {
            number,
            of: total.max(number),
            written,
            reason: reason.to_string(),
        }
    }
}

fn read_chain(text: &str) -> Result<Vec<Point>, Reason> {
    let mut chain = read_points(text).ok_or(Reason::NoPoint)?;
    if chain.first() == chain.last() {
        chain.pop();
    }
    Ok(chain)
}
