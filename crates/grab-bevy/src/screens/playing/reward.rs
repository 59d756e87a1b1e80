//! The stars in the result of a level or a daily map, which arrive one by one.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::Ui;
use grab_game::View;
use grab_play::challenge::Challenge;
use grab_play::daily::date_at;
use grab_play::history::Verdict;
use grab_play::stars::StarRounds;

use crate::board::{Animation, ClientGame, Motion, Seating, TurnAnimations};
use crate::feedback::Sound;
use crate::frame::GameClock;
use crate::play::Live;
use crate::screens::challenges::copy_daily_result;
use crate::storage::WonTrophies;
use crate::ui::{Fit, stars, widgets};

const RADIUS: f32 = 32.0;
const RADIUS_IN_LINE: f32 = 11.0;
const SECONDS_A_STAR: f32 = 0.35;

/// On the live board, once the result has shown its stars. The board's `Animation` brings them in.
#[derive(Component)]
pub(super) struct Stars {
    earned: u8,
    /// How many have arrived, counting the part that has of the one on its way.
    arrived: f32,
}

/// Starts the stars once the result is due, and sounds each as it comes.
pub(super) fn bring_stars<G: ClientGame>(
    mut commands: Commands,
    live: Res<Live<G>>,
    mut boards: Query<(Option<&mut Stars>, Option<&Animation>, &Seating)>,
    animations: TurnAnimations,
    motion: Motion,
) -> Result {
    let (stars, animation, seating) = boards.get_mut(live.board)?;
    if let Some(mut stars) = stars {
        let arrived = f32::from(stars.earned) * animation.map_or(1.0, Animation::progress);
        if arrived.ceil() > stars.arrived.ceil() {
            commands.write_message(Sound::Star);
        }
        stars.arrived = arrived;
    } else if live.is_over()
        && live.verdict() == Verdict::Won
        && !animations.holds_turn(live.board)
        && let Some(star_rounds) = StarRounds::of::<G>(&live.attempt)
    {
        let earned = star_rounds.stars(live.view().round(), live.attempt.assisted);
        let mut board = commands.entity(live.board);
        let mut arrived = f32::from(earned);
        if let Some(animation) = motion.start(seating, SECONDS_A_STAR * arrived) {
            board.insert(animation);
            arrived = 0.0;
        }
        board.insert(Stars { earned, arrived });
    }
    Ok(())
}

/// Shows what a win has earned.
#[derive(SystemParam)]
pub(super) struct Reward<'w, 's> {
    commands: Commands<'w, 's>,
    stars: Query<'w, 's, &'static Stars>,
    trophies: Res<'w, WonTrophies>,
    clock: Res<'w, GameClock>,
}

impl Reward<'_, '_> {
    pub(super) fn show<G: ClientGame>(&mut self, ui: &mut Ui, live: &Live<G>) {
        let Some(challenge) = &live.attempt.challenge else {
            return;
        };
        let Ok(&Stars { earned, arrived }) = self.stars.get(live.board) else {
            return;
        };
        ui.vertical_centered(|ui| {
            let is_low = Fit::of(ui.ctx()) == Fit::Sideways;
            paint_stars(
                ui,
                earned,
                arrived,
                if is_low { RADIUS / 2.0 } else { RADIUS },
            );
            ui.label(widgets::strong(challenge.title::<G>()));
            if matches!(challenge, Challenge::Daily(_)) {
                self.daily::<G>(ui, challenge);
            }
        });
    }

    /// Only the stars, small enough for a line of text.
    pub(super) fn show_in_line(&self, ui: &mut Ui, board: Entity) {
        if let Ok(&Stars { earned, arrived }) = self.stars.get(board) {
            paint_stars(ui, earned, arrived, RADIUS_IN_LINE);
        }
    }

    fn daily<G: ClientGame>(&mut self, ui: &mut Ui, challenge: &Challenge) {
        let today = date_at(self.clock.timestamp());
        let streak = self.trophies.streak(today);
        if streak > 1 {
            ui.label(format!("{streak} days in a row!"));
        }
        if let Some(best) = self.trophies.best::<G>(challenge)
            && widgets::action(
                ui,
                true,
                "Copy result",
                "Copy your best at this map, to send to friends",
            )
        {
            copy_daily_result::<G>(ui, &mut self.commands, best, &self.trophies, today);
        }
    }
}

fn paint_stars(ui: &mut Ui, earned: u8, arrived: f32, radius: f32) {
    let (rect, _) = stars::allocate(ui, earned, radius);
    stars::paint_row(ui.painter(), rect.center(), 0, radius);
    for index in 0..earned {
        let share = arrived - f32::from(index);
        if share > 0.0 {
            let grown = radius * EaseFunction::BackOut.sample_clamped(share);
            stars::paint(
                ui.painter(),
                stars::place(rect.center(), index, radius),
                grown,
                true,
            );
        }
    }
}
