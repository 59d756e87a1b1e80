//! Notes and marks, which are made only while somebody looks.

use std::cell::{Cell, RefCell};
use std::fmt::Arguments;

use grab_game::Spot;
use grab_match::{Colour, Thoughts};

thread_local! {
    static WATCHED: Cell<bool> = const { Cell::new(false) };
    static THOUGHTS: RefCell<Thoughts> = RefCell::default();
}

/// Writes a line in the client's "see it think" panel. It takes what `format!` takes, and evaluates none of it unless
/// somebody is looking.
///
/// ```
/// # use grab_robot_api::prelude::*;
/// let odds = 1.4;
/// note!("attacking at {odds:.1} to 1");
/// ```
#[macro_export]
macro_rules! note {
    ($($text:tt)+) => {
        if $crate::is_watched() {
            $crate::__private::note(::core::format_args!($($text)+));
        }
    };
}

/// Marks a country, point or tile with a colour and, if given, a few characters. Nothing is evaluated unless somebody
/// is looking.
///
/// ```
/// # use grab_robot_api::prelude::*;
/// # fn show(target: CountryId, score: f64) {
/// mark!(target, Colour::RED, "{score:.0}");
/// mark!(target, Colour::BLUE);
/// # }
/// ```
#[macro_export]
macro_rules! mark {
    ($place:expr, $colour:expr $(,)?) => {
        $crate::mark!($place, $colour, "")
    };
    ($place:expr, $colour:expr, $($text:tt)+) => {
        if $crate::is_watched() {
            $crate::__private::mark(::core::convert::Into::into($place), $colour, ::core::format_args!($($text)+));
        }
    };
}

/// Whether anybody sees this move's notes and marks. Use it to skip work that serves only them, never to choose a move.
#[inline]
pub fn is_watched() -> bool {
    WATCHED.get()
}

/// What [`note!`] calls.
pub fn note(text: Arguments<'_>) {
    let text = text.to_string();
    THOUGHTS.with_borrow_mut(|thoughts| thoughts.note(&text));
}

/// What [`mark!`] calls.
pub fn mark(at: Spot, colour: Colour, text: Arguments<'_>) {
    let text = text.to_string();
    THOUGHTS.with_borrow_mut(|thoughts| thoughts.mark(at, colour, &text));
}

/// The notes and marks so far, for a move that has ended in a panic.
#[cfg(target_family = "wasm")]
pub(crate) fn take_thoughts() -> Thoughts {
    THOUGHTS.take()
}

/// Runs some of a robot's code as if somebody were looking, and returns its notes and marks too.
///
/// ```
/// use grab_robot_api::{note, testing};
///
/// let ((), thoughts) = testing::watch(|| note!("hello"));
/// assert_eq!(thoughts.notes, ["hello"]);
/// ```
pub fn watch<T>(work: impl FnOnce() -> T) -> (T, Thoughts) {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            WATCHED.set(self.0);
        }
    }
    let _restore = Restore(WATCHED.replace(true));
    THOUGHTS.take();
    (work(), THOUGHTS.take())
}
