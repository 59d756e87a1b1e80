//! Ending before the page is full: two people may agree to, and against a robot it is offered once the winner is certain.

use std::cmp::Ordering;

use bevy::prelude::*;
use bevy_egui::egui::{Context, Ui};
use grab_game::Control;
use grab_play::games::dots::rules::{Dots, DotsView, Move, Side};
use grab_play::games::dots::words::amount;
use grab_play::session::EarlyEnd;

use crate::board::{MoveMade, TurnAnimations};
use crate::feedback::Feedback;
use crate::play::{Confirm, Live, MoveWanted, PlayRequest};
use crate::ui::dialog::{self, Question};
use crate::ui::layout::GameButtons;
use crate::ui::{Egui, Tip, widgets};

const LABEL: &str = "End game";

/// On the live board, once the player has chosen to play a decided game on. The button still ends it.
#[derive(Component)]
pub(super) struct PlaysOn;

/// On the live board, once an open offer to end has been answered here. Over the network the
/// answer takes a moment to come back.
#[derive(Component)]
pub(super) struct Answered;

pub(super) fn add_button(
    mut commands: Commands,
    mut buttons: ResMut<GameButtons>,
    live: If<Res<Live<Dots>>>,
) {
    let Some(ui) = buttons.of(live.board) else {
        return;
    };
    if live.me().is_none() || live.exercise().is_some() {
        return;
    }
    let seats = live.source().seats();
    if seats.iter().all(|seat| seat.control == Control::Human) {
        offer_button(ui, &mut commands, &live);
    } else if live.early_end().is_some() {
        let button = ui.add(widgets::primary(LABEL));
        if button.tip("The winner is certain").clicked() {
            commands.write_message(PlayRequest::EndEarly);
        }
    } else if !live.source().is_shared() {
        let tip = "Open to you once one side has more that is safe than the other can reach";
        widgets::action(ui, false, LABEL, tip);
    }
}

fn offer_button(ui: &mut Ui, commands: &mut Commands, live: &Live<Dots>) {
    let view = live.view();
    let tip = "On your turn, offer to end the game with the score as it stands";
    if !widgets::action(ui, live.acting().is_some(), LABEL, tip) {
        return;
    }
    if view.is_end_offered() {
        // The answer was lost on its way, so the question is asked again.
        commands.entity(live.board).remove::<Answered>();
    } else if live.source().is_shared() {
        let text = format!("If your rival agrees, {}", consequence(view, view.side()));
        let question = Question::new("Offer to end the game?", text, "Offer");
        commands.write_message(Confirm::<Dots>::play(question, Move::OfferEnd));
    } else {
        // At one screen both see the question that follows.
        commands.write_message(MoveWanted::<Dots>(Move::OfferEnd));
    }
}

/// What ending now means for a side, as the end of a sentence.
fn consequence(view: &DotsView, side: Side) -> String {
    let own = view.scores()[side.index()];
    let other = view.scores()[side.opponent().index()];
    let verdict = verdict(own, other);
    format!("you {verdict}. Only what is captured already counts.")
}

/// What a score means for the side that has `own`, such as "win, 3 : 1". No line breaks inside the score.
pub(super) fn verdict(own: u32, other: u32) -> String {
    let verb = match own.cmp(&other) {
        Ordering::Greater => "win",
        Ordering::Equal => "draw",
        Ordering::Less => "lose",
    };
    format!("{verb}, {own}\u{a0}:\u{a0}{other}")
}

/// Asks the person here who has been offered the end.
pub(super) fn ask_for_answer(
    mut commands: Commands,
    live: Res<Live<Dots>>,
    answered: Query<(), With<Answered>>,
    egui: Res<Egui>,
) {
    let view = live.view();
    if !view.is_end_offered() || live.acting().is_none() {
        if answered.contains(live.board) {
            commands.entity(live.board).remove::<Answered>();
        }
        return;
    }
    if answered.contains(live.board) {
        return;
    }
    let name = |side: Side| &live.players()[side.index()].name;
    let text = format!(
        "{} offered to end the game. {}, if you agree {}",
        name(view.side().opponent()),
        name(view.side()),
        consequence(view, view.side())
    );
    if let Some(agrees) = ask(&egui, "End the game here?", &text, "Agree") {
        let answer = if agrees {
            Move::AgreeToEnd
        } else {
            Move::PlayOn
        };
        commands.write_message(MoveWanted::<Dots>(answer));
        commands.entity(live.board).insert(Answered);
    }
}

/// Tells a person that their rival on another machine would rather play on.
pub(super) fn tell_of_refusal(
    mut moves: MessageReader<MoveMade<Dots>>,
    live: If<Res<Live<Dots>>>,
    mut feedback: Feedback,
) {
    for made in moves.read() {
        let mover = live.players().get(made.seat.index());
        // Of the moves that place no dot, only this one leaves a game running with no offer open.
        let is_refusal = made.summary.is_none() && !live.is_over() && !live.view().is_end_offered();
        if made.board == live.board
            && is_refusal
            && let Some(mover) = mover.filter(|mover| !mover.is_local)
        {
            feedback.toast(format!("{} would rather play on.", mover.name));
        }
    }
}

/// Offers once to end a game against a robot whose winner is certain.
pub(super) fn offer_decided_game(
    mut commands: Commands,
    live: Res<Live<Dots>>,
    plays_on: Query<(), With<PlaysOn>>,
    animations: TurnAnimations,
    egui: Res<Egui>,
) {
    let view = live.view();
    let Some(EarlyEnd::Decided(winner)) = live.early_end() else {
        return;
    };
    let Ok(winner) = Side::try_from(winner) else {
        return;
    };
    if plays_on.contains(live.board) || animations.holds_turn(live.board) {
        return;
    }
    let safe = amount(view, view.board().safe_score(winner));
    let highest = view.board().highest_score(winner.opponent());
    let robot = &live.players()[view.side().opponent().index()].name;
    let reason = if winner == view.side() {
        format!("You hold {safe} for good, and {robot} can reach {highest} at most.")
    } else {
        format!("{robot} holds {safe} for good, and you can reach {highest} at most.")
    };
    let text = format!(
        "{reason} End it now, and {}",
        consequence(view, view.side())
    );
    if let Some(ends) = ask(&egui, "The game is decided", &text, "End the game") {
        if ends {
            commands.write_message(PlayRequest::EndEarly);
        }
        commands.entity(live.board).insert(PlaysOn);
    }
}

/// Returns whether to end the game, once there is an answer.
fn ask(ctx: &Context, title: &'static str, text: &str, yes: &'static str) -> Option<bool> {
    dialog::ask(ctx, &Question::new(title, text, yes).declined_by("Play on"))
}
