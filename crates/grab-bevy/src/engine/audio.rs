//! Plays the sounds that the shell asks for, on a thread that owns the audio device.
//!
//! Bevy's own audio opens the device once and never hears of its loss. ALSA's stream then reports the same error in a
//! tight loop for as long as the program runs.

use std::collections::HashMap;
use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use rodio::buffer::SamplesBuffer;
use rodio::cpal::traits::HostTrait;
use rodio::cpal::{self, StreamError};
use rodio::{DeviceSinkBuilder, DeviceTrait, MixerDeviceSink, Source};

use super::Step;
use crate::shell::Shell;
use crate::ui::sound::{SAMPLE_RATE, Sound};

/// The pause after no device could be opened. It doubles each time, since ALSA complains on the terminal at each try.
const FIRST_PAUSE: Duration = Duration::from_secs(1);
/// How long a broken stream is held up at each error, until it is closed.
const ERROR_PAUSE: Duration = Duration::from_millis(50);

pub(super) fn plugin(app: &mut App) {
    let (sender, messages) = mpsc::channel();
    let speaker = Speaker::new(sender.clone());
    std::thread::spawn(move || speaker.run(&messages));
    let play = move |mut shell: NonSendMut<Shell>| {
        let (sounds, volume) = shell.take_sounds();
        for sound in sounds {
            // The game goes on in silence if the thread has ended.
            let _ = sender.send(Message::Play { sound, volume });
        }
    };
    app.add_systems(Update, play.in_set(Step::Present));
}

enum Message {
    Play {
        sound: Sound,
        volume: f32,
    },
    /// The stream with this number has failed.
    Broken(u64),
}

/// Opens a device when there is something to play, and closes it when it fails.
struct Speaker {
    sender: Sender<Message>,
    stream: Option<MixerDeviceSink>,
    stream_number: u64,
    next_try: Instant,
    pause: Duration,
}

impl Speaker {
    fn new(sender: Sender<Message>) -> Self {
        Self {
            sender,
            stream: None,
            stream_number: 0,
            next_try: Instant::now(),
            pause: FIRST_PAUSE,
        }
    }

    fn run(mut self, messages: &Receiver<Message>) {
        let mut clips = HashMap::new();
        for message in messages {
            match message {
                Message::Play { sound, volume } => {
                    if let Some(stream) = self.stream() {
                        let clip = clips.entry(sound).or_insert_with(|| clip(sound));
                        stream.mixer().add(clip.clone().amplify(volume));
                    }
                }
                Message::Broken(number) if number == self.stream_number => self.stream = None,
                Message::Broken(_) => {}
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
                let _ = sender.send(Message::Broken(number));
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
