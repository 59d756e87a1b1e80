//! What each game's encoding provides.

use grab_game::{PlayerId, View};
use grab_play::Playable;

use crate::error::{Error, Result};

/// A game whose positions and moves have a form as numbers. All sizes follow from the options and the seats.
pub(crate) trait Encoded: Playable {
    /// What an observation says of each place on the board.
    const BOARD_FEATURES: &[&str];
    /// The most neighbours that a place has, or 0 if the board is a grid.
    const NEIGHBOURS: usize = 0;

    /// The board's shape, without the features.
    fn board_shape(view: &Self::View) -> Vec<usize>;

    /// What an observation says of the whole game.
    fn status_features(seats: usize) -> Vec<String>;

    /// Fills in every number of the board as a seat sees it.
    fn write_board(view: &Self::View, seat: PlayerId, board: &mut [f32]);

    /// Passes each number of the status, as a seat sees it, to `put`.
    fn list_status(view: &Self::View, seat: PlayerId, put: impl FnMut(f32));

    /// Fills in each place's neighbours, and -1 after them.
    fn write_neighbours(_view: &Self::View, _neighbours: &mut [i16]) {}

    /// The legal moves that actions stand for. There is none once the game is over.
    fn legal_moves(view: &Self::View) -> Vec<Self::Move>;

    fn action_count(view: &Self::View) -> usize;

    /// The move that an action below [`action_count`](Self::action_count) stands for, if that is legal.
    fn decode(view: &Self::View, action: usize) -> std::result::Result<Self::Move, Self::Illegal>;

    /// The action that stands for a move, legal or not.
    fn encode(view: &Self::View, chosen: &Self::Move) -> Option<usize>;

    /// Sets 1 for each legal action, and 0 for the others.
    fn write_mask(view: &Self::View, mask: &mut [i8]) {
        mask.fill(0);
        for chosen in Self::legal_moves(view) {
            if let Some(action) = Self::encode(view, &chosen) {
                mask[action] = 1;
            }
        }
    }

    fn write_status(view: &Self::View, seat: PlayerId, status: &mut [f32]) {
        let mut index = 0;
        Self::list_status(view, seat, |value| {
            status[index] = value;
            index += 1;
        });
    }

    /// [`decode`](Self::decode) for any number.
    fn move_of(view: &Self::View, action: i64) -> Result<Self::Move> {
        let count = Self::action_count(view);
        match usize::try_from(action) {
            Ok(index) if index < count => Self::decode(view, index).map_err(Error::illegal),
            _ => Err(Error::NoSuchAction { action, count }),
        }
    }
}

/// How many numbers each part of an observation has.
#[derive(Clone, Copy)]
pub(crate) struct Shapes {
    pub(crate) board: usize,
    pub(crate) status: usize,
    pub(crate) neighbours: usize,
    pub(crate) actions: usize,
    pub(crate) seats: usize,
}

impl Shapes {
    pub(crate) fn of<G: Encoded>(view: &G::View) -> Self {
        let places: usize = G::board_shape(view).iter().product();
        let mut status = 0;
        G::list_status(view, PlayerId(0), |_| status += 1);
        Self {
            board: places * G::BOARD_FEATURES.len(),
            status,
            neighbours: places * G::NEIGHBOURS,
            actions: G::action_count(view),
            seats: view.seats(),
        }
    }
}

/// All seats, beginning with this one.
pub(super) fn seats_from(seat: PlayerId, seats: usize) -> impl Iterator<Item = PlayerId> {
    PlayerId::all(seats).cycle().skip(seat.index()).take(seats)
}

/// How many seats after `seat` another one comes.
pub(super) fn seats_after(seat: PlayerId, other: PlayerId, seats: usize) -> usize {
    (other.index() + seats - seat.index()) % seats
}
