//! A recorded game in which any position can be reached quickly.

use grab_game::{Game, PlayerId, View};
use grab_match::{Match, Record};

use crate::task::Progress;
use crate::ui::chart::Sample;

/// About how many positions are kept whole.
const CHECKPOINTS: usize = 100;
/// About how many positions the chart is drawn through.
const SAMPLES: usize = 240;

/// A record that has been played through. Position `n` is the one after `n` events.
pub(crate) struct Timeline<G: Game> {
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
    pub(crate) fn new(record: Record<G>, progress: &Progress) -> Result<Self, String> {
        let mut game = Match::resume(record.truncated(0)).map_err(|invalid| invalid.to_string())?;
        let end = record.events.len();
        let (stride, sample_stride) = (
            end.div_ceil(CHECKPOINTS).max(1),
            end.div_ceil(SAMPLES).max(1),
        );
        let (mut checkpoints, mut round_starts, mut samples) = (Vec::new(), Vec::new(), Vec::new());
        for position in 0..=end {
            let (view, at) = (game.view(), position as f32 / end.max(1) as f32);
            if position % stride == 0 {
                checkpoints.push(game.game().clone());
                progress.reach(at)?;
            }
            if position % sample_stride == 0 || position == end {
                samples.push(Sample {
                    at,
                    scores: PlayerId::all(view.seats())
                        .map(|it| view.score(it) as f32)
                        .collect(),
                });
            }
            if round_starts.len() < view.round() as usize {
                round_starts.push(position);
            }
            if let Some(event) = record.events.get(position) {
                game.apply(event.clone())
                    .map_err(|why| format!("event {} cannot be played: {why}", position + 1))?;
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
    pub(crate) fn record(&self) -> &Record<G> {
        &self.record
    }

    /// The last position.
    pub(crate) fn end(&self) -> usize {
        self.record.events.len()
    }

    /// The scores, for the chart.
    pub(crate) fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// The game at a position up to the [`end`](Timeline::end).
    pub(crate) fn at(&self, position: usize) -> G {
        let checkpoint = position / self.stride;
        let mut game = self.checkpoints[checkpoint].clone();
        (checkpoint * self.stride..position).for_each(|event| drop(self.advance(&mut game, event)));
        game
    }

    /// Takes a game that stands at `position` to the next one, and returns the move if it was one.
    pub(crate) fn advance(&self, game: &mut G, position: usize) -> Option<G::Move> {
        self.record.events.get(position)?.apply_to(game).ok()?
    }

    /// The first position of the next round, or the end.
    pub(crate) fn round_after(&self, position: usize) -> usize {
        self.round_starts
            .iter()
            .copied()
            .find(|&start| start > position)
            .unwrap_or(self.end())
    }

    /// The last start of a round before a position.
    pub(crate) fn round_before(&self, position: usize) -> usize {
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
    use crate::task::Waker;

    #[test]
    fn every_position_is_the_one_that_was_played() {
        let mut game =
            Match::<Grab>::new(GrabOptions::default(), vec![Seat::human("A"); 3], 1.into())
                .unwrap();
        let (mut rng, mut frames) = (Rng::new(1), vec![game.view().frame()]);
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
            Timeline::new(game.record().clone(), &Progress::new(&Waker::default())).unwrap();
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
