//! The page round the client: what happens to it, and what the client can ask of it.

use std::time::Duration;

use async_channel::{Receiver, Sender};
use grab_play::share::LINK_MARK;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::promise::{BrowserError, detached};

/// What stands between the page's address and that of a file to open.
const OPEN_MARK: &str = "#open=";

#[wasm_bindgen(module = "/js/page.js")]
extern "C" {
    fn listen(listener: JsValue);
    #[wasm_bindgen(catch, js_name = fetchFile)]
    async fn fetch_file(address: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = releaseFolder)]
    fn release_folder() -> String;
    #[wasm_bindgen(js_name = setAlarm)]
    fn set_alarm_in(milliseconds: Option<i32>);
    #[wasm_bindgen(js_name = sleep)]
    async fn sleep_for(milliseconds: f64);

    /// Lets the player choose files, which come as [`PageEvent::File`]s.
    #[wasm_bindgen(js_name = pickFiles)]
    pub fn pick_files();
    /// Saves a file as a download.
    pub fn download(name: &str, text: &str);
    /// Opens another of the site's pages in a new tab.
    #[wasm_bindgen(js_name = openPage)]
    pub fn open_page(address: &str);
    /// The page's address.
    pub fn address() -> String;
    /// Puts a text on the clipboard.
    pub fn copy(text: &str);
    /// Asks for the clipboard's text, which comes as [`PageEvent::Pasted`].
    #[wasm_bindgen(js_name = askForPaste)]
    pub fn ask_for_paste();
    /// Fills the screen, or stops doing so. The outcome comes as [`PageEvent::FullScreen`].
    #[wasm_bindgen(js_name = setFullScreen)]
    pub fn set_full_screen(is_wanted: bool);
    /// The page's width and height.
    pub fn size() -> Vec<u32>;
    /// Whether the device is mostly worked by touch.
    #[wasm_bindgen(js_name = hasTouchScreen)]
    pub fn has_touch_screen() -> bool;
    /// Whether the player has asked the system for fewer animations.
    #[wasm_bindgen(js_name = prefersReducedMotion)]
    pub(crate) fn prefers_reduced_motion() -> bool;
    /// 32 bytes that nobody can guess.
    #[wasm_bindgen(js_name = randomBytes)]
    pub fn random_bytes() -> Vec<u8>;
    /// Tells the page's own script that the client is `ready` or has `failed`, or gives a test its `probe`.
    pub fn report(kind: &str, detail: &str);
}

#[wasm_bindgen(module = "/js/keyboard.js")]
extern "C" {
    #[wasm_bindgen(js_name = show)]
    fn show_field(text: &str, listener: JsValue);
    /// Takes the field for typing away, and the keyboard with it.
    #[wasm_bindgen(js_name = hide)]
    pub fn hide_keyboard();
}

#[wasm_bindgen(module = "/js/speaker.js")]
extern "C" {
    #[wasm_bindgen(js_name = listenForTouch)]
    fn listen_for_touch();
    /// Plays a sound, once the player has touched the page.
    #[wasm_bindgen(js_name = play)]
    pub fn play_sound(samples: &[f32], sample_rate: u32, volume: f32);
}

/// Something that has happened to the page.
#[derive(Clone, Debug, PartialEq)]
pub enum PageEvent {
    /// A file was dropped or chosen.
    File {
        /// Its name.
        name: String,
        /// What it holds.
        bytes: Vec<u8>,
    },
    /// A file with this name was, but it is over the limit.
    LargeFile(String),
    /// A file with this name was, but the browser could not read it.
    UnreadableFile(String),
    /// A link with this share code was followed.
    PlayLink(String),
    /// A link to the file with this address was followed.
    OpenLink(String),
    /// The player pressed the keys for copying.
    Copy,
    /// The player pressed the keys for cutting.
    Cut,
    /// The player pressed the keys for pasting this.
    Paste(String),
    /// The clipboard's text, which was asked for.
    Pasted(String),
    /// The field for typing now holds this.
    Typed(String),
    /// The player has finished typing.
    Entered,
    /// The page has begun or ceased to fill the screen.
    FullScreen(bool),
}

impl PageEvent {
    fn of(kind: &str, text: String, bytes: Option<Vec<u8>>) -> Option<Self> {
        Some(match kind {
            "file" => Self::File {
                name: text,
                bytes: bytes?,
            },
            "large file" => Self::LargeFile(text),
            "unreadable file" => Self::UnreadableFile(text),
            "link" => match text.strip_prefix(LINK_MARK) {
                Some(code) => Self::PlayLink(code.to_owned()),
                None => Self::OpenLink(text.strip_prefix(OPEN_MARK)?.to_owned()),
            },
            "copy" => Self::Copy,
            "cut" => Self::Cut,
            "paste" => Self::Paste(text),
            "pasted" => Self::Pasted(text),
            "typed" => Self::Typed(text),
            "entered" => Self::Entered,
            "full screen" => Self::FullScreen(true),
            "windowed" => Self::FullScreen(false),
            _ => return None,
        })
    }
}

/// What has happened to the page and has not been taken yet.
pub struct PageEvents {
    sender: Sender<PageEvent>,
    receiver: Receiver<PageEvent>,
    waker: std::task::Waker,
}

impl PageEvents {
    /// Begins to listen. `waker` is woken by each event, and by the alarm.
    pub fn listen(waker: std::task::Waker) -> Self {
        let (sender, receiver) = async_channel::unbounded();
        let events = Self {
            sender,
            receiver,
            waker,
        };
        listen(events.listener());
        listen_for_touch();
        events
    }

    /// The oldest event.
    pub fn take(&self) -> Option<PageEvent> {
        self.receiver.try_recv().ok()
    }

    /// Brings up a field for typing that holds this text, and with it a phone's keyboard.
    pub fn show_keyboard(&self, text: &str) {
        show_field(text, self.listener());
    }

    fn listener(&self) -> JsValue {
        let sender = self.sender.clone();
        let waker = self.waker.clone();
        let listener = move |kind: String, text: String, bytes: Option<Vec<u8>>| {
            if let Some(event) = PageEvent::of(&kind, text, bytes) {
                let _ = sender.try_send(event);
            }
            waker.wake_by_ref();
        };
        Closure::<dyn Fn(String, String, Option<Vec<u8>>)>::new(listener).into_js_value()
    }
}

/// Has the alarm ring after this time, and not when it was due to. A time of weeks means never.
pub fn set_alarm(delay: Duration) {
    set_alarm_in(i32::try_from(delay.as_micros().div_ceil(1000)).ok());
}

pub(crate) async fn sleep(time: Duration) {
    sleep_for(time.as_secs_f64() * 1000.0).await;
}

/// The address of one of this release's files.
pub(crate) fn release_file(name: &str) -> String {
    release_folder() + name
}

/// Fetches a file from the page's own host.
pub(crate) fn fetch(address: String) -> impl Future<Output = Result<Vec<u8>, BrowserError>> + Send {
    detached(async move { Ok(Uint8Array::new(&fetch_file(&address).await?).to_vec()) })
}
