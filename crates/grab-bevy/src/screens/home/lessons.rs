//! The list that takes the place of the campaign's grid where a game's levels are lessons.

use bevy_egui::egui::{Align2, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};
use grab_play::GameDetails;
use grab_play::trophies::Trophies;

use super::tile;
use crate::ui::{fit, stars, theme};

const GAP: f32 = 6.0;
const ROW_HEIGHTS: [f32; 2] = [52.0, 68.0];
const STAR_RADIUS: f32 = 9.0;

/// Returns the index of the lesson that is clicked.
pub(super) fn list<G: GameDetails>(
    ui: &mut Ui,
    trophies: &Trophies,
    selected: usize,
    is_newly_selected: bool,
) -> Option<usize> {
    let lessons = G::campaign();
    let [lowest, highest] = ROW_HEIGHTS;
    let height = (ui.available_height() / lessons.len() as f32 - GAP).clamp(lowest, highest);
    let colours = theme::colours(ui.ctx());
    let is_small = fit::is_small(ui.ctx());
    let mut clicked = None;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = GAP;
        for (index, lesson) in lessons.iter().enumerate() {
            let size = vec2(ui.available_width(), height.floor());
            let (rect, response) = ui.allocate_exact_size(size, Sense::click());
            let is_selected = index == selected;
            response.widget_info(|| {
                WidgetInfo::selected(WidgetType::Button, true, is_selected, &lesson.name)
            });
            if is_selected && is_newly_selected && is_small {
                response.scroll_to_me(None);
            }
            if response.clicked() {
                clicked = Some(index);
            }
            let earned = trophies
                .best_at_level::<G>(index)
                .map_or(0, |best| best.stars);
            let fill = if earned > 0 {
                colours.accent_wash
            } else {
                colours.card
            };
            let edge = tile::edge(&response, is_selected);
            let painter = ui.painter();
            painter.rect(rect, 8.0, fill, edge, StrokeKind::Inside);

            let number = rect.left_center() + vec2(26.0, 0.0);
            painter.text(
                number,
                Align2::CENTER_CENTER,
                index + 1,
                theme::bold(22.0),
                colours.accent,
            );
            let text = rect.left_center() + vec2(52.0, 1.0);
            painter.text(
                text,
                if is_small {
                    Align2::LEFT_CENTER
                } else {
                    Align2::LEFT_BOTTOM
                },
                &lesson.name,
                theme::bold(16.0),
                colours.ink,
            );
            // A small window leaves the idea to the card.
            if !is_small {
                painter.text(
                    text,
                    Align2::LEFT_TOP,
                    &lesson.idea,
                    theme::regular(13.0),
                    colours.faint_ink,
                );
            }
            let middle = rect.right_center() - vec2(5.0 * STAR_RADIUS, 0.0);
            stars::paint_row(painter, middle, earned, STAR_RADIUS);
        }
    });
    clicked
}
