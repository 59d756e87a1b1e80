//! What a guest needs to know in order to join.

use std::time::Duration;

use grab_host::Home;
use grab_match::Seat;
use grab_play::GameKind;

use crate::address::Address;
use crate::code::Code;

/// Where to join, and as whom.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Invitation {
    /// The host.
    pub address: Address,
    /// Its code.
    pub code: Code,
    /// The guest's name and colour, and whether it is a robot.
    pub seat: Seat,
    /// Where the key is kept by which a guest of this name gets its seat back.
    pub home: Home,
    /// The games in which the guest wants a seat: by default all. With none it only watches.
    pub games: Vec<GameKind>,
    /// How long to keep trying a host that is not up yet: 10 seconds by default.
    pub first_patience: Duration,
    /// How long to keep trying a host that has answered before: by default for ever.
    pub patience: Option<Duration>,
}

impl Invitation {
    /// An invitation to play.
    pub fn new(address: Address, code: Code, seat: Seat, home: Home) -> Self {
        let games = GameKind::ALL.to_vec();
        let first_patience = Duration::from_secs(10);
        Self {
            address,
            code,
            seat,
            home,
            games,
            first_patience,
            patience: None,
        }
    }
}
