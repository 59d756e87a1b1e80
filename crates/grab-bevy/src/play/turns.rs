//! Moves the game in play on: first what the player has asked for, and then the robots' turns.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use grab_play::session::{PlayError, Step};
use grab_play::source::Change;

use super::live::Live;
use super::new_games::AvailableRobots;
use super::requests::{MoveWanted, PlayRequest};
use crate::board::{Announcer, ClientGame, TurnAnimations};
use crate::feedback::Feedback;
use crate::frame::{Advance, GameClock};
use crate::states::Screen;
use crate::storage::UserSettings;
use crate::ui::{Egui, Focus};

/// How long a frame gives robots to answer. Quick ones thus reply in the frame of the click, and a slow one holds the
/// window up only this long, once.
const PATIENCE: Duration = Duration::from_millis(6);
/// The most of a frame that goes to robots when they play as fast as possible.
const RUSH_PATIENCE: Duration = Duration::from_millis(150);

pub(super) fn plugin<G: ClientGame>(app: &mut App) {
    let systems = (
        (play_moves::<G>, grant_requests::<G>)
            .chain()
            .in_set(Advance::Requests),
        take_turns::<G>.in_set(Advance::Turns),
    );
    app.init_resource::<HeldThisFrame>()
        .add_systems(Update, systems.run_if(resource_exists::<Live<G>>));
}

/// The game in play, and the messages for its board.
#[derive(SystemParam)]
struct Playing<'w, G: ClientGame> {
    live: ResMut<'w, Live<G>>,
    announcer: Announcer<'w, G>,
    settings: Res<'w, UserSettings>,
    /// Whether a move of this frame has an animation that the next robot waits for.
    is_held: ResMut<'w, HeldThisFrame>,
}

impl<G: ClientGame> Playing<'_, G> {
    fn is_hurried(&self) -> bool {
        self.live.pace.is_hurried(self.settings.round_time())
    }

    fn announce(&mut self, change: &Change<G>) {
        let holds_turn = self
            .announcer
            .announce(self.live.board, change, self.live.view());
        if holds_turn && !self.settings.reduced_motion {
            self.is_held.0 = true;
        }
    }

    /// Announces all that has happened, without letting a robot move.
    fn catch_up(&mut self) {
        while let Some(change) = self.live.catch_up() {
            self.announce(&change);
        }
    }
}

/// Set by a move whose animation has not been spawned yet, and cleared once the robots have had their turn.
#[derive(Resource, Default)]
struct HeldThisFrame(bool);

fn play_moves<G: ClientGame>(
    mut moves: MessageReader<MoveWanted<G>>,
    mut playing: Playing<G>,
    mut feedback: Feedback,
) {
    for MoveWanted(chosen) in moves.read() {
        feedback.report(playing.live.play(chosen.clone()));
        playing.catch_up();
    }
}

fn grant_requests<G: ClientGame>(
    mut requests: MessageReader<PlayRequest>,
    mut playing: Playing<G>,
    robots: Res<AvailableRobots<G>>,
    time: Res<Time<Real>>,
    mut feedback: Feedback,
) {
    for request in requests.read() {
        let live = &mut *playing.live;
        match *request {
            PlayRequest::NextStep => feedback.report(live.next_step(time.elapsed())),
            PlayRequest::ToggleAutoplay => live.toggle_autoplay(),
            PlayRequest::ToggleThoughts => live.toggle_thoughts(),
            PlayRequest::SetStepping(is_stepping) => live.set_stepping(is_stepping),
            PlayRequest::NextMove => live.let_robot_move(),
            PlayRequest::TakeBack => feedback.report(live.take_back()),
            PlayRequest::FinishFor(seat) => feedback.report(live.finish_for(seat, &*robots.0)),
            PlayRequest::Resign(seat) => feedback.report(live.resign(seat)),
            PlayRequest::EndEarly => feedback.report(live.end_early()),
            PlayRequest::LetRobotsFinish => feedback.report(hand_over_all(live, &robots)),
            // See `hints`.
            PlayRequest::Hint => {}
        }
        playing.catch_up();
    }
}

fn hand_over_all<G: ClientGame>(
    live: &mut Live<G>,
    robots: &AvailableRobots<G>,
) -> Result<(), PlayError> {
    let seats: Vec<_> = live.local_seats().collect();
    for seat in seats {
        live.hand_over(seat, robots.usual(0), &*robots.0)?;
    }
    Ok(())
}

/// Whether the player can see the game in play.
#[derive(SystemParam)]
struct Attention<'w> {
    screen: Res<'w, State<Screen>>,
    focus: Res<'w, Focus>,
}

impl Attention<'_> {
    fn is_elsewhere(&self) -> bool {
        !self.screen.is_playing() || self.focus.is_covered
    }
}

/// Lets the robots move as far as the pace, the animations and the frame's time allow.
fn take_turns<G: ClientGame>(
    mut playing: Playing<G>,
    attention: Attention,
    animations: TurnAnimations,
    clock: Res<GameClock>,
    time: Res<Time<Real>>,
    egui: Res<Egui>,
) {
    let is_paused = attention.is_elsewhere() && !playing.live.source().is_shared();
    let is_animating = animations.holds_turn(playing.live.board);
    let round_time = playing.settings.round_time();
    // When hurried, robots get half of the last frame's time, so that slow drawing does not starve them.
    let budget = if playing.is_hurried() {
        (time.delta() / 2).clamp(PATIENCE, RUSH_PATIENCE)
    } else {
        PATIENCE
    };
    let deadline = clock.elapsed() + budget;
    loop {
        let is_held = (is_animating || playing.is_held.0) && !playing.is_hurried();
        let left = deadline.saturating_sub(clock.elapsed());
        if is_paused {
            playing.catch_up();
            break;
        }
        if is_held || left.is_zero() {
            playing.catch_up();
            egui.request_repaint();
            break;
        }
        match playing.live.step(time.elapsed(), round_time, left) {
            Step::Changed(change) => playing.announce(&change),
            Step::Wait(wait) => {
                egui.request_repaint_after(wait);
                break;
            }
            Step::Idle => break,
        }
    }
    playing.is_held.0 = false;
}
