//! A game's own parts of the messages: how the host packs them, and how a guest unpacks and checks them.

use grab_game::{Control, Game, Invalid, View};
use grab_match::{Match, Record};

use crate::limits::{GUEST_MESSAGE, POSITION};
use crate::wire::{Begin, Position, decode, encode};

pub(crate) type Fixed<G> = <<G as Game>::View as View>::Fixed;

impl Position {
    pub(crate) fn of<G: Game>(game: &Match<G>, chosen: Option<&G::Move>) -> Self {
        Self {
            moves: game.moves() as u64,
            chosen: chosen.map(encode),
            frame: encode(&game.view().frame()),
        }
    }

    pub(crate) fn view<G: Game>(&self, fixed: &Fixed<G>) -> Result<G::View, Invalid> {
        G::View::assemble(fixed, decode(&self.frame, POSITION)?)
    }

    pub(crate) fn chosen<G: Game>(&self) -> Result<Option<G::Move>, Invalid> {
        self.chosen.as_deref().map(unpack_move::<G>).transpose()
    }
}

impl Begin {
    /// This and [`Position::of`] are all that a guest learns of a running game.
    pub(crate) fn of<G: Game>(game: &Match<G>) -> Self {
        let record = game.record();
        let setup = (!G::SECRET_SEED).then(|| encode(&(&record.options, &record.setup)));
        Self {
            fixed: encode(&game.view().fixed()),
            setup,
            position: Position::of(game, None),
        }
    }

    pub(crate) fn fixed<G: Game>(&self) -> Result<Fixed<G>, Invalid> {
        decode(&self.fixed, POSITION)
    }

    /// The set-up, if a game can start from it and is then the game of `view`.
    pub(crate) fn setup<G: Game>(&self, view: &G::View) -> Result<Option<G::Setup>, Invalid> {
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
            Err(Invalid::new("the set-up is of another game"))
        }
    }
}

pub(crate) fn unpack_move<G: Game>(bytes: &[u8]) -> Result<G::Move, Invalid> {
    decode(bytes, GUEST_MESSAGE)
}

pub(crate) fn unpack_record<G: Game>(text: &str) -> Result<Match<G>, Invalid> {
    Match::resume(Record::from_ron(text)?)
}

#[cfg(test)]
mod tests {
    use data_encoding::HEXLOWER;
    use grab_game::Rng;
    use grab_match::Seat;
    use grab_play::{GameKind, with_game};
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
    fn each_games_parts_keep_the_bytes_of_version_1() {
        let hashes = GameKind::ALL.map(|game| with_game!(game, G => transcript::<G>()));
        assert_eq!(
            hashes,
            ["dd6ae8278d5b521d", "3198cbbbdf19ba9b", "1d772729634ada16"]
        );
    }
}
