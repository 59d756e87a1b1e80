//! A recorded game that is being watched.

use std::sync::Arc;

use grab_game::{Control, PlayerId, View};
use grab_match::{Event, Record, Thoughts};

use crate::attempt::Attempt;
use crate::details::GameDetails;
use crate::players::{Player, players};
use crate::source::Change;
use crate::table::MoveReport;
use crate::thoughts::ThoughtLog;
use crate::timeline::Timeline;

/// A record, and the position in it that is shown.
pub struct Replay<G: GameDetails> {
    /// Whose game it was.
    pub attempt: Attempt,
    /// What its robots showed, as far as that is known.
    pub thoughts: ThoughtLog,
    /// What the player has yet to be told about its file.
    pub warning: Option<String>,
    /// Whether it comes on screen with its review begun, and goes to the first mistake that is found.
    pub opens_on_review: bool,
    timeline: Arc<Timeline<G>>,
    game: G,
    event_count: usize,
    players: Vec<Player>,
    me: Option<PlayerId>,
    caption: Caption,
}

/// The last event of a replay, in words.
#[derive(Default)]
pub struct Caption {
    /// Whose it was.
    pub seat: Option<PlayerId>,
    /// For a player.
    pub plain: String,
    /// For a robot's author.
    pub exact: String,
}

impl Caption {
    fn alike_for_all(seat: PlayerId, text: String) -> Self {
        Self {
            seat: Some(seat),
            plain: text.clone(),
            exact: text,
        }
    }
}

impl<G: GameDetails> Replay<G> {
    /// Stands at the start of a timeline.
    pub fn new(timeline: Timeline<G>, attempt: Attempt) -> Self {
        let seats = &timeline.record().seats;
        let first_person =
            PlayerId::all(seats.len()).find(|seat| seats[seat.index()].control == Control::Human);
        let me = attempt
            .player
            .filter(|seat| seat.index() < seats.len())
            .or(first_person);
        Self {
            attempt,
            thoughts: ThoughtLog::default(),
            warning: None,
            opens_on_review: false,
            game: timeline.at(0),
            event_count: 0,
            players: players::<G>(seats, |seat| Some(seat) == me),
            me,
            caption: Caption::default(),
            timeline: Arc::new(timeline),
        }
    }

    /// The whole game.
    pub fn timeline(&self) -> &Arc<Timeline<G>> {
        &self.timeline
    }

    /// The record.
    pub fn record(&self) -> &Record<G> {
        self.timeline.record()
    }

    /// The position that is shown.
    pub fn view(&self) -> &G::View {
        self.game.view()
    }

    /// How many events led to it.
    pub fn event_count(&self) -> usize {
        self.event_count
    }

    /// Whether it is the last one.
    pub fn is_at_end(&self) -> bool {
        self.event_count == self.timeline.end()
    }

    /// By seat.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The person whose game it was.
    pub fn me(&self) -> Option<PlayerId> {
        self.me
    }

    /// The last event, in words.
    pub fn caption(&self) -> &Caption {
        &self.caption
    }

    /// Goes to any position, or to the end if that comes first.
    pub fn jump(&mut self, position: usize) {
        let position = position.min(self.timeline.end());
        // The last event is played here, for its caption.
        self.event_count = position.saturating_sub(1);
        self.game = self.timeline.at(self.event_count);
        self.caption = Caption::default();
        if position > 0 {
            self.forward();
        }
    }

    /// Goes one event on, unless it stands at the end.
    pub fn forward(&mut self) -> Option<Change<G>> {
        let event = self.timeline.record().events.get(self.event_count)?;
        let before = self.game.view().clone();
        let chosen = self.timeline.advance(&mut self.game, self.event_count);
        self.event_count += 1;
        let name = |seat: PlayerId| &self.players[seat.index()].name;
        let Some((seat, chosen)) = before.turn().zip(chosen) else {
            self.caption = match event {
                Event::Resign(seat) => {
                    Caption::alike_for_all(*seat, format!("{} resigned", name(*seat)))
                }
                Event::HandOver(seat, successor) => {
                    let text = format!("{} took over from {}", successor.name, name(*seat));
                    Caption::alike_for_all(*seat, text)
                }
                _ => Caption::default(),
            };
            return Some(Change::Jump);
        };
        self.caption = match event {
            Event::Fault(kind) => {
                let kind = format!("{kind:?}").to_lowercase();
                Caption::alike_for_all(seat, format!("{} lost its move: {kind}", name(seat)))
            }
            _ => Caption {
                seat: Some(seat),
                plain: G::recount(&before, &chosen, name(seat)),
                exact: format!("{}: {}", name(seat), G::describe(&before, &chosen)),
            },
        };
        Some(Change::Move(Box::new(MoveReport {
            seat,
            before,
            chosen,
            incident: None,
            thoughts: Thoughts::default(),
        })))
    }
}
