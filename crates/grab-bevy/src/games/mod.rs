//! A board for each game.

pub(crate) mod archipelago;
pub(crate) mod dots;
pub(crate) mod grab;

/// Runs an expression with a type that stands for the [`Board`](crate::board::Board) of a
/// [`GameKind`](grab_play::GameKind): `with_board!(kind, B => B::ABOUT)`.
macro_rules! with_board {
    ($kind:expr, $board:ident => $body:expr) => {
        match $kind {
            grab_play::GameKind::Grab => {
                type $board = $crate::games::grab::GrabBoard;
                $body
            }

            grab_play::GameKind::Dots => {
                type $board = $crate::games::dots::DotsBoard;
                $body
            }

            grab_play::GameKind::Archipelago => {
                type $board = $crate::games::archipelago::ArchipelagoBoard;
                $body
            }
        }
    };
}

pub(crate) use with_board;
