//! Plays the sounds that the shell asks for.

use std::collections::HashMap;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use bevy::audio::{AddAudioSource, ChannelCount, SampleRate, Source, Volume};
use bevy::prelude::*;

use super::Step;
use crate::shell::Shell;
use crate::ui::sound::{SAMPLE_RATE, Sound};

pub(super) fn plugin(app: &mut App) {
    app.add_audio_source::<Clip>()
        .add_systems(Update, (drop_unplayed, play).chain().in_set(Step::Present));
}

#[derive(Asset, Clone, TypePath)]
struct Clip {
    samples: Arc<[f32]>,
    played: usize,
}

fn play(
    mut commands: Commands,
    mut shell: NonSendMut<Shell>,
    mut clips: ResMut<Assets<Clip>>,
    mut made: Local<HashMap<Sound, Handle<Clip>>>,
) {
    let (sounds, volume) = shell.take_sounds();
    for sound in sounds {
        let clip = made.entry(sound).or_insert_with(|| {
            clips.add(Clip {
                samples: sound.samples().into(),
                played: 0,
            })
        });
        commands.spawn((
            AudioPlayer(clip.clone()),
            PlaybackSettings::DESPAWN.with_volume(Volume::Linear(volume)),
        ));
    }
}

/// Without an audio device, the last frame's sounds never start, and would pile up.
fn drop_unplayed(
    mut commands: Commands,
    unplayed: Query<Entity, (With<AudioPlayer<Clip>>, Without<AudioSink>)>,
) {
    unplayed
        .iter()
        .for_each(|sound| commands.entity(sound).despawn());
}

impl Decodable for Clip {
    type Decoder = Clip;

    fn decoder(&self) -> Clip {
        self.clone()
    }
}

impl Iterator for Clip {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.played += 1;
        self.samples.get(self.played - 1).copied()
    }
}

impl Source for Clip {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        NonZero::<u16>::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        const { NonZero::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        Some(Duration::from_secs_f64(
            self.samples.len() as f64 / f64::from(SAMPLE_RATE),
        ))
    }
}
