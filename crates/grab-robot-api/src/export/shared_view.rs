//! One view for all of a library's robots that play on the same board.
//!
//! Every call brings the whole position, so it does not matter who saw the view last. Sharing it spares a tournament
//! from decoding a map for each seat of each game on it.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use grab_game::{Game, Invalid, View};
use serde::de::DeserializeOwned;

thread_local! {
    /// The latest `RefCell<SharedView<G>>`, of whichever game.
    static LATEST: RefCell<Option<Rc<dyn Any>>> = const { RefCell::new(None) };
}

pub(super) struct SharedView<G: Game> {
    encoded_fixed: Vec<u8>,
    fixed: <G::View as View>::Fixed,
    view: G::View,
    /// The encoded frame that the view shows, if that is the end of a game. Every seat is shown that same frame,
    /// so it is decoded only once. Otherwise this is empty.
    final_frame: Vec<u8>,
}

impl<G: Game> SharedView<G> {
    /// The view for a board. It may show any position on it.
    pub(super) fn of(encoded_fixed: &[u8], frame: &[u8]) -> Result<Rc<RefCell<Self>>, Invalid> {
        let latest = LATEST
            .with_borrow(Clone::clone)
            .and_then(|latest| latest.downcast::<RefCell<Self>>().ok());
        if let Some(same) = latest.filter(|latest| latest.borrow().encoded_fixed == encoded_fixed) {
            return Ok(same);
        }
        let fixed = decode(encoded_fixed)?;
        let view = View::assemble(&fixed, decode(frame)?)?;
        let fresh = Rc::new(RefCell::new(Self {
            encoded_fixed: encoded_fixed.to_vec(),
            fixed,
            view,
            final_frame: Vec::new(),
        }));
        LATEST.set(Some(fresh.clone()));
        Ok(fresh)
    }

    /// The view, to be brought up to date in place.
    #[inline]
    pub(super) fn edit(&mut self) -> &mut G::View {
        self.final_frame.clear();
        &mut self.view
    }

    pub(super) fn show(&mut self, frame: &[u8]) -> Result<&G::View, Invalid> {
        if self.final_frame.is_empty() || self.final_frame != frame {
            *self.edit() = View::assemble(&self.fixed, decode(frame)?)?;
            if self.view.outcome().is_some() {
                self.final_frame.extend_from_slice(frame);
            }
        }
        Ok(&self.view)
    }
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Invalid> {
    postcard::from_bytes(bytes)
        .map_err(|_| Invalid::new("it cannot read the position; build it with a newer SDK"))
}

#[cfg(test)]
mod tests {
    use grab_core::{BasicPolicy, Grab};

    use super::*;

    fn shared(game: &Grab) -> Rc<RefCell<SharedView<Grab>>> {
        let fixed = postcard::to_stdvec(&game.view().fixed());
        let frame = postcard::to_stdvec(&game.view().frame());
        SharedView::of(&fixed.unwrap(), &frame.unwrap()).unwrap()
    }

    #[test]
    fn a_view_that_another_game_has_used_shows_each_position_exactly() {
        let opening = Grab::example(1);
        let mut policy = BasicPolicy::default();
        let first = shared(&opening);
        let mut game = opening.clone();
        while game.view().turn().is_some() {
            game.play(&policy.plan(game.view())).unwrap();
        }
        let end = postcard::to_stdvec(&game.view().frame()).unwrap();
        for _ in 0..2 {
            let again = shared(&opening);
            assert!(Rc::ptr_eq(&first, &again));
            let mut again = again.borrow_mut();
            assert_eq!(again.show(&end).unwrap().frame(), game.view().frame());
            again.edit().refresh(opening.view().flat()).unwrap();
            assert_eq!(&again.view, opening.view());
        }
        assert!(!Rc::ptr_eq(&first, &shared(&Grab::example(2))));
    }
}
