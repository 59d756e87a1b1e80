//! Shapes with some text on them. On a board the shapes become a mesh, and egui paints the text over that.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Shape, Vec2, pos2, vec2};
use grab_play::games::archipelago::rules::Archipelago;

use crate::board::{BoardCamera, BoardSceneItem, Drawing, PartOf, Placement, Scale, part};
use crate::ui::theme;

/// Bold text, centred on a point.
#[derive(PartialEq)]
pub(super) struct Label {
    /// In points from the sketch's origin.
    pub centre: Pos2,
    pub font_size: f32,
    pub text: String,
    pub colour: Color32,
    /// The colour of a plate behind the text.
    pub plate: Option<Color32>,
}

impl Label {
    fn paint(&self, painter: &Painter, origin: Vec2) {
        let font = theme::bold(self.font_size);
        let galley = painter.layout_no_wrap(self.text.clone(), font, self.colour);
        let rect = Align2::CENTER_CENTER.anchor_size(self.centre + origin, galley.size());
        if let Some(colour) = self.plate {
            let plate = rect.expand2(vec2(0.15, -0.12) * rect.height());
            painter.rect_filled(plate, plate.height() / 3.0, colour);
        }
        painter.galley(rect.min, galley, self.colour);
    }
}

/// The text that goes with an entity's [`Drawing`].
#[derive(Component, Default, PartialEq)]
pub(super) struct Labels(pub Vec<Label>);

/// A picture, measured in points from its origin.
#[derive(Bundle, Default)]
pub(super) struct Sketch {
    pub drawing: Drawing,
    pub labels: Labels,
}

impl Sketch {
    /// Paints it with egui, with its origin at a point of the window.
    pub(super) fn paint(self, painter: &Painter, origin: Pos2) {
        let mut shapes = Shape::Vec(self.drawing.0);
        shapes.translate(origin.to_vec2());
        painter.add(shapes);
        for label in &self.labels.0 {
            label.paint(painter, origin.to_vec2());
        }
    }
}

/// An entity's [`Sketch`], in a query.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Sketched {
    drawing: &'static mut Drawing,
    labels: &'static mut Labels,
}

impl SketchedItem<'_, '_> {
    /// Replaces it. The mesh is made again only if the shapes or the board's scale have changed.
    pub(super) fn replace(&mut self, sketch: Sketch, scale: &Ref<Scale>) {
        self.drawing.set_if_neq(sketch.drawing);
        if scale.is_changed() {
            self.drawing.set_changed();
        }
        *self.labels = sketch.labels;
    }
}

/// One [`Sketch`] on each board, which lies at the board's origin and is marked with the component `L`.
#[derive(SystemParam)]
pub(super) struct SketchLayer<'w, 's, L: Component + Default> {
    commands: Commands<'w, 's>,
    sketches: Query<'w, 's, (&'static PartOf, Sketched), With<L>>,
}

impl<L: Component + Default> SketchLayer<'_, '_, L> {
    /// Replaces a board's sketch.
    pub(super) fn draw(
        &mut self,
        scene: &BoardSceneItem<Archipelago>,
        height: f32,
        sketch: Sketch,
    ) {
        for (part_of, mut sketched) in &mut self.sketches {
            if part_of.0 == scene.board {
                sketched.replace(sketch, &scene.scale);
                return;
            }
        }
        let place = part(scene.board, Pos2::ZERO, height);
        self.commands.spawn((L::default(), place, sketch));
    }
}

/// Paints the labels of all entities, those of the highest last.
pub(super) fn paint_labels(
    labelled: Query<(&PartOf, &Transform, &Labels)>,
    boards: Query<(&Placement, &BoardCamera)>,
) {
    let by_height = labelled
        .iter()
        .sort_by::<&Transform>(|a, b| a.translation.z.total_cmp(&b.translation.z));
    for (part_of, transform, labels) in by_height {
        if let Ok((placement, camera)) = boards.get(part_of.0)
            && let Some(painter) = placement.painter()
        {
            let origin = camera.to_screen(pos2(transform.translation.x, transform.translation.y));
            for label in &labels.0 {
                label.paint(painter, origin.to_vec2());
            }
        }
    }
}
