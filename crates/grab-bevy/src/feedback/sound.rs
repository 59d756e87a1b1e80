//! The game's sounds, synthesised from a few soft notes each.

use std::f32::consts::TAU;

use bevy::prelude::Message;

/// Samples a second.
pub(crate) const SAMPLE_RATE: u32 = 44_100;

/// Something to be heard. The platform plays it.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sound {
    /// A plain move: a dot placed, armies gathered, a ship sailed.
    Tap,
    /// The player took something.
    Gain,
    /// The player lost something, or failed to take it.
    Loss,
    /// A click that the rules refuse.
    Refused,
    /// Attention: it is somebody's turn, or there is a hint.
    Chime,
    /// The game is won.
    Victory,
    /// The game is lost.
    Defeat,
}

/// A struck note: when it starts and how long it rings, in seconds, and its pitch in semitones above middle C.
struct Note {
    start: f32,
    length: f32,
    pitch: f32,
}

impl Sound {
    /// The sound as mono samples between -1 and 1.
    pub(crate) fn samples(self) -> Vec<f32> {
        let notes = self.notes();
        let seconds = notes
            .iter()
            .map(|note| note.start + note.length)
            .fold(0.0, f32::max);
        let times = (0..=(seconds * SAMPLE_RATE as f32) as u32)
            .map(|sample| sample as f32 / SAMPLE_RATE as f32);
        times
            .map(|time| notes.iter().map(|note| note.at(time)).sum())
            .collect()
    }

    fn notes(self) -> Vec<Note> {
        let (pitches, gap, length): (&[f32], f32, f32) = match self {
            Sound::Tap => (&[7.0], 0.0, 0.11),
            Sound::Gain => (&[12.0, 19.0], 0.06, 0.26),
            Sound::Loss => (&[2.0, -3.0], 0.08, 0.24),
            Sound::Refused => (&[-7.0, -7.0], 0.1, 0.09),
            Sound::Chime => (&[24.0], 0.0, 0.45),
            Sound::Victory => (&[7.0, 12.0, 16.0, 19.0, 24.0], 0.11, 0.8),
            Sound::Defeat => (&[7.0, 3.0, 0.0, -5.0], 0.2, 0.8),
        };
        pitches
            .iter()
            .enumerate()
            .map(|(index, &pitch)| Note {
                start: index as f32 * gap,
                length,
                pitch,
            })
            .collect()
    }
}

impl Note {
    /// A wooden bar: the fundamental, and a brighter partial that dies away sooner.
    fn at(&self, time: f32) -> f32 {
        const MIDDLE_C: f32 = 261.63;
        const ATTACK: f32 = 0.004;
        const LOUDNESS: f32 = 0.3;
        let time = time - self.start;
        if !(0.0..self.length).contains(&time) {
            return 0.0;
        }
        let phase = TAU * MIDDLE_C * (self.pitch / 12.0).exp2() * time;
        let fade = (1.0 - time / self.length).powi(3);
        LOUDNESS
            * (time / ATTACK).min(1.0)
            * fade
            * (phase.sin() + 0.3 * fade * (4.0 * phase).sin())
    }
}

#[cfg(test)]
mod tests {
    use super::Sound::*;

    #[test]
    fn every_sound_is_audible_and_neither_clips_nor_clicks() {
        for sound in [Tap, Gain, Loss, Refused, Chime, Victory, Defeat] {
            let samples = sound.samples();
            let peak = samples
                .iter()
                .map(|sample| sample.abs())
                .fold(0.0, f32::max);
            assert!((0.2..1.0).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(
                samples[0].abs() < 0.001 && samples[samples.len() - 1].abs() < 0.001,
                "{sound:?}"
            );
        }
    }
}
