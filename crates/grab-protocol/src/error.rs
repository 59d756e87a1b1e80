//! What can be wrong with a robot's answer.

use grab_match::{Fault, FaultKind};
use grab_play::GameKind;

/// Each message follows the robot's name, as a fault's does.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum ProtocolError {
    #[error("cannot be loaded ({cause}); if it is whole, build it again on this machine")]
    NotLoaded { cause: String },
    #[error("has no robot `{name}` for {}", game.title())]
    NoSuchRobot { name: String, game: GameKind },
    #[error("refused to go on: {cause}")]
    Rejected { cause: String },
    #[error("chose a kind of move that this version does not know; update Grab")]
    UnknownMove,
    #[error("returned without answering")]
    NoAnswer,
    #[error("gave a garbled answer")]
    Garbled,
    #[error("answered `{found}` where `{wanted}` was due")]
    WrongAnswer {
        found: &'static str,
        wanted: &'static str,
    },
    #[error("gave an answer that is not understood: JSON has no NaN or Infinity, in {quote}")]
    NotFinite { quote: String },
    #[error("gave an answer that is not understood: {cause}, in {quote}")]
    BadJson {
        cause: serde_json::Error,
        quote: String,
    },
}

impl From<ProtocolError> for Fault {
    #[cold]
    fn from(error: ProtocolError) -> Self {
        Fault::new(FaultKind::Protocol, error.to_string())
    }
}
