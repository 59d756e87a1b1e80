//! The game's sounds, synthesised from a few soft notes and drum beats each.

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
    /// A star is awarded.
    Star,
    /// The player's armies set out.
    March,
    /// The player's armies sweep over a country.
    Conquest,
    /// An attack by the player, or on the player, is thrown back.
    Clash,
    /// A battle between others, far away.
    Skirmish,
    /// One of the player's countries has fallen.
    LandLost,
    /// Somebody has lost their last country.
    Knockout,
    /// Cannon, and the player's ship has won.
    PirateBeaten,
    /// Cannon, and the player's ship has lost.
    ShipBeaten,
    /// A ship's bell and a shower of coins: the player has delivered.
    Delivery,
}

/// What a note is played on.
#[derive(Clone, Copy)]
enum Instrument {
    /// A wooden bar: the fundamental, and a brighter partial that dies away sooner.
    Bar,
    /// A drum, whose pitch falls.
    Drum,
    /// Metal, whose partials are out of tune.
    Bell,
}

/// A struck note: when it starts and how long it rings, in seconds, and its pitch in semitones above middle C.
struct Note {
    start: f32,
    length: f32,
    pitch: f32,
    instrument: Instrument,
    loudness: f32,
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
        use Instrument::{Bar, Bell, Drum};

        let voices = match self {
            Sound::Tap => vec![Bar.plays(&[7.0], 0.0, 0.11, 0.3)],
            Sound::Gain => vec![Bar.plays(&[12.0, 19.0], 0.06, 0.26, 0.3)],
            Sound::Loss => vec![Bar.plays(&[2.0, -3.0], 0.08, 0.24, 0.3)],
            Sound::Refused => vec![Bar.plays(&[-7.0, -7.0], 0.1, 0.09, 0.3)],
            Sound::Chime => vec![Bar.plays(&[24.0], 0.0, 0.45, 0.3)],
            Sound::Victory => vec![Bar.plays(&[7.0, 12.0, 16.0, 19.0, 24.0], 0.11, 0.8, 0.3)],
            Sound::Defeat => vec![Bar.plays(&[7.0, 3.0, 0.0, -5.0], 0.2, 0.8, 0.3)],
            Sound::Star => vec![Bell.plays(&[24.0, 31.0], 0.05, 0.45, 0.22)],
            Sound::March => vec![Drum.plays(&[-5.0, -8.0, -5.0], 0.07, 0.06, 0.16)],
            Sound::Conquest => vec![
                Drum.plays(&[-12.0], 0.0, 0.18, 0.3),
                Bar.plays(&[12.0, 16.0, 19.0], 0.055, 0.28, 0.24),
            ],
            Sound::Clash => vec![
                Bell.plays(&[18.0, 13.0], 0.045, 0.14, 0.2),
                Drum.plays(&[-7.0, -12.0], 0.09, 0.12, 0.24),
            ],
            Sound::Skirmish => vec![Drum.plays(&[0.0], 0.0, 0.06, 0.09)],
            Sound::LandLost => vec![
                Drum.plays(&[-17.0], 0.0, 0.35, 0.38),
                Bar.plays(&[3.0, -1.0, -6.0], 0.08, 0.3, 0.24),
            ],
            Sound::Knockout => vec![
                Drum.plays(&[-19.0, -19.0], 0.14, 0.4, 0.3),
                Bell.plays(&[0.0, 7.0, 12.0], 0.14, 0.9, 0.18),
            ],
            Sound::PirateBeaten => vec![
                cannon(),
                later(0.6, Bar.plays(&[12.0, 16.0, 19.0], 0.07, 0.35, 0.24)),
            ],
            Sound::ShipBeaten => vec![
                cannon(),
                later(0.6, Bar.plays(&[3.0, -1.0, -6.0], 0.11, 0.4, 0.24)),
            ],
            Sound::Delivery => vec![
                Bell.plays(&[14.0, 14.0], 0.18, 0.5, 0.2),
                later(
                    0.62,
                    Bar.plays(&[19.0, 23.0, 26.0, 31.0, 35.0], 0.06, 0.4, 0.2),
                ),
            ],
        };
        voices.into_iter().flatten().collect()
    }
}

/// Three shots, and a hit.
fn cannon() -> Vec<Note> {
    let mut notes = Instrument::Drum.plays(&[-19.0, -16.0, -19.0], 0.15, 0.22, 0.36);
    notes.extend(later(
        0.56,
        Instrument::Drum.plays(&[-22.0], 0.0, 0.4, 0.36),
    ));
    notes
}

/// The same notes after some seconds.
fn later(seconds: f32, mut notes: Vec<Note>) -> Vec<Note> {
    for note in &mut notes {
        note.start += seconds;
    }
    notes
}

impl Instrument {
    /// Notes of one length that follow each other at a gap, in seconds.
    fn plays(self, pitches: &[f32], gap: f32, length: f32, loudness: f32) -> Vec<Note> {
        let note = |(index, &pitch)| Note {
            start: index as f32 * gap,
            length,
            pitch,
            instrument: self,
            loudness,
        };
        pitches.iter().enumerate().map(note).collect()
    }
}

impl Note {
    fn at(&self, time: f32) -> f32 {
        const MIDDLE_C: f32 = 261.63;
        const ATTACK: f32 = 0.004;
        let time = time - self.start;
        if !(0.0..self.length).contains(&time) {
            return 0.0;
        }
        let phase = TAU * MIDDLE_C * (self.pitch / 12.0).exp2() * time;
        let progress = time / self.length;
        let fade = (1.0 - progress).powi(3);
        let wave = match self.instrument {
            Instrument::Bar => phase.sin() + 0.3 * fade * (4.0 * phase).sin(),
            Instrument::Drum => {
                let phase = phase * (1.3 - 0.4 * progress);
                phase.sin() + 0.35 * fade * (2.3 * phase).sin()
            }
            Instrument::Bell => {
                phase.sin() + 0.45 * (2.76 * phase).sin() + 0.3 * fade * (5.4 * phase).sin()
            }
        };
        self.loudness * (time / ATTACK).min(1.0) * fade * wave
    }
}

#[cfg(test)]
mod tests {
    use super::Sound::*;

    #[test]
    fn every_sound_is_audible_and_neither_clips_nor_clicks() {
        let plain = [Tap, Gain, Loss, Refused, Chime, Victory, Defeat, Star];
        let of_armies = [March, Conquest, Clash, Skirmish, LandLost, Knockout];
        let of_ships = [PirateBeaten, ShipBeaten, Delivery];
        for sound in plain.into_iter().chain(of_armies).chain(of_ships) {
            // These two are heard many times in a round, so they stay in the background.
            let range = if matches!(sound, March | Skirmish) {
                0.05..0.2
            } else {
                0.2..1.0
            };
            let samples = sound.samples();
            let peak = samples
                .iter()
                .map(|sample| sample.abs())
                .fold(0.0, f32::max);
            assert!(range.contains(&peak), "{sound:?} peaks at {peak}");
            assert!(
                samples[0].abs() < 0.001 && samples[samples.len() - 1].abs() < 0.001,
                "{sound:?}"
            );
        }
    }
}
