//! The chat of a network game, which a terminal only reads.

use grab_net::Chat;

use crate::output;

/// Prints each line once.
#[derive(Default)]
pub(crate) struct ChatPrinter {
    printed: usize,
}

impl ChatPrinter {
    /// Prints what is new. Each line is marked, so that nobody's words can pass for the program's own.
    pub(crate) fn print_new(&mut self, chat: &Chat) {
        for line in chat.since(self.printed) {
            output::progress(format_args!("[chat] {line}"));
        }
        self.printed = chat.count();
    }
}
