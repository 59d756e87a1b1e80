//! "See it think" in a replay. A record holds no thoughts, so the robot is taken through the game again.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_egui::egui::{ProgressBar, Ui};
use grab_game::{PlayerId, View};
use grab_match::Event;
use grab_play::Playable;

use crate::board::{Board, Player};
use crate::shell::robots::Robots;
use crate::shell::services::Services;
use crate::shell::think::{Minds, Thought};
use crate::shell::timeline::Timeline;
use crate::task::{Progress, Task};
use crate::ui::{theme, widgets};

/// The thoughts of the robots that have been looked at.
#[derive(Default)]
pub(super) struct Rethink {
    /// What they showed.
    pub minds: Minds,
    /// The seats that have been asked, with why it failed if it did.
    asked: BTreeMap<PlayerId, Option<String>>,
    asking: Option<Task<Minds>>,
    asking_for: PlayerId,
}

impl Rethink {
    /// Takes the thoughts in once they have come.
    pub(super) fn update(&mut self) {
        if let Some(result) = Task::finished(&mut self.asking) {
            self.asked.insert(
                self.asking_for,
                result.map(|minds| self.minds.merge(minds)).err(),
            );
        }
    }

    /// Shows the chosen robot's thoughts, and asks for them if that has not been done.
    pub(super) fn panel<B: Board>(
        &mut self,
        ui: &mut Ui,
        timeline: &Arc<Timeline<B::Game>>,
        position: usize,
        players: &[Player],
        services: &Services,
    ) {
        self.minds.chooser(ui, &timeline.record().seats, players);
        let Some(seat) = self.minds.seat else { return };
        match (self.asked.get(&seat), &self.asking) {
            (Some(Some(failure)), _) => {
                drop(ui.colored_label(theme::BAD, widgets::sentence(failure)))
            }
            (Some(None), _) => {}
            (None, Some(task)) if self.asking_for == seat => {
                ui.add(ProgressBar::new(task.progress()).text("Going through the game"));
            }
            (None, _) => {
                let (timeline, robots) = (Arc::clone(timeline), services.robots.clone());
                let work =
                    move |progress: &Progress| rethink::<B>(&timeline, seat, &robots, progress);
                (self.asking, self.asking_for) = (Some(Task::spawn(&services.waker, work)), seat);
                ui.ctx().request_repaint();
            }
        }
        self.minds.show(ui, position);
    }
}

fn rethink<B: Board>(
    timeline: &Timeline<B::Game>,
    seat: PlayerId,
    robots: &Robots,
    progress: &Progress,
) -> Result<Minds, String> {
    let record = timeline.record();
    let robot = robots.entrant(B::Game::KIND, &record.seats[seat.index()])?;
    let retrace =
        grab_match::Retrace::new(record.clone(), seat).map_err(|invalid| invalid.to_string())?;
    let robot = grab_host::launch(robot, seat, retrace.game().robot_seed(seat), &robots.runner);
    let mut minds = Minds::default();
    let report = |index: usize, view: &crate::board::ViewOf<B>, answer| {
        let grab_play::platform::Answer::<B::Game> { choice, thoughts } = answer;
        let chosen = match choice {
            Ok(chosen) if record.events[index] == Event::Move(Clone::clone(&chosen)) => {
                B::describe(view, &chosen)
            }
            Ok(chosen) => format!("not what was played; now it would choose: {chosen}"),
            Err(fault) => format!("it {fault}"),
        };
        minds.keep(
            index + 1,
            Thought {
                seat,
                round: view.round(),
                chosen,
                thoughts,
            },
        );
        let _ = progress.reach(index as f32 / timeline.end() as f32);
    };
    bevy::tasks::block_on(grab_play::advice::ask_again(retrace, robot, report))
        .map_err(|trouble| trouble.to_string())?;
    Ok(minds)
}
