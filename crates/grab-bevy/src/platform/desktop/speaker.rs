//! Plays the client's sounds, on a thread that owns the audio device.
//!
//! Bevy's own audio opens the device once and never hears of its loss. ALSA's stream then reports the same error in a
//! tight loop for as long as the program runs.

use std::collections::{HashMap, HashSet};
use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use rodio::buffer::SamplesBuffer;
use rodio::cpal::traits::HostTrait;
use rodio::cpal::{self, StreamError};
use rodio::{DeviceSinkBuilder, DeviceTrait, MixerDeviceSink, Source};

use crate::feedback::{SAMPLE_RATE, Sound};
use crate::storage::UserSettings;

/// The pause after no device could be opened. It doubles each time, since ALSA complains on the terminal at each try.
const FIRST_PAUSE: Duration = Duration::from_secs(1);
/// How long a broken stream is held up at each error, until it is closed.
const ERROR_PAUSE: Duration = Duration::from_millis(50);

pub(super) fn plugin(app: &mut App) {
    let (sender, orders) = mpsc::channel();
    let speaker = Speaker::new(sender.clone());
    std::thread::spawn(move || speaker.run(&orders));
    app.insert_resource(Orders(sender))
        .add_systems(PostUpdate, play_sounds);
}

/// The way to the speaker's thread.
#[derive(Resource)]
struct Orders(Sender<Order>);

/// Plays each of the frame's sounds once.
fn play_sounds(mut sounds: MessageReader<Sound>, orders: Res<Orders>, settings: Res<UserSettings>) {
    let sounds: HashSet<_> = sounds.read().copied().collect();
    if settings.mute {
        return;
    }
    let volume = settings.volume.powi(2);
    for sound in sounds {
        // The game goes on in silence if the thread has ended.
        let _ = orders.0.send(Order::Play { sound, volume });
    }
}

enum Order {
    Play {
        sound: Sound,
        volume: f32,
    },
    /// The stream with this number has failed.
    Broken(u64),
}

/// Opens a device when there is something to play, and closes it when it fails.
struct Speaker {
    sender: Sender<Order>,
    stream: Option<MixerDeviceSink>,
    stream_number: u64,
    next_try: Instant,
    pause: Duration,
}

impl Speaker {
    fn new(sender: Sender<Order>) -> Self {
        Self {
            sender,
            stream: None,
            stream_number: 0,
            next_try: Instant::now(),
            pause: FIRST_PAUSE,
        }
    }

    fn run(mut self, orders: &Receiver<Order>) {
        let mut clips = HashMap::new();
        for order in orders {
            match order {
                Order::Play { sound, volume } => {
                    if let Some(stream) = self.stream() {
                        let clip = clips.entry(sound).or_insert_with(|| clip(sound));
                        stream.mixer().add(clip.clone().amplify(volume));
                    }
                }
                Order::Broken(number) if number == self.stream_number => self.stream = None,
                Order::Broken(_) => {}
            }
        }
    }

    fn stream(&mut self) -> Option<&MixerDeviceSink> {
        if self.stream.is_none() && Instant::now() >= self.next_try {
            self.stream_number += 1;
            self.stream = self.open();
            if self.stream.is_some() {
                self.pause = FIRST_PAUSE;
            } else {
                self.next_try = Instant::now() + self.pause;
                self.pause *= 2;
            }
        }
        self.stream.as_ref()
    }

    /// Opens the default device, or else any real one.
    fn open(&self) -> Option<MixerDeviceSink> {
        let sender = self.sender.clone();
        let number = self.stream_number;
        let on_error = move |error| {
            if !matches!(error, StreamError::BufferUnderrun) {
                let _ = sender.send(Order::Broken(number));
                std::thread::sleep(ERROR_PAUSE);
            }
        };
        let open = |device| {
            let builder = DeviceSinkBuilder::from_device(device).ok()?;
            let builder = builder.with_error_callback(on_error.clone());
            let mut stream = builder.open_sink_or_fallback().ok()?;
            stream.log_on_drop(false);
            Some(stream)
        };
        let host = cpal::default_host();
        let default = host.default_output_device().and_then(open);
        default.or_else(|| host.output_devices().ok()?.filter(is_real).find_map(open))
    }
}

/// ALSA's `null` device takes samples as fast as a core can make them.
fn is_real(device: &cpal::Device) -> bool {
    device
        .description()
        .is_ok_and(|it| it.driver().is_some_and(|driver| driver != "null"))
}

fn clip(sound: Sound) -> SamplesBuffer {
    let rate = const { NonZero::new(SAMPLE_RATE).unwrap() };
    SamplesBuffer::new(NonZero::<u16>::MIN, rate, sound.samples())
}
