//! Small pictures of positions. They are painted by the processor, so that a task can make them.

use bevy_egui::egui::{ColorImage, Vec2, vec2};
use grab_game::{Game, Invalid};
use grab_match::{Colour, Match};
use grab_play::settings::Theme;
use tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

/// The room that a picture is fitted into, in points.
pub(crate) const SIZE: Vec2 = vec2(104.0, 64.0);
/// Enough for a phone's screen, or a large UI scale.
pub(crate) const PIXELS_PER_POINT: f32 = 3.0;

/// A game that has thumbnails.
pub(crate) trait Thumbnail: Game {
    /// Paints the present position, to go with a theme.
    ///
    /// # Errors
    /// If the set-up cannot be drawn.
    fn thumbnail(game: &Match<Self>, theme: Theme) -> Result<Canvas, Invalid>;
}

/// A picture that is painted in a board's own units.
pub(crate) struct Canvas {
    pixmap: Pixmap,
    to_pixels: Transform,
}

impl Canvas {
    /// A transparent picture of a board that reaches from the origin to this width and height.
    pub(crate) fn new(width: f32, height: f32) -> Self {
        let board = vec2(width, height);
        let scale = (SIZE * PIXELS_PER_POINT / board).min_elem();
        let pixels = (board * scale).round().max(Vec2::splat(1.0));
        Self {
            pixmap: Pixmap::new(pixels.x as u32, pixels.y as u32)
                .expect("the size is small and not zero"),
            to_pixels: Transform::from_scale(pixels.x / width, pixels.y / height),
        }
    }

    /// Fills all of it.
    pub(crate) fn clear(&mut self, Colour(red, green, blue): Colour) {
        self.pixmap
            .fill(tiny_skia::Color::from_rgba8(red, green, blue, u8::MAX));
    }

    /// Fills polygons as one shape, which shows no seams between them.
    pub(crate) fn polygons(&mut self, polygons: &[impl AsRef<[[f32; 2]]>], colour: Colour) {
        self.fill(path(polygons), colour);
    }

    /// Fills a circle.
    pub(crate) fn disc(&mut self, [x, y]: [f32; 2], radius: f32, colour: Colour) {
        self.fill(PathBuilder::from_circle(x, y, radius), colour);
    }

    /// Draws lines, each through some points.
    pub(crate) fn lines(&mut self, lines: &[impl AsRef<[[f32; 2]]>], width: f32, colour: Colour) {
        if let Some(path) = path(lines) {
            let stroke = Stroke {
                width,
                ..Stroke::default()
            };
            self.pixmap
                .stroke_path(&path, &paint(colour), &stroke, self.to_pixels, None);
        }
    }

    /// The picture, for egui.
    pub(crate) fn into_image(self) -> ColorImage {
        let size = [self.pixmap.width(), self.pixmap.height()].map(|side| side as usize);
        ColorImage::from_rgba_premultiplied(size, self.pixmap.data())
    }

    fn fill(&mut self, path: Option<Path>, colour: Colour) {
        if let Some(path) = path {
            self.pixmap.fill_path(
                &path,
                &paint(colour),
                FillRule::Winding,
                self.to_pixels,
                None,
            );
        }
    }
}

/// A path through the points of each line, unless there are none.
fn path(lines: &[impl AsRef<[[f32; 2]]>]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for line in lines {
        if let [[x, y], rest @ ..] = line.as_ref() {
            path.move_to(*x, *y);
            for &[x, y] in rest {
                path.line_to(x, y);
            }
        }
    }
    path.finish()
}

fn paint(Colour(red, green, blue): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}
