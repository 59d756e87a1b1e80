//! Tells what has happened, a line for each event that matters.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{ScrollArea, TextFormat, Ui};
use grab_play::games::archipelago::rules::{Archipelago, ArchipelagoView, Event, Team};

use crate::board::{BoardScene, BoardSceneItem, Jumped, MoveMade};
use crate::ui::theme;

/// The share of the panel's height that the commentary takes at least.
pub(super) const SHARE_OF_PANEL: f32 = 0.2;
/// The most lines that are kept.
const KEPT: usize = 120;

/// One event in words.
#[derive(Debug, PartialEq)]
struct Line {
    round: u32,
    /// Who did it, if a team did. Its name starts the line.
    team: Option<Team>,
    text: String,
    points: i32,
}

/// The latest lines.
#[derive(Component, Default)]
pub(super) struct Commentary {
    lines: VecDeque<Line>,
    round: u32,
}

/// An event in the past tense, which reads well after "You" and after a name.
fn tell(event: &Event) -> Option<(Option<Team>, String)> {
    let (team, text) = match *event {
        Event::Offered { port, cargo } => return Some((None, format!("{port} wants {cargo}"))),
        Event::Whirlpool { from: None, to } => {
            return Some((None, format!("A whirlpool opened at {to}")));
        }
        Event::Discovered {
            team,
            good: Some(good),
            ..
        } => (team, format!("found {good}")),
        Event::Discovered {
            team, good: None, ..
        } => (team, "found a desert".to_owned()),
        Event::Claimed { team, good, .. } => (team, format!("claimed the {}", good.source())),
        Event::Loaded { team, cargo, .. } => (team, format!("loaded {cargo}")),
        Event::Unloaded {
            team,
            cargo,
            lost: 0,
            ..
        } => (team, format!("unloaded {cargo}")),
        Event::Unloaded {
            team, cargo, lost, ..
        } => (team, format!("unloaded {cargo}, and {lost} did not fit")),
        Event::Built { team, ship, .. } => (team, format!("built a {ship}")),
        Event::Delivered { team, port, cargo } => (team, format!("delivered {cargo} to {port}")),
        Event::Completed { team, port, .. } => {
            (team, format!("completed the contract with {port}"))
        }
        Event::Broken { team, port, .. } => (team, format!("lost the route to {port}")),
        Event::Battle {
            team,
            ship,
            won: true,
            ..
        } => (team, format!("beat a pirate with the {ship}")),
        Event::Battle {
            team,
            ship,
            stolen: None,
            ..
        } => (team, format!("lost to a pirate; the {ship} limps")),
        Event::Battle {
            team,
            ship,
            stolen: Some(cargo),
            ..
        } => (team, format!("lost {cargo} to a pirate; the {ship} limps")),
        Event::Docked { team, ship } => (team, format!("docked the {ship} for repair")),
        Event::Launched { team, ship } => (team, format!("got the {ship} out of the yard")),
        Event::Eliminated { team } => (team, "had the lowest score and went out".to_owned()),
        Event::Resigned { team } => (team, "resigned".to_owned()),
        Event::Ended { winner } => (winner, "won the game".to_owned()),
        _ => return None,
    };
    Some((Some(team), text))
}

pub(super) fn follow_moves(
    mut moves: MessageReader<MoveMade<Archipelago>>,
    mut jumps: MessageReader<Jumped>,
    mut boards: Query<(BoardScene<Archipelago>, &mut Commentary)>,
) {
    for made in moves.read() {
        if let Ok((_, mut commentary)) = boards.get_mut(made.board) {
            commentary.add(made.summary.events.iter().cloned());
        }
    }
    for jump in jumps.read() {
        if let Ok((scene, mut commentary)) = boards.get_mut(jump.board) {
            *commentary = Commentary::of(scene.view());
        }
    }
}

impl Commentary {
    /// What has led to a position.
    pub(super) fn of(view: &ArchipelagoView) -> Self {
        let mut commentary = Self::default();
        commentary.add(view.events());
        commentary
    }

    fn add(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            if let Event::Round { round } = event {
                self.round = round;
            } else if let Event::Scored { points, .. } = event
                && let Some(line) = self.lines.back_mut()
            {
                line.points += i32::from(points);
            } else if let Some((team, text)) = tell(&event) {
                self.lines.push_back(Line {
                    round: self.round,
                    team,
                    text,
                    points: 0,
                });
            }
        }
        self.lines.drain(..self.lines.len().saturating_sub(KEPT));
    }

    /// Lists the lines, the latest last. Those from before the previous round are faint.
    pub(super) fn show(&self, ui: &mut Ui, scene: &BoardSceneItem<Archipelago>) {
        let colours = theme::colours(ui.ctx());
        let area = ScrollArea::vertical()
            .id_salt("commentary")
            .auto_shrink(false)
            .stick_to_bottom(true);
        area.min_scrolled_height(0.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for line in &self.lines {
                let mut job = LayoutJob::default();
                let mut add = |text: &str, font, colour| {
                    job.append(text, 0.0, TextFormat::simple(font, colour))
                };
                add(
                    &format!("{}  ", line.round),
                    theme::regular(12.0),
                    colours.faint_ink,
                );
                if let Some(seat) = line.team.map(Team::seat) {
                    add(
                        &format!("{} ", scene.name(seat)),
                        theme::bold(12.0),
                        colours.readable(scene.colour(seat)),
                    );
                }
                let ink = if line.round + 1 < self.round {
                    colours.faint_ink
                } else {
                    colours.ink
                };
                add(&line.text, theme::regular(12.0), ink);
                if line.points != 0 {
                    let colour = if line.points > 0 {
                        colours.good
                    } else {
                        colours.bad
                    };
                    add(&format!(" {:+}", line.points), theme::bold(12.0), colour);
                }
                ui.label(job);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use grab_play::games::archipelago::rules::{Cause, Good, Tile};

    use super::*;

    #[test]
    fn points_join_the_line_that_earned_them() {
        let team = Team::East;
        let mut commentary = Commentary::default();
        commentary.add([
            Event::Round { round: 4 },
            Event::Claimed {
                team,
                at: Tile::new(2, 10),
                good: Good::Wood,
            },
            Event::Scored {
                team,
                cause: Cause::Claims,
                points: 3,
            },
            Event::Scored {
                team,
                cause: Cause::Ownership,
                points: 5,
            },
        ]);
        assert_eq!(
            commentary.lines,
            [Line {
                round: 4,
                team: Some(team),
                text: "claimed the forest".into(),
                points: 8
            }]
        );
    }
}
