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
    /// The latest `RefCell<Shared<G>>`, of whichever game.
    static LATEST: RefCell<Option<Rc<dyn Any>>> = const { RefCell::new(None) };
}

pub(super) struct Shared<G: Game> {
    encoded: Vec<u8>,
    fixed: <G::View as View>::Fixed,
    view: G::View,
    /// The encoded frame that the view shows, if that is the end of a game.
    ending: Vec<u8>,
}

impl<G: Game> Shared<G> {
    /// The view for a board. It may show any position on it.
    pub(super) fn of(encoded: &[u8], frame: &[u8]) -> Result<Rc<RefCell<Self>>, Invalid> {
        let latest = LATEST
            .with_borrow(Clone::clone)
            .and_then(|latest| latest.downcast::<RefCell<Self>>().ok());
        if let Some(same) = latest.filter(|latest| latest.borrow().encoded == encoded) {
            return Ok(same);
        }
        let fixed = decode(encoded)?;
        let view = View::assemble(&fixed, decode(frame)?)?;
        let fresh = Rc::new(RefCell::new(Self {
            encoded: encoded.to_vec(),
            fixed,
            view,
            ending: Vec::new(),
        }));
        LATEST.set(Some(fresh.clone()));
        Ok(fresh)
    }

    /// The view, to be brought up to date in place.
    #[inline]
    pub(super) fn edit(&mut self) -> &mut G::View {
        self.ending.clear();
        &mut self.view
    }

    pub(super) fn show(&mut self, frame: &[u8]) -> Result<&G::View, Invalid> {
        if self.ending.is_empty() || self.ending != frame {
            *self.edit() = View::assemble(&self.fixed, decode(frame)?)?;
            if self.view.outcome().is_some() {
                self.ending.extend_from_slice(frame);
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

    fn shared(game: &Grab) -> Rc<RefCell<Shared<Grab>>> {
        let (fixed, frame) = (
            postcard::to_stdvec(&game.view().fixed()),
            postcard::to_stdvec(&game.view().frame()),
        );
        Shared::of(&fixed.unwrap(), &frame.unwrap()).unwrap()
    }

    #[test]
    fn a_view_that_another_game_has_used_shows_each_position_exactly() {
        let (opening, mut policy) = (Grab::example(1), BasicPolicy::default());
        let (first, mut game) = (shared(&opening), opening.clone());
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
