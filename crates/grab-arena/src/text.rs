//! Other people's text inside a message.

use std::fmt::Display;

use grab_game::text::plain;

/// Text from a user, a robot or a file, as one line that cannot steer a terminal.
pub(crate) fn line(text: impl Display) -> String {
    plain(&text.to_string(), 2000)
}
