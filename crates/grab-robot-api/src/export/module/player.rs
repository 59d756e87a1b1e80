//! A packed robot of whichever game.

use std::any::Any;

use grab_core::Grab;
use grab_game::{Game, Invalid};
use grab_match::Start;

use crate::export::live::{LiveRobot, encode_move};
use crate::packed::FlatLists;
use crate::robot::Declared;

/// A robot that takes encoded frames, and adds its encoded moves to `chosen`.
pub(crate) trait Player {
    fn plan(&mut self, frame: &[u8], chosen: &mut Vec<u8>) -> Result<(), Invalid>;
    fn plan_flat(&mut self, lists: &[u8], chosen: &mut Vec<u8>) -> Result<(), Invalid>;
    fn refused(&mut self, reason: &str);
    fn end(&mut self, frame: &[u8]) -> Result<(), Invalid>;
}

/// The type of [`start`].
pub(crate) type StartPlayer =
    fn(&Start, Vec<(&str, &str)>, &[u8], &[u8]) -> Result<Box<dyn Player>, Invalid>;

pub(crate) fn start<R: Declared>(
    start: &Start,
    settings: Vec<(&str, &str)>,
    fixed: &[u8],
    frame: &[u8],
) -> Result<Box<dyn Player>, Invalid> {
    Ok(Box::new(PlayerOf {
        live: LiveRobot::start::<R>(start, settings, fixed, frame)?,
        lists: FlatLists::default(),
    }))
}

struct PlayerOf<G: Game> {
    live: LiveRobot<G>,
    lists: FlatLists,
}

impl<G: Game> Player for PlayerOf<G> {
    fn plan(&mut self, frame: &[u8], chosen: &mut Vec<u8>) -> Result<(), Invalid> {
        encode_move(&self.live.plan(frame)?, chosen)
    }

    fn plan_flat(&mut self, lists: &[u8], chosen: &mut Vec<u8>) -> Result<(), Invalid> {
        let live = (&mut self.live as &mut dyn Any).downcast_mut::<LiveRobot<Grab>>();
        let (Some(live), Some(flat)) = (live, self.lists.read(lists)) else {
            return Err(Invalid::new("it cannot read the position"));
        };
        encode_move(&live.plan_flat(flat)?, chosen)
    }

    fn refused(&mut self, reason: &str) {
        self.live.refused(reason);
    }

    fn end(&mut self, frame: &[u8]) -> Result<(), Invalid> {
        self.live.end(frame)
    }
}
