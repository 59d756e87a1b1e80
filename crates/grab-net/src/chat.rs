//! What the people in a room say to each other.

use std::collections::VecDeque;
use std::fmt;

use grab_game::text::plain;
use grab_match::Seat;
use serde::{Deserialize, Serialize};

use crate::limits::CHAT_LENGTH;

/// How many of the latest lines are kept.
const KEPT: usize = 100;

/// One line of the chat. Its name and its text are plain text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChatLine {
    /// Who said it.
    pub name: String,
    /// Whether that was the host. A guest can take the host's name, but not this mark.
    pub is_hosts: bool,
    /// What was said.
    pub text: String,
}

impl ChatLine {
    /// A line that is fit to be shown, wherever its words come from.
    pub(crate) fn new(name: &str, is_hosts: bool, text: &str) -> Self {
        Self {
            name: plain(name, Seat::NAME_LENGTH),
            is_hosts,
            text: tidy(text),
        }
    }
}

impl fmt::Display for ChatLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.text)
    }
}

/// What was typed, as one plain line within the limit.
pub(crate) fn tidy(text: &str) -> String {
    plain(text.trim(), CHAT_LENGTH)
}

/// The latest lines that this machine has heard.
#[derive(Clone, Debug, Default)]
pub struct Chat {
    lines: VecDeque<ChatLine>,
    count: usize,
}

impl Chat {
    /// The lines, the oldest first.
    pub fn lines(&self) -> impl Iterator<Item = &ChatLine> {
        self.lines.iter()
    }

    /// How many lines there have been, those that are no longer kept included.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The lines that have come since the [`count`](Self::count) was `earlier`.
    pub fn since(&self, earlier: usize) -> impl Iterator<Item = &ChatLine> {
        let new = self.count.saturating_sub(earlier);
        self.lines().skip(self.lines.len().saturating_sub(new))
    }

    pub(crate) fn push(&mut self, line: ChatLine) {
        if self.lines.len() == KEPT {
            self.lines.pop_front();
        }
        self.lines.push_back(line);
        self.count += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_latest_lines_are_kept_and_the_new_ones_are_found() {
        let mut chat = Chat::default();
        for number in 0..250 {
            chat.push(ChatLine::new("Ola", false, &number.to_string()));
        }
        let since = |earlier| Vec::from_iter(chat.since(earlier).map(|line| &*line.text));
        assert_eq!(since(248), ["248", "249"]);
        assert_eq!(since(250), [""; 0]);
        assert_eq!(since(0).len(), KEPT);
    }
}
