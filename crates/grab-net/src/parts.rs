//! A game's own parts of the messages: how the host packs them, and how a guest unpacks and checks them.

use grab_game::{Control, Game, View};
use grab_match::{Match, Record};

use crate::limits::{GUEST_MESSAGE, POSITION};
use crate::wire::{Begin, MessageError, Position, decode, encode};

pub(crate) type Fixed<G> = <<G as Game>::View as View>::Fixed;

impl Position {
    pub(crate) fn of<G: Game>(game: &Match<G>, chosen: Option<&G::Move>) -> Self {
        Self {
            moves: game.moves() as u64,
            chosen: chosen.map(encode),
            frame: encode(&game.view().frame()),
        }
    }

    pub(crate) fn view<G: Game>(&self, fixed: &Fixed<G>) -> Result<G::View, MessageError> {
        let frame = decode(&self.frame, POSITION)?;
        Ok(G::View::assemble(fixed, frame)?)
    }

    pub(crate) fn chosen<G: Game>(&self) -> Result<Option<G::Move>, MessageError> {
        self.chosen.as_deref().map(unpack_move::<G>).transpose()
    }
}

impl Begin {
    /// This and [`Position::of`] are all that a guest learns of a running game.
    pub(crate) fn of<G: Game>(game: &Match<G>) -> Self {
        let record = game.record();
        let setup = if G::SECRET_SEED {
            None
        } else {
            Some(encode(&(&record.options, &record.setup)))
        };
        Self {
            fixed: encode(&game.view().fixed()),
            setup,
            position: Position::of(game, None),
        }
    }

    pub(crate) fn fixed<G: Game>(&self) -> Result<Fixed<G>, MessageError> {
        decode(&self.fixed, POSITION)
    }

    /// The set-up, if a game can start from it and is then the game of `view`.
    pub(crate) fn setup<G: Game>(&self, view: &G::View) -> Result<Option<G::Setup>, MessageError> {
        if G::SECRET_SEED {
            return Ok(None);
        }
        let (options, setup) = decode(self.setup.as_deref().unwrap_or_default(), POSITION)?;
        let started = G::start(
            &options,
            &setup,
            &vec![Control::Robot; view.seats()],
            0.into(),
        )?;
        let fits = started.view().fixed() == view.fixed();
        if fits {
            Ok(Some(setup))
        } else {
            Err(MessageError::WrongSetup)
        }
    }
}

pub(crate) fn unpack_move<G: Game>(bytes: &[u8]) -> Result<G::Move, MessageError> {
    decode(bytes, GUEST_MESSAGE)
}

pub(crate) fn unpack_record<G: Game>(text: &str) -> Result<Match<G>, MessageError> {
    let record = Record::from_ron(text)?;
    Ok(Match::resume(record)?)
}

#[cfg(test)]
mod tests {
    use data_encoding::HEXLOWER;
    use grab_game::Rng;
    use grab_match::Seat;
    use sha2::{Digest, Sha256};

    use super::*;

    /// A hash of what a guest is sent in the first 300 moves of a random game.
    fn transcript<G: Game>() -> String {
        let seats = vec![Seat::robot("R"); *G::SEATS.start()];
        let mut game = Match::<G>::new(Default::default(), seats, 1.into()).unwrap();
        let mut rng = Rng::new(1);
        let mut hash = Sha256::new_with_prefix(encode(&Begin::of(&game)));
        while game.view().turn().is_some() && game.moves() < 300 {
            let chosen = G::random_move(game.view(), &mut rng);
            assert!(game.settle(Ok(chosen.clone())).is_none());
            hash.update(encode(&Position::of(&game, Some(&chosen))));
        }
        HEXLOWER.encode(&hash.finalize()[..8])
    }

    #[test]
    fn each_games_parts_keep_their_bytes() {
        assert_eq!(transcript::<grab_core::Grab>(), "dd6ae8278d5b521d");
        assert_eq!(transcript::<dots_core::Dots>(), "82aa7250413f87a4");
        assert_eq!(
            transcript::<archipelago_core::Archipelago>(),
            "fcb8d37c40fadb3e"
        );
    }
}
