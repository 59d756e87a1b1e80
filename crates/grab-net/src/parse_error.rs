//! What can be wrong with an address or a code that somebody has typed.

use grab_game::text::plain;

/// Why some text is no [`Address`](crate::Address) or no [`Code`](crate::Code).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    /// This text names no machine.
    #[error(
        "`{}` is no address: write a machine and a port, as in 192.168.1.20:4722",
        plain(.0, 60)
    )]
    NoMachine(String),
    /// This text names a machine, but what follows the colon is no port.
    #[error("`{}` is no address: a port is a whole number up to 65535", plain(.0, 60))]
    BadPort(String),
    /// The code has more characters than this limit.
    #[error("a code has at most {0} characters")]
    LongCode(usize),
    /// The code has nothing that counts.
    #[error("a code needs at least one letter or digit")]
    EmptyCode,
}
