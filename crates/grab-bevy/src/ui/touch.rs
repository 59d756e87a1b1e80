//! Whether the player uses a finger, and the words for one who does.

use bevy::prelude::Resource;
use bevy_egui::egui::{Context, Event, Id, Key, TouchPhase};

/// What texts that were written for a mouse say to a finger. The longer phrases come first.
const PHRASES: [(&str, &str); 7] = [
    ("Point at Ground", "Hold Ground"),
    ("Point at", "Tap"),
    ("under the pointer", "that you have tapped"),
    ("clicked", "tapped"),
    ("clicking", "tapping"),
    ("click", "tap"),
    ("Click", "Tap"),
];

/// Whether the player uses a finger. The first touch sets it, and the platform may do so at the start.
///
/// Targets then have a finger's size, and no text asks for a key or a click. A mouse goes on working as ever.
#[derive(Resource, Default)]
pub(crate) struct TouchInUse(pub bool);

fn flag() -> Id {
    Id::new("touch in use")
}

/// [`TouchInUse`], for a widget.
pub(crate) fn is_in_use(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp(flag())).unwrap_or(false)
}

impl TouchInUse {
    /// Lets the widgets of the next pass know.
    pub(super) fn tell(&self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(flag(), self.0));
    }

    /// Notices the first touch when the finger is lifted, since the layout changes and nothing must move from under it.
    pub(super) fn follow(&mut self, ctx: &Context) {
        let is_lift = |event: &Event| {
            matches!(
                event,
                Event::Touch {
                    phase: TouchPhase::End,
                    ..
                }
            )
        };
        if !self.0 && ctx.input(|input| input.events.iter().any(is_lift)) {
            self.0 = true;
            ctx.request_repaint();
        }
    }
}

/// Picks the text for a mouse and keys, or the one for a finger.
pub(crate) fn either<'a>(ctx: &Context, for_mouse: &'a str, for_finger: &'a str) -> &'a str {
    if is_in_use(ctx) {
        for_finger
    } else {
        for_mouse
    }
}

/// A text of ours as the player is to read it: a finger taps, and has no keys in brackets.
pub(crate) fn worded(ctx: &Context, text: &str) -> String {
    if is_in_use(ctx) {
        for_finger(text)
    } else {
        text.to_owned()
    }
}

fn for_finger(text: &str) -> String {
    let mut text = without_keys(text);
    for (phrase, replacement) in PHRASES {
        text = text.replace(phrase, replacement);
    }
    text
}

/// Drops each bracket that holds only a key, such as " (H)" or " (Ctrl+N)".
fn without_keys(text: &str) -> String {
    let is_key = |name: &str| {
        let last = name.rsplit('+').next().unwrap_or(name);
        name.starts_with(char::is_uppercase) && Key::from_name(last).is_some()
    };
    let mut parts = text.split(" (");
    let mut kept = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once(')') {
            Some((inside, after)) if is_key(inside) => kept += after,
            _ => kept += &format!(" ({part}"),
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_finger_is_told_to_tap_and_of_no_keys() {
        for (written, read) in [
            (
                "Click it, or click here (H). Go.",
                "Tap it, or tap here. Go.",
            ),
            ("New game (Ctrl+N)", "New game"),
            ("Full screen (F11)", "Full screen"),
            (
                "Contracts (3), Ground (Classic)",
                "Contracts (3), Ground (Classic)",
            ),
        ] {
            assert_eq!(for_finger(written), read);
        }
    }
}
