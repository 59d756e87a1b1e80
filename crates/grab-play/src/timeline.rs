//! A recorded game in which any position can be reached quickly.

use futures_lite::future::yield_now;
use grab_game::{Game, Invalid, PlayerId, View};
use grab_match::{Match, Record};

use crate::platform::PlatformError;

/// About how many positions are kept whole.
const CHECKPOINTS: usize = 100;
/// About how many positions the chart is drawn through.
const SAMPLES: usize = 240;

/// Every seat's score at one point of a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    /// How far into the game, from 0 to 1.
    pub at: f32,
    /// By seat.
    pub scores: Vec<f32>,
}

/// Why a record cannot be played through.
#[derive(Debug, thiserror::Error)]
pub enum BadRecord {
    /// Its start breaks the rules.
    #[error(transparent)]
    Start(#[from] Invalid),
    /// One of its events does.
    #[error("event {number} cannot be played: {refusal}")]
    Event {
        /// Counted from 1.
        number: usize,
        /// What the rules say.
        refusal: PlatformError,
    },
}

/// A record that has been played through. Position `n` is the one after `n` events.
pub struct Timeline<G: Game> {
    record: Record<G>,
    checkpoints: Vec<G>,
    stride: usize,
    round_starts: Vec<usize>,
    samples: Vec<Sample>,
}

impl<G: Game> Timeline<G> {
    /// Plays a record through.
    ///
    /// # Errors
    /// If it breaks the rules.
    pub async fn new(record: Record<G>) -> Result<Self, BadRecord> {
        let mut game = Match::resume(record.truncated(0))?;
        let end = record.events.len();
        let stride = end.div_ceil(CHECKPOINTS).max(1);
        let sample_stride = end.div_ceil(SAMPLES).max(1);
        let mut checkpoints = Vec::new();
        let mut round_starts = Vec::new();
        let mut samples = Vec::new();
        for position in 0..=end {
            let view = game.view();
            let at = position as f32 / end.max(1) as f32;
            if position % stride == 0 {
                checkpoints.push(game.game().clone());
                // Here the work can be cancelled.
                yield_now().await;
            }
            if position % sample_stride == 0 || position == end {
                samples.push(Sample {
                    at,
                    scores: PlayerId::all(view.seats())
                        .map(|seat| view.score(seat) as f32)
                        .collect(),
                });
            }
            if round_starts.len() < view.round() as usize {
                round_starts.push(position);
            }
            if let Some(event) = record.events.get(position) {
                game.apply(event.clone())
                    .map_err(|refusal| BadRecord::Event {
                        number: position + 1,
                        refusal: refusal.into(),
                    })?;
            }
        }
        Ok(Self {
            record,
            checkpoints,
            stride,
            round_starts,
            samples,
        })
    }

    /// The record.
    pub fn record(&self) -> &Record<G> {
        &self.record
    }

    /// The last position.
    pub fn end(&self) -> usize {
        self.record.events.len()
    }

    /// The scores, for the chart.
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// The game at a position up to the [`end`](Timeline::end).
    pub fn at(&self, position: usize) -> G {
        let checkpoint = position / self.stride;
        let mut game = self.checkpoints[checkpoint].clone();
        for event in checkpoint * self.stride..position {
            self.advance(&mut game, event);
        }
        game
    }

    /// Takes a game that stands at `position` to the next one, and returns the move if it was one.
    pub fn advance(&self, game: &mut G, position: usize) -> Option<G::Move> {
        self.record.events.get(position)?.apply_to(game).ok()?
    }

    /// The position after each round, from round 0, which is the start. The last is the [`end`](Timeline::end), also
    /// in the middle of a round.
    pub fn round_ends(&self) -> impl Iterator<Item = usize> {
        let starts = self.round_starts.iter().copied();
        let begun = starts.filter(|&start| start < self.end());
        begun.chain([self.end()])
    }

    /// The first position of the next round, or the end.
    pub fn round_after(&self, position: usize) -> usize {
        self.round_starts
            .iter()
            .copied()
            .find(|&start| start > position)
            .unwrap_or(self.end())
    }

    /// The last start of a round before a position.
    pub fn round_before(&self, position: usize) -> usize {
        self.round_starts
            .iter()
            .copied()
            .rfind(|&start| start < position)
            .unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use grab_core::{Grab, GrabOptions};
    use grab_game::Rng;
    use grab_match::{Event, FaultKind, Seat};

    use super::*;

    #[test]
    fn every_position_is_the_one_that_was_played() {
        let mut game =
            Match::<Grab>::new(GrabOptions::default(), vec![Seat::human("A"); 3], 1.into())
                .unwrap();
        let mut rng = Rng::new(1);
        let mut frames = vec![game.view().frame()];
        for position in 0..333 {
            let event = match position {
                40 => Event::Fault(FaultKind::Panic),
                90 => Event::HandOver(PlayerId(1), Box::new(Seat::robot("B"))),
                200 => Event::Resign(PlayerId(2)),
                _ => Event::Move(Grab::random_move(game.view(), &mut rng)),
            };
            game.apply(event).unwrap();
            frames.push(game.view().frame());
        }
        let timeline =
            futures_lite::future::block_on(Timeline::new(game.record().clone())).unwrap();
        for (position, frame) in frames.iter().enumerate() {
            assert_eq!(
                timeline.at(position).view().frame(),
                *frame,
                "position {position}"
            );
        }
        assert_eq!(
            [0, 3, 4].map(|position| timeline.round_after(position)),
            [3, 6, 6]
        );
        assert_eq!(
            [0, 3, 4].map(|position| timeline.round_before(position)),
            [0, 0, 3]
        );
        let last = timeline.samples().last().unwrap();
        assert_eq!(
            (last.at, last.scores[0]),
            (1.0, game.view().score(PlayerId(0)) as f32)
        );
    }
}
