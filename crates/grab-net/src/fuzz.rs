//! An entry to the decoders for fuzzing. It is no part of the stable API.

use std::sync::Arc;

use grab_game::{Game, PlayerId, Rng};
use grab_match::{FaultKind, Match, Seat};
use grab_play::{GameKind, Playable, with_game};

use crate::parts::{unpack_move, unpack_record};
use crate::wire::{Begin, MessageError, Position, ToGuest, ToHost, encode};
use crate::{ChatLine, GuestId, Place, Proposal, Roster, Score};

/// Decodes one decrypted message as a host and as a guest of each game would, checks and all. Returns whether any of
/// them accepts it. No bytes may make it panic.
pub fn decode(bytes: &[u8]) -> bool {
    // Every decoder runs, even when one before it has accepted the bytes.
    let mut results = Vec::new();
    for game in GameKind::ALL {
        results.push(with_game!(game, G => as_host::<G>(bytes)));
        results.push(with_game!(game, G => as_guest::<G>(bytes)));
    }
    results.iter().any(Result::is_ok)
}

/// A good message of each kind for each game, to start mutating from.
pub fn samples() -> Vec<Vec<u8>> {
    GameKind::ALL
        .into_iter()
        .flat_map(|game| with_game!(game, G => samples_of::<G>()))
        .collect()
}

fn as_host<G: Game>(bytes: &[u8]) -> Result<(), MessageError> {
    if let ToHost::Move { chosen, .. } = ToHost::decode(bytes)? {
        unpack_move::<G>(&chosen)?;
    }
    Ok(())
}

fn as_guest<G: Game>(bytes: &[u8]) -> Result<(), MessageError> {
    match ToGuest::decode(bytes)? {
        // A position means nothing without its fixed part, so positions are tried inside this message.
        ToGuest::Begin(begin) => {
            begin.position.chosen::<G>()?;
            let view = begin.position.view::<G>(&begin.fixed::<G>()?)?;
            begin.setup::<G>(&view)?;
        }
        ToGuest::Proposal(proposed) => {
            Proposal(Arc::new(proposed)).open::<G>()?;
        }
        ToGuest::Record(text) => {
            unpack_record::<G>(&text)?;
        }
        _ => {}
    }
    Ok(())
}

fn samples_of<G: Playable>() -> Vec<Vec<u8>> {
    let seat = Seat::human("Ola");
    let mut rng = Rng::new(1);
    let seats = vec![seat.clone(); *G::SEATS.start()];
    let roster = Roster {
        places: seats.iter().cloned().map(Place::Host).collect(),
        watchers: Vec::new(),
        lingering: vec![GuestId(1)],
        score: Score {
            games: 3,
            draws: 1,
            wins: vec![("Ola".to_owned(), 2)],
        },
    };
    let mut game = Match::<G>::new(G::Options::default(), seats, 1.into())
        .expect("the default options are valid");
    let proposed = Arc::unwrap_or_clone(Proposal::of(&game).0);
    let chosen = G::random_move(game.view(), &mut rng);
    game.settle(Ok(chosen.clone()));
    let to_host = [
        ToHost::Hello {
            seat,
            games: vec![G::NAME.to_owned()],
        },
        ToHost::Move {
            after: 0,
            chosen: encode(&chosen),
        },
        ToHost::Fault {
            after: 0,
            kind: FaultKind::Panic,
        },
        ToHost::Resign,
        ToHost::Done,
        ToHost::Ready,
        ToHost::Chat("Again?".to_owned()),
    ];
    let position = Position::of(&game, Some(&chosen));
    let to_guest = [
        ToGuest::Roster {
            game: G::NAME.to_owned(),
            roster,
            yours: Some(PlayerId(0)),
            robot_seed: Some(1.into()),
        },
        ToGuest::Begin(Begin {
            position: position.clone(),
            ..Begin::of(&game)
        }),
        ToGuest::Position(position),
        ToGuest::Record(game.record().to_ron()),
        ToGuest::Dismissed("goodbye".to_owned()),
        ToGuest::Refused("not now".to_owned()),
        ToGuest::Proposal(proposed),
        ToGuest::Chat(ChatLine::new("Ola", false, "Again?")),
    ];
    to_host
        .iter()
        .map(encode)
        .chain(to_guest.iter().map(encode))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn good_messages_are_accepted_and_damaged_ones_never_panic() {
        let mut rng = Rng::new(9);
        let mut refused = 0;
        for sample in samples() {
            assert!(decode(&sample));
            for _ in 0..60 {
                let mut damaged = sample.clone();
                damaged[rng.below(sample.len())] = rng.bits() as u8;
                if rng.chance(0.2) {
                    damaged.truncate(rng.below(sample.len()));
                }
                if !decode(&damaged) {
                    refused += 1;
                }
            }
        }
        assert!(refused > 100, "{refused}");
    }
}
