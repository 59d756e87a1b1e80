//! Shows moves one after another. The game itself has long moved on, so nothing waits for this.
//!
//! A move is shown in two parts: its armies march, and when they arrive, its aftermath begins. All times here are in
//! seconds at the usual speed of animations.

use bevy::prelude::*;
use grab_game::{MAX_PLAYERS, View};
use grab_play::games::grab::rules::{CountryId, GameView, Grab, MoveResult, PlayerId};

use super::forecast::ArmyChange;
use super::trace::TraceLine;
use crate::board::{BoardScene, BoardSceneItem, Jumped, Mode, Motion, MoveMade};
use crate::frame::Present;
use crate::ui::Egui;

/// How long armies march until they arrive.
pub(super) const MARCH: f32 = 0.22;
/// How long a conquest then sweeps over the country, or the attackers recoil.
pub(super) const AFTERMATH: f32 = 0.32;
/// The longest time from one rival's setting out to the next one's.
const LONGEST_GAP: f32 = 0.18;
/// However many rivals there are, the last one sets out at most this long after the first.
const ROUND: f32 = 0.42;
/// The round that has been settled, and the next one.
const MOST_STEPS: usize = 2 * MAX_PLAYERS;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Cue>()
        .add_systems(Update, advance.in_set(Present::Reactions));
}

/// A country as it was before a move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Holding {
    pub country: CountryId,
    pub owner: PlayerId,
    /// Rounded down, as the map shows them.
    pub armies: u32,
}

/// A country from which armies set out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Source {
    pub holding: Holding,
    /// How many: all for an attack, and for a gather what it can spare.
    pub marching: u32,
}

/// How far a move has been shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// Other moves come first.
    Waiting,
    /// The armies have left the sources.
    Marching,
    /// They have reached the target.
    Arrived,
}

/// An attack or a gather that is being shown.
#[derive(Clone, Debug)]
pub(super) struct Step {
    pub seat: PlayerId,
    pub result: MoveResult,
    pub target: Holding,
    pub sources: Vec<Source>,
    /// Whether it took the last country of a player who was still in the game.
    pub knocks_out: bool,
    /// The time since its armies set out, which is negative while it waits.
    pub age: f32,
    pub stage: Stage,
}

impl Step {
    /// Nothing for a pass.
    fn of(line: &TraceLine) -> Option<Self> {
        let result = line.effect.result;
        let (target, sources) = line.effect.changes.split_first()?;
        let holding = |change: &ArmyChange, owner| Holding {
            country: change.country,
            owner,
            armies: change.before,
        };
        let source = |change: &ArmyChange| Source {
            holding: holding(change, line.seat),
            marching: match result {
                MoveResult::Gathered { .. } => change.before.saturating_sub(change.after),
                _ => change.before,
            },
        };
        Some(Self {
            seat: line.seat,
            result,
            target: holding(target, result.defender().unwrap_or(line.seat)),
            sources: sources.iter().map(source).collect(),
            knocks_out: false,
            age: 0.0,
            stage: Stage::Waiting,
        })
    }

    /// 0 until the armies arrive, and 1 at the end.
    pub(super) fn aftermath(&self) -> f32 {
        ((self.age - MARCH) / AFTERMATH).clamp(0.0, 1.0)
    }

    /// Whether the target changes hands.
    pub(super) fn is_conquest(&self) -> bool {
        matches!(self.result, MoveResult::Conquered { .. })
    }
}

/// A move has come to a new stage in this frame. Without animations, each one arrives at once.
#[derive(Message)]
pub(super) struct Cue {
    pub board: Entity,
    pub step: Step,
}

/// The moves that a board is showing or has yet to show.
#[derive(Component)]
pub(super) struct Sequence {
    /// In the order in which they were made.
    steps: Vec<Step>,
    /// By seat, whether it was out in the last position.
    were_out: Vec<bool>,
    has_moved_on: bool,
}

impl Sequence {
    pub(super) fn new(view: &GameView) -> Self {
        Self {
            steps: Vec::new(),
            were_out: who_is_out(view),
            has_moved_on: false,
        }
    }

    pub(super) fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Whether [`Self::unshown`] has changed in this frame.
    pub(super) fn has_moved_on(&self) -> bool {
        self.has_moved_on
    }

    /// The countries whose change has yet to be shown, as they were before it. The earliest change comes first.
    pub(super) fn unshown(&self) -> Vec<Holding> {
        let mut holdings = Vec::new();
        for step in &self.steps {
            if step.stage == Stage::Waiting {
                holdings.extend(step.sources.iter().map(|source| source.holding));
            }
            if step.stage != Stage::Arrived {
                holdings.push(step.target);
            }
        }
        holdings
    }

    /// The latest move whose aftermath is being shown in a country.
    pub(super) fn arrival_at(&self, country: CountryId) -> Option<&Step> {
        let mut steps = self.steps.iter();
        steps.rfind(|step| step.target.country == country && step.stage == Stage::Arrived)
    }

    /// How long it is until the last armies arrive.
    pub(super) fn time_to_last_arrival(&self) -> f32 {
        let last = self.steps.last();
        last.map_or(0.0, |step| (MARCH - step.age).max(0.0))
    }

    /// Lets all armies arrive now.
    fn settle(&mut self) {
        for step in &mut self.steps {
            step.age = step.age.max(MARCH);
        }
    }

    /// Queues a move, or a pass. The board never falls more than a round behind the game.
    fn add(&mut self, line: &TraceLine, scene: &BoardSceneItem<Grab>) {
        let is_players = |seat| *scene.mode == Mode::Live && scene.is_local(seat);
        let is_overtaken = |step: &Step| step.seat == line.seat && step.age < MARCH;
        if is_players(line.seat) || self.steps.iter().any(is_overtaken) {
            self.settle();
        }
        let Some(mut step) = Step::of(line) else {
            return;
        };
        if let Some(last) = self.steps.last() {
            let gap = if is_players(last.seat) {
                MARCH
            } else {
                let view = scene.view();
                let seats_in = PlayerId::all(view.seats()).filter(|&seat| !view.is_out(seat));
                let gaps = seats_in.count().saturating_sub(2).max(1);
                (ROUND / gaps as f32).min(LONGEST_GAP)
            };
            step.age = (last.age - gap).min(0.0);
        }
        if self.steps.len() == MOST_STEPS {
            self.steps.remove(0);
        }
        self.steps.push(step);
    }

    /// Marks the conquests by which players have gone out since the last position.
    fn mark_knockouts(&mut self, view: &GameView) {
        for (seat, &was_out) in PlayerId::all(view.seats()).zip(&self.were_out) {
            let beats_them = |step: &&mut Step| step.is_conquest() && step.target.owner == seat;
            if !was_out
                && view.total_size(seat) == 0
                && let Some(step) = self.steps.iter_mut().rfind(beats_them)
            {
                step.knocks_out = true;
            }
        }
        self.were_out = who_is_out(view);
    }

    /// Brings each step to the stage of its age, and returns those that have come to a new one.
    fn update_stages(&mut self) -> Vec<Step> {
        let mut cued = Vec::new();
        for step in &mut self.steps {
            let stage = match step.age {
                ..0.0 => Stage::Waiting,
                0.0..MARCH => Stage::Marching,
                _ => Stage::Arrived,
            };
            if step.stage != stage {
                step.stage = stage;
                cued.push(step.clone());
            }
        }
        self.steps.retain(|step| step.aftermath() < 1.0);
        cued
    }
}

fn who_is_out(view: &GameView) -> Vec<bool> {
    PlayerId::all(view.seats())
        .map(|seat| view.is_out(seat))
        .collect()
}

pub(super) fn advance(
    boards: Query<(BoardScene<Grab>, &mut Sequence)>,
    mut moves: MessageReader<MoveMade<Grab>>,
    mut jumps: MessageReader<Jumped>,
    mut cues: MessageWriter<Cue>,
    motion: Motion,
    egui: Res<Egui>,
) {
    let moves = Vec::from_iter(moves.read());
    let jumps = Vec::from_iter(jumps.read());
    for (scene, mut sequence) in boards {
        if sequence.steps.is_empty() && !sequence.has_moved_on && !scene.has_moved_on() {
            continue;
        }
        let board = scene.board;
        for step in &mut sequence.steps {
            step.age += motion.passed();
        }
        for made in moves.iter().filter(|made| made.board == board) {
            if let Some(line) = &made.summary {
                sequence.add(line, &scene);
            }
        }
        // A live game never goes back, so its moves stay true when somebody resigns.
        let has_jumped = jumps.iter().any(|jumped| jumped.board == board);
        if scene.seating.is_hurried || (has_jumped && *scene.mode != Mode::Live) {
            sequence.steps.clear();
        }
        sequence.mark_knockouts(scene.view());
        if !motion.is_on(&scene.seating) {
            for step in &mut sequence.steps {
                step.age = f32::INFINITY;
            }
        }
        let cued = sequence.update_stages();
        sequence.has_moved_on = !cued.is_empty();
        cues.write_batch(cued.into_iter().map(|step| Cue { board, step }));
        if !sequence.steps.is_empty() {
            egui.request_repaint();
        }
    }
}

#[cfg(test)]
mod tests {
    use grab_play::games::grab::rules::Scenario;

    use super::*;

    #[test]
    fn in_a_gather_only_what_can_be_spared_marches() {
        // The second country is inland, and the third needs all that it has against the rival in the fourth.
        let scenario = Scenario::new(2)
            .country(10, 0, 1.0)
            .country(10, 0, 20.0)
            .country(10, 0, 20.0)
            .country(10, 1, 60.0)
            .borders([(0, 1), (0, 2), (2, 3)]);
        let view = scenario.view().unwrap();
        let line = TraceLine::of(&view, &view.click(CountryId(0)).unwrap()).unwrap();
        let sources = Step::of(&line).unwrap().sources;
        assert_eq!(
            Vec::from_iter(sources.iter().map(|source| source.marching)),
            [20, 0]
        );
    }
}
