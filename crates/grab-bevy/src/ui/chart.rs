//! A chart of how each seat stood through a game.

use bevy_egui::egui::{
    Align2, Color32, Mesh, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, StrokeKind, Ui,
    WidgetInfo, WidgetType, lerp, pos2, vec2,
};
use grab_game::PlayerId;
use grab_play::GameDetails;
use grab_play::players::Player;
use grab_play::timeline::Sample;

use super::{emblem, theme};

/// The room above and below the lines.
const LINE_MARGIN: f32 = 5.0;
/// The radius of the emblems that say whose band or line is whose.
const EMBLEM_RADIUS: f32 = 10.0;
/// A band that is too thin for this gets none.
const SMALLEST_EMBLEM_RADIUS: f32 = 6.0;

/// Draws the chart across the `ui`. The response senses clicks and drags, so that it can serve as a timeline.
pub(crate) fn show<G: GameDetails>(
    ui: &mut Ui,
    height: f32,
    samples: &[Sample],
    players: &[Player],
) -> Response {
    let theme = theme::colours(ui.ctx());
    let colours: Vec<_> = players
        .iter()
        .map(|player| theme::colour(player.colour))
        .collect();
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), height),
        Sense::CLICK | Sense::DRAG,
    );
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Timeline"));
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 0.0, theme.card);
    if G::SCORES_ARE_SHARES {
        bands(&painter, rect, samples, &colours);
    } else {
        lines(
            &painter,
            rect.shrink2(vec2(0.0, LINE_MARGIN)),
            samples,
            &colours,
        );
    }
    painter.rect_stroke(rect, 0.0, Stroke::new(1.0, theme.line), StrokeKind::Inside);
    response
}

fn point(rect: Rect, along: f32, up: f32) -> Pos2 {
    pos2(
        lerp(rect.x_range(), along),
        lerp(rect.bottom()..=rect.top(), up),
    )
}

/// The share of the first `seats` seats together.
fn share_below(scores: &[f32], seats: usize) -> f32 {
    let total: f32 = scores.iter().sum();
    if total > 0.0 {
        scores.iter().take(seats).sum::<f32>() / total
    } else {
        seats as f32 / scores.len() as f32
    }
}

fn bands(painter: &Painter, rect: Rect, samples: &[Sample], colours: &[Color32]) {
    let card = theme::colours(painter.ctx()).card;
    let edge = |seats| {
        samples
            .iter()
            .map(move |sample| point(rect, sample.at, share_below(&sample.scores, seats)))
    };
    let tint = |colour: Color32| colour.lerp_to_gamma(card, 0.15);
    for (seat, &colour) in colours.iter().enumerate() {
        let mut band = Mesh::default();
        for (index, (low, high)) in (0..).step_by(2).zip(edge(seat).zip(edge(seat + 1))) {
            band.colored_vertex(low, tint(colour));
            band.colored_vertex(high, tint(colour));
            if index > 0 {
                band.add_triangle(index - 2, index - 1, index);
                band.add_triangle(index - 1, index, index + 1);
            }
        }
        painter.add(band);
    }
    for seats in 1..colours.len() {
        painter.add(Shape::line(edge(seats).collect(), Stroke::new(1.2, card)));
    }
    for (seat, &colour) in PlayerId::all(colours.len()).zip(colours) {
        let spans = edge(seat.index()).zip(edge(seat.index() + 1));
        let inside = rect.shrink(EMBLEM_RADIUS + 2.0).x_range();
        let widest = spans
            .filter(|(low, _)| inside.contains(low.x))
            .max_by(|a, b| a.0.distance(a.1).total_cmp(&b.0.distance(b.1)));
        if let Some((low, high)) = widest
            && low.distance(high) >= 2.0 * SMALLEST_EMBLEM_RADIUS
        {
            let radius = EMBLEM_RADIUS.min(low.distance(high) / 2.0);
            let centre = low.lerp(high, 0.5);
            painter.circle_filled(centre, radius, card);
            painter.extend(emblem::shapes(seat, colour, centre, radius - 1.0));
        }
    }
}

fn lines(painter: &Painter, rect: Rect, samples: &[Sample], colours: &[Color32]) {
    let theme = theme::colours(painter.ctx());
    let scores = || {
        samples
            .iter()
            .flat_map(|sample| sample.scores.iter().copied())
    };
    let low = scores().fold(0.0, f32::min);
    let high = scores().fold(1.0, f32::max);
    let mut emblems = Vec::new();
    for (seat, &colour) in PlayerId::all(colours.len()).zip(colours) {
        let height = |sample: &Sample| (sample.scores[seat.index()] - low) / (high - low);
        let line = Vec::from_iter(
            samples
                .iter()
                .map(|sample| point(rect, sample.at, height(sample))),
        );
        // Each emblem lies on its line, a little left of the one before, so that equal scores hide none.
        let x = rect.right() - 2.4 * EMBLEM_RADIUS * (0.5 + f32::from(seat.0));
        if let Some(near) = line.iter().find(|point| point.x >= x) {
            let centre = rect
                .shrink(EMBLEM_RADIUS - LINE_MARGIN)
                .clamp(pos2(x, near.y));
            emblems.extend(emblem::shapes(seat, colour, centre, EMBLEM_RADIUS));
        }
        painter.add(Shape::line(line, Stroke::new(2.0, theme.readable(colour))));
    }
    painter.extend(emblems);
    painter.text(
        rect.left_top() + vec2(5.0, 0.0),
        Align2::LEFT_TOP,
        high,
        theme::regular(11.0),
        theme.faint_ink,
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_stack_to_the_whole_even_when_nobody_has_scored() {
        assert_eq!(
            [0, 1, 2].map(|seats| share_below(&[1.0, 3.0], seats)),
            [0.0, 0.25, 1.0]
        );
        assert_eq!(
            [0, 1, 2].map(|seats| share_below(&[0.0, 0.0], seats)),
            [0.0, 0.5, 1.0]
        );
    }
}
