//! Animations: a component that counts from 0 to 1, for a game's systems to turn into movement.
//!
//! To animate a move, read its `MoveMade`, and give an entity of the board the [`Animation`] from [`Motion::start`]. If
//! the next robot should wait for it, also give that entity [`HoldsTurn`], and say so in `ClientGame::holds_turn`. The
//! latter stops the robots within the frame of the move, when the entity does not exist yet.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::parts::PartOf;
use super::scene::Seating;
use crate::frame::Present;
use crate::storage::UserSettings;
use crate::ui::Egui;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            run_animations.in_set(Present::Positions),
            keep_frames_coming.in_set(Present::Meshes),
        ),
    );
}

/// An animation that is running. It is seen once with a progress of 1, and is then removed from its entity.
#[derive(Component, Clone, Copy, Debug)]
pub(crate) struct Animation {
    start: Duration,
    length: Duration,
    progress: f32,
}

impl Animation {
    /// From 0 at the start to 1 at the end.
    pub(crate) fn progress(&self) -> f32 {
        self.progress
    }

    /// The same, but slowing down toward the end.
    pub(crate) fn eased(&self) -> f32 {
        EaseFunction::CubicOut.sample_clamped(self.progress)
    }
}

/// Marks an entity whose [`Animation`] the next robot's move waits for, and so does the result. A click never waits.
#[derive(Component)]
pub(crate) struct HoldsTurn;

/// Starts animations as the player's settings have them.
#[derive(SystemParam)]
pub(crate) struct Motion<'w> {
    settings: Res<'w, UserSettings>,
    time: Res<'w, Time<Real>>,
}

impl Motion<'_> {
    /// An animation that starts now and usually takes so many seconds, unless there should be none.
    pub(crate) fn start(&self, seating: &Seating, seconds: f32) -> Option<Animation> {
        self.start_after(seating, 0.0, seconds)
    }

    /// The same, but its progress stays at 0 for a delay.
    pub(crate) fn start_after(
        &self,
        seating: &Seating,
        delay: f32,
        seconds: f32,
    ) -> Option<Animation> {
        let duration =
            |seconds: f32| Duration::from_secs_f32(seconds / self.settings.animation_speed);
        self.is_on(seating).then(|| Animation {
            start: self.time.elapsed() + duration(delay),
            length: duration(seconds),
            progress: 0.0,
        })
    }

    /// Whether a board's moves are animated.
    pub(crate) fn is_on(&self, seating: &Seating) -> bool {
        !seating.is_hurried && !self.settings.reduced_motion
    }

    /// The seconds of an animation at the usual speed that have passed since the last frame.
    pub(crate) fn passed(&self) -> f32 {
        self.time.delta_secs() * self.settings.animation_speed
    }
}

/// The animations that hold a turn.
#[derive(SystemParam)]
pub(crate) struct TurnAnimations<'w, 's> {
    holding: Query<'w, 's, (&'static PartOf, &'static Animation), With<HoldsTurn>>,
}

impl TurnAnimations<'_, '_> {
    /// Whether one of them runs on a board.
    pub(crate) fn holds_turn(&self, board: Entity) -> bool {
        self.holding
            .iter()
            .any(|(part_of, animation)| part_of.0 == board && animation.progress < 1.0)
    }
}

fn run_animations(
    mut commands: Commands,
    animations: Query<(Entity, &mut Animation)>,
    time: Res<Time<Real>>,
) {
    for (entity, mut animation) in animations {
        if animation.progress >= 1.0 {
            commands.entity(entity).remove::<Animation>();
        } else {
            let age = time.elapsed().saturating_sub(animation.start);
            animation.progress = age.div_duration_f32(animation.length).min(1.0);
        }
    }
}

fn keep_frames_coming(animations: Query<(), With<Animation>>, egui: Res<Egui>) {
    if !animations.is_empty() {
        egui.request_repaint();
    }
}
