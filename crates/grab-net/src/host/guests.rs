//! What the host does when a guest comes, speaks or goes.

use grab_game::{Control, Outcome, PlayerId, View};
use grab_match::{Event, FaultKind, Refusal, Seat};
use grab_play::{Playable, PlayedMove};

use super::Host;
use super::outbox::Letter;
use super::room::{Heard, Holder};
use crate::parts::unpack_move;
use crate::wire::{Begin, ToGuest, ToHost};
use crate::{GuestId, News, limits};

impl<G: Playable> Host<G> {
    pub(super) fn deal_with(&mut self, heard: Heard) {
        match heard {
            Heard::Came(id) => self.welcome(id),
            Heard::Said(id, message) => self.answer(id, message),
            Heard::Went(_, notice) => self.note_company(notice),
            Heard::Notice(notice) => self.news.push_back(News::Notice(notice)),
        }
    }

    fn note_company(&mut self, notice: String) {
        self.room.announce();
        self.news.push_back(News::Notice(notice));
    }

    fn seat_of(&self, id: GuestId) -> Option<PlayerId> {
        self.room.seat_of(&self.room.guests.get(&id)?.key)
    }

    fn welcome(&mut self, id: GuestId) {
        let is_handed_back = self.seat_of(id).is_some_and(|seat| self.hand_back(seat));
        if is_handed_back {
            self.save();
        }
        self.room.announce();
        self.room
            .tell(id, &ToGuest::Begin(Begin::of(self.table.game())));
        if is_handed_back && !self.is_over() {
            self.publish(None);
        }
        self.news.push_back(News::Notice(self.room.introduce(id)));
        if self.is_over() {
            self.send_record(vec![id]);
        }
    }

    /// Sends the finished game to these guests. If they could not take it in, they are told so and let go.
    pub(super) fn send_record(&mut self, guests: Vec<GuestId>) {
        if guests.is_empty() {
            return;
        }
        let game = self.table.game();
        let record = Letter::new(&ToGuest::Record(game.record().to_ron()));
        if record.bytes.len() <= limits::HOST_MESSAGE {
            for visitor in guests.iter().filter_map(|id| self.room.guests.get(id)) {
                visitor.outbox.post(record.clone());
            }
            return;
        }
        let result = match game.view().outcome().and_then(Outcome::winner) {
            Some(seat) => format!("{} won", game.seats()[seat.index()].name),
            None => "the game is over".to_owned(),
        };
        let limit = limits::HOST_MESSAGE >> 20;
        let problem = format!("record is over {limit} MiB, which is too large to send");
        let reason = format!("{result}, but the {problem}; ask the host for its file");
        for id in guests {
            self.room.tell(id, &ToGuest::Dismissed(reason.clone()));
            self.see_off(id);
        }
        self.news.push_back(News::Warning(format!(
            "The {problem}. Give the guests its file if they want it."
        )));
    }

    /// Takes a seat from the robot that stood in for its owner, if one did.
    fn hand_back(&mut self, seat: PlayerId) -> bool {
        let Holder::Guest {
            key, seat: owner, ..
        } = self.room.holders[seat.index()].clone()
        else {
            return false;
        };
        // After a resumption only the record knows of a stand-in.
        let is_lent = self.table.has_robot(seat)
            || !is_same(&self.table.game().seats()[seat.index()], &owner);
        let is_handed_back = is_lent && self.hand_over(seat, owner.clone(), None).is_ok();
        if is_handed_back {
            self.room.holders[seat.index()] = Holder::Guest {
                key,
                seat: owner,
                stand_in: None,
            };
        }
        is_handed_back
    }

    fn answer(&mut self, id: GuestId, message: ToHost) {
        match message {
            ToHost::Move { after, chosen } => match unpack_move::<G>(&chosen) {
                Ok(chosen) => self.take_turn(id, after, Ok(chosen)),
                Err(_) => self.expel(id, "a move was garbled"),
            },
            ToHost::Fault { after, kind } => self.take_turn(id, after, Err(kind)),
            ToHost::Resign => self.accept_resignation(id),
            ToHost::Done if self.is_over() => self.see_off(id),
            ToHost::Done | ToHost::Hello { .. } => self.expel(id, "a message came out of order"),
        }
    }

    /// The seat comes from the connection's key and never from a message, so a guest can move only for itself.
    fn take_turn(&mut self, id: GuestId, after: u64, choice: Result<G::Move, FaultKind>) {
        let played = match self.seat_of(id) {
            None => Err("you have no seat".to_owned()),
            Some(_) if self.is_over() => Err("the game is over".to_owned()),
            Some(seat) if self.awaited() != Some(seat) => Err("it is not your turn".to_owned()),
            Some(_) if after != self.table.game().moves() as u64 => {
                Err("the position has changed".to_owned())
            }
            Some(seat) => self
                .judge(id, seat, choice)
                .map_err(|refusal| refusal.to_string()),
        };
        match played {
            Ok(played) => self.publish(Some(played)),
            Err(reason) => self.room.tell(id, &ToGuest::Refused(reason)),
        }
    }

    /// A person may try again after an illegal move, while a robot loses it, as it would on this machine.
    fn judge(
        &mut self,
        id: GuestId,
        seat: PlayerId,
        choice: Result<G::Move, FaultKind>,
    ) -> Result<PlayedMove<G>, Refusal<G::Illegal>> {
        let is_robot = self.table.game().seats()[seat.index()].control == Control::Robot;
        let fault = match choice.map(|chosen| self.table.play(seat, chosen)) {
            Ok(Err(Refusal::Illegal(rule))) if is_robot => {
                self.room.tell(id, &ToGuest::Refused(rule.to_string()));
                FaultKind::Illegal
            }
            Ok(played) => return played,
            Err(FaultKind::Benched) => FaultKind::Protocol,
            Err(kind) => kind,
        };
        self.table.forfeit(seat, fault)
    }

    fn accept_resignation(&mut self, id: GuestId) {
        let events = &self.table.game().record().events;
        // Only the first counts, or a guest could fill the record with them.
        let Some(seat) = self
            .seat_of(id)
            .filter(|&seat| !events.contains(&Event::Resign(seat)))
        else {
            return;
        };
        if self.table.resign(seat).is_ok() {
            self.publish(None);
            self.news.push_back(News::Notice(format!(
                "{} has resigned.",
                self.table.game().seats()[seat.index()].name
            )));
        }
    }

    fn see_off(&mut self, id: GuestId) {
        let Some(visitor) = self.room.guests.remove(&id) else {
            return;
        };
        visitor.outbox.close();
        if self.room.seat_of(&visitor.key).is_some() && !self.served.contains(&visitor.key) {
            self.served.push(visitor.key);
        }
    }

    fn expel(&mut self, id: GuestId, reason: &str) {
        if let Some(visitor) = self.room.dismiss(id, reason) {
            self.note_company(format!("{} is gone: {reason}.", visitor.seat.name));
        }
    }
}

/// A seat keeps its colour through a hand-over, so that does not count.
fn is_same(one: &Seat, other: &Seat) -> bool {
    one.control == other.control && one.name == other.name && one.parameters == other.parameters
}
