//! Moves and requests that the player is asked about first.

use bevy::prelude::*;
use grab_game::{Game, PlayerId};
use grab_play::players::YOU;
use grab_play::session::Session;

use super::live::Live;
use super::requests::{MoveWanted, PlayRequest};
use crate::board::ClientGame;
use crate::frame::Present;
use crate::states::Screen;
use crate::ui::Egui;
use crate::ui::dialog::{self, Question};

pub(super) fn plugin<G: ClientGame>(app: &mut App) {
    app.add_message::<Confirm<G>>().add_systems(
        Update,
        (open_question::<G>, show_question::<G>)
            .chain()
            .in_set(Present::Dialogs)
            .run_if(in_state(Screen::Playing(G::KIND))),
    );
}

/// A question, and what is done if the player says yes.
#[derive(Message, Clone)]
pub(crate) struct Confirm<G: Game> {
    question: Question,
    on_yes: OnYes<G>,
}

#[derive(Clone)]
enum OnYes<G: Game> {
    Move(G::Move),
    Request(PlayRequest),
}

impl<G: ClientGame> Confirm<G> {
    /// Asks before a move is played.
    pub(crate) fn play(question: Question, chosen: G::Move) -> Self {
        Self {
            question,
            on_yes: OnYes::Move(chosen),
        }
    }

    /// Asks before a seat goes to the adviser.
    pub(crate) fn finish_for(seat: PlayerId) -> Self {
        let text = format!(
            "{} plays your seat for the rest of the game. A win then counts as one with help.",
            G::ADVISER
        );
        Self {
            question: Question::new("Hand the game over?", text, "Hand over"),
            on_yes: OnYes::Request(PlayRequest::FinishFor(seat)),
        }
    }

    /// Asks before Autoplay passes for a person.
    fn autoplay() -> Self {
        let text =
            "Autoplay passes each of your turns, while your rivals go on, until you switch it off.";
        Self {
            question: Question::new("Pass every turn?", text, "Pass my turns"),
            on_yes: OnYes::Request(PlayRequest::ToggleAutoplay),
        }
    }

    /// Asks before a hint costs stars.
    fn hint() -> Self {
        let text = "A win with hints earns one star. You can play again for more.";
        Self {
            question: Question::new("Take a hint?", text, "Show the hint").routine(),
            on_yes: OnYes::Request(PlayRequest::Hint),
        }
    }

    /// Asks before a move is taken back, if that is the first help in the game.
    fn take_back() -> Self {
        let text = "The game then counts as one with help. You are asked only this once.";
        Self {
            question: Question::new("Take the move back?", text, "Take it back").routine(),
            on_yes: OnYes::Request(PlayRequest::TakeBack),
        }
    }

    /// Asks before the person of this name gives up.
    pub(crate) fn resign(seat: PlayerId, name: &str) -> Self {
        let text = if name == YOU {
            "You lose this game.".to_owned()
        } else {
            format!("{name} loses this game.")
        };
        Self {
            question: Question::new("Resign?", text, "Resign"),
            on_yes: OnYes::Request(PlayRequest::Resign(seat)),
        }
    }
}

/// On the live board, while the question is on screen.
#[derive(Component)]
struct OpenQuestion<G: Game> {
    confirm: Confirm<G>,
    /// The position in which it was asked.
    position: usize,
}

fn open_question<G: ClientGame>(
    mut commands: Commands,
    mut confirms: MessageReader<Confirm<G>>,
    live: Res<Live<G>>,
) {
    if let Some(confirm) = confirms.read().last() {
        commands.entity(live.board).insert(OpenQuestion {
            confirm: confirm.clone(),
            position: live.event_count(),
        });
    }
}

fn show_question<G: ClientGame>(
    mut commands: Commands,
    open: Single<&OpenQuestion<G>>,
    live: Res<Live<G>>,
    egui: Res<Egui>,
) {
    let Confirm { question, on_yes } = &open.confirm;
    let is_stale_move = matches!(on_yes, OnYes::Move(_)) && open.position != live.event_count();
    if !is_stale_move && !live.is_over() {
        match (dialog::ask(&egui, question), on_yes) {
            (None, _) => return,
            (Some(false), _) => {}
            (Some(true), OnYes::Move(chosen)) => {
                commands.write_message(MoveWanted::<G>(chosen.clone()));
            }
            (Some(true), OnYes::Request(request)) => {
                commands.write_message(*request);
            }
        }
    }
    commands.entity(live.board).remove::<OpenQuestion<G>>();
}

/// Switches Autoplay on or off, but asks before it first passes for a person.
pub(crate) fn toggle_autoplay<G: ClientGame>(commands: &mut Commands, session: &Session<G>) {
    if session.would_autoplay_surprise() {
        commands.write_message(Confirm::<G>::autoplay());
    } else {
        commands.write_message(PlayRequest::ToggleAutoplay);
    }
}

/// Asks for a hint, but first tells the player if that would cost stars.
pub(crate) fn take_hint<G: ClientGame>(commands: &mut Commands, live: &Live<G>) {
    if live.would_hint_cost_stars() {
        commands.write_message(Confirm::<G>::hint());
    } else {
        commands.write_message(PlayRequest::Hint);
    }
}

/// Takes a move back, but first tells the player if that marks their game.
pub(crate) fn take_back<G: ClientGame>(commands: &mut Commands, live: &Live<G>) {
    if live.would_take_back_be_first_help() && live.attempt.player.is_some() {
        commands.write_message(Confirm::<G>::take_back());
    } else {
        commands.write_message(PlayRequest::TakeBack);
    }
}
