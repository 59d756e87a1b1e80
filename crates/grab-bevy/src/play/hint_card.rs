//! A hint's words, which lie on the board until the move is made, away from the move itself.

use bevy::prelude::*;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Align2, Area, Id, Pos2, Rect, TextFormat, Ui, Vec2, vec2};
use grab_game::Spot;

use crate::board::{BoardCamera, BoardPlaces, Placement};
use crate::ui::layout::MessageRow;
use crate::ui::{Egui, theme, touch, widgets};

const TEXT_WIDTH: f32 = 280.0;
/// The most room that the card takes.
const SIZE: Vec2 = vec2(TEXT_WIDTH + 26.0, 124.0);
const MARGIN: f32 = 10.0;
/// A place this far from the move is as good as any.
const CLEAR: f32 = 90.0;
/// Where on the board the card may go, the best first. The middle of the bottom is the toasts'.
const ANCHORS: [Align2; 5] = [
    Align2::CENTER_TOP,
    Align2::RIGHT_BOTTOM,
    Align2::LEFT_BOTTOM,
    Align2::RIGHT_TOP,
    Align2::LEFT_TOP,
];

/// On the live board, while a hint is shown.
#[derive(Component)]
pub(crate) struct HintCard {
    /// The move in words.
    pub title: String,
    /// Why, if the game can tell.
    pub reason: Option<String>,
    /// The places that the move involves, its target first.
    pub places: Vec<Spot>,
    /// Whether Enter plays it. That ends when the keys lead the cursor elsewhere.
    pub is_on_enter: bool,
}

impl HintCard {
    /// All its words, for a game that shows them in its row for messages.
    pub(crate) fn in_one_paragraph(&self, ui: &Ui, size: f32) -> LayoutJob {
        let ink = theme::colours(ui.ctx()).ink;
        let mut text = LayoutJob::default();
        let mut add = |words: &str, font| {
            text.append(&format!("{words} "), 0.0, TextFormat::simple(font, ink));
        };
        add(&format!("{}.", self.title), theme::bold(size));
        if let Some(reason) = &self.reason {
            add(reason, theme::regular(size));
        }
        if self.is_on_enter && !touch::is_in_use(ui.ctx()) {
            add("Enter plays it.", theme::regular(size));
        }
        text
    }
}

pub(super) fn show(
    boards: Query<(&HintCard, &Placement, &BoardPlaces, &BoardCamera)>,
    row: Res<MessageRow>,
    egui: Res<Egui>,
) {
    if row.0.is_some() {
        return;
    }
    for (card, placement, places, camera) in boards {
        if placement.painter().is_none() || !placement.takes_input() {
            continue;
        }
        let mut taken = Vec::new();
        for &spot in &card.places {
            let centre = places.centre(spot);
            let copies = camera.shifts(Rect::from_center_size(centre, Vec2::ONE));
            taken.extend(copies.map(|shift| camera.to_screen(centre + shift)));
        }
        let room = camera.screen().shrink(MARGIN);
        let anchor = clearest_anchor(room, &taken);
        Area::new(Id::new(("hint", &card.title, &card.reason)))
            .interactable(false)
            .pivot(anchor)
            .fixed_pos(anchor.pos_in_rect(&room))
            .show(&egui, |ui| {
                ui.set_max_width(SIZE.x);
                let frame = widgets::floating_card(&egui).stroke((2.0, theme::HINT));
                frame.show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.label(widgets::strong(&card.title));
                    if let Some(reason) = &card.reason {
                        ui.label(reason);
                    }
                    if card.is_on_enter && !touch::is_in_use(&egui) {
                        ui.label(widgets::faint("Enter plays it."));
                    }
                });
            });
    }
}

fn clearest_anchor(room: Rect, taken: &[Pos2]) -> Align2 {
    let clearance = |anchor: Align2| {
        let card = anchor.align_size_within_rect(SIZE, room);
        let distances = taken.iter().map(|&point| card.distance_to_pos(point));
        distances.fold(CLEAR, f32::min)
    };
    let mut best = ANCHORS[0];
    for anchor in ANCHORS {
        if clearance(anchor) > clearance(best) {
            best = anchor;
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::pos2;

    use super::*;

    #[test]
    fn the_card_keeps_away_from_a_move_anywhere_on_the_smallest_board() {
        let room = Rect::from_min_size(Pos2::ZERO, vec2(516.0, 496.0));
        for x in (0..=500_u16).step_by(50) {
            for y in (0..=500_u16).step_by(50) {
                let target = pos2(x.into(), y.into());
                let taken = [target, target + vec2(0.0, 60.0), target - vec2(50.0, 40.0)];
                let card = clearest_anchor(room, &taken).align_size_within_rect(SIZE, room);
                let is_clear = |&point: &Pos2| card.distance_to_pos(point) > 50.0;
                assert!(taken.iter().all(is_clear), "{target}");
            }
        }
    }
}
