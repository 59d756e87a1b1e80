//! What the host does at each step: it lets its robots move, and deals with guests who come, speak or go.

use std::time::Duration;

use grab_game::{Control, PlayerId};
use grab_match::{Event, FaultKind, Refusal, Seat};
use grab_play::{MoveReport, Playable};

use super::game::Host;
use super::reasons::{Dismissal, MoveRefusal};
use super::room::{Holder, RoomEvent};
use crate::parts::unpack_move;
use crate::wire::{Begin, MessageError, ToGuest, ToHost};
use crate::{GuestId, News};

impl<G: Playable> Host<G> {
    /// The next thing that has happened, without waiting and without letting this machine's robots move.
    pub fn poll(&mut self) -> Option<News<G>> {
        self.take_in_events(Duration::ZERO)
    }

    /// The next thing that happens, waiting up to `wait` for whoever is on turn.
    pub fn step(&mut self, wait: Duration) -> Option<News<G>> {
        if !self.table.robot_on_turn() {
            return self.take_in_events(wait);
        }
        if let Some(news) = self.poll() {
            return Some(news);
        }
        match self.table.step(wait) {
            Ok(played) => {
                self.publish(Some(played?));
                self.is_held_up = false;
            }
            Err(trouble) if !self.is_held_up => {
                self.is_held_up = true;
                self.news.push_back(News::Warning(format!(
                    "The game waits, and the robot is tried again: {trouble}."
                )));
            }
            Err(_) => return self.take_in_events(wait),
        }
        self.news.pop_front()
    }

    fn take_in_events(&mut self, mut wait: Duration) -> Option<News<G>> {
        while self.news.is_empty() {
            match self.play_forced_move() {
                Some(played) => self.publish(Some(played)),
                None => {
                    let event = self.room.next_event(std::mem::take(&mut wait))?;
                    self.handle(event);
                }
            }
        }
        self.news.pop_front()
    }

    /// Plays for a guest on turn who has no choice, as the table does for its own robots.
    fn play_forced_move(&mut self) -> Option<MoveReport<G>> {
        let seat = self.awaited()?;
        if self.table.game().is_benched(seat) {
            return self.table.forfeit(seat, FaultKind::Benched).ok();
        }
        self.table
            .play(seat, G::forced_move(self.table.view())?)
            .ok()
    }

    fn handle(&mut self, event: RoomEvent) {
        match event {
            RoomEvent::Came(id) => self.welcome(id),
            RoomEvent::Said(id, message) => self.answer(id, message),
            RoomEvent::Went(_, notice) => self.announce_leaving(notice),
            RoomEvent::Notice(notice) => self.news.push_back(News::Notice(notice)),
        }
    }

    fn announce_leaving(&mut self, notice: String) {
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
        if let Some(connection) = self.room.guests.get_mut(&id) {
            connection.is_at_game = true;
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

    /// Takes a seat from the robot that stood in for its owner, if one did.
    fn hand_back(&mut self, seat: PlayerId) -> bool {
        let Holder::Guest {
            key, seat: owner, ..
        } = self.room.holders[seat.index()].clone()
        else {
            return false;
        };
        // In a resumed game the stand-in is no longer at the table, but the record still names it as the seat's player.
        let is_lent = self.table.has_robot(seat)
            || !is_same_player(&self.table.game().seats()[seat.index()], &owner);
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
                Err(_) => self.expel(id, &Dismissal::GarbledMove),
            },
            ToHost::Fault { after, kind } => self.take_turn(id, after, Err(kind)),
            ToHost::Resign => self.accept_resignation(id),
            // The room has dealt with these.
            ToHost::Ready | ToHost::Chat(_) => {}
            ToHost::Done | ToHost::Hello { .. } => {
                self.expel(id, &Dismissal::BadMessage(MessageError::OutOfOrder))
            }
        }
    }

    /// The seat comes from the connection's key and never from a message, so a guest can move only for itself.
    fn take_turn(&mut self, id: GuestId, after: u64, choice: Result<G::Move, FaultKind>) {
        let played = match self.seat_of(id) {
            None => Err(MoveRefusal::NoSeat),
            Some(_) if self.is_over() => Err(MoveRefusal::Match(Refusal::Over)),
            Some(seat) if self.awaited() != Some(seat) => Err(MoveRefusal::NotYourTurn),
            Some(_) if after != self.table.game().moves() as u64 => Err(MoveRefusal::Outdated),
            Some(seat) => self.judge(id, seat, choice).map_err(MoveRefusal::Match),
        };
        match played {
            Ok(played) => self.publish(Some(played)),
            Err(reason) => self.room.tell(id, &ToGuest::Refused(reason.to_string())),
        }
    }

    /// A person may try again after an illegal move, while a robot loses it, as it would on this machine.
    fn judge(
        &mut self,
        id: GuestId,
        seat: PlayerId,
        choice: Result<G::Move, FaultKind>,
    ) -> Result<MoveReport<G>, Refusal<G::Illegal>> {
        let is_robot = self.table.game().seats()[seat.index()].control == Control::Robot;
        let fault = match choice.map(|chosen| self.table.play(seat, chosen)) {
            Ok(Err(Refusal::Illegal(rule))) if is_robot => {
                self.room.tell(id, &ToGuest::Refused(rule.to_string()));
                FaultKind::Illegal
            }
            Ok(played) => return played,
            // Only the host benches a robot, so a guest may not claim it.
            Err(FaultKind::Benched) => FaultKind::Protocol,
            Err(kind) => kind,
        };
        self.table.forfeit(seat, fault)
    }

    fn accept_resignation(&mut self, id: GuestId) {
        let Some(seat) = self.seat_of(id) else {
            return;
        };
        // Only the first counts, or a guest could fill the record with them.
        let events = &self.table.game().record().events;
        if events.contains(&Event::Resign(seat)) {
            return;
        }
        if self.table.resign(seat).is_ok() {
            self.publish(None);
            let name = &self.table.game().seats()[seat.index()].name;
            self.news
                .push_back(News::Notice(format!("{name} has resigned.")));
        }
    }

    fn expel(&mut self, id: GuestId, reason: &Dismissal) {
        if let Some(connection) = self.room.dismiss(id, reason) {
            self.announce_leaving(connection.describe_leaving(reason));
        }
    }
}

/// Whether two seats have the same player. Colours are not compared, since a seat keeps its colour when it changes hands.
fn is_same_player(one: &Seat, other: &Seat) -> bool {
    one.control == other.control && one.name == other.name && one.parameters == other.parameters
}
