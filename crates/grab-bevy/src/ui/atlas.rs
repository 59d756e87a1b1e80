//! Pictures of maps: how a board asks the renderer for one.
//!
//! A map of 10,000 countries is too much for egui's painter, so its shapes become Bevy meshes once, and each picture is
//! rendered to a texture when its colours or its framing change. Without a renderer the orders are simply not filled.

use std::collections::HashMap;
use std::sync::Arc;

use bevy_egui::egui::{Color32, Context, Id, Painter, Pos2, Rect, TextureId, Vec2, pos2};

/// In a [`Paint`], the owner of land that nobody can own. It is drawn as mountains.
pub(crate) const MOUNTAIN: u8 = u8::MAX;

/// A corner of a triangle. `map.wgsl` reads the same fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Vertex {
    /// Where it is on the map.
    pub position: Pos2,
    /// 0 inside a country; -1 or 1 on the two sides of a border's ribbon.
    pub side: f32,
    /// On a ribbon, the way to its side. Inside a country, the way from its label, in radii of the room there.
    pub direction: Vec2,
    /// The countries on either side of a border, or the one country twice.
    pub countries: [u16; 2],
}

/// Some triangles.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sheet {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
}

/// How closely shapes are followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Detail {
    /// Straight from corner to corner, for countries that are a few pixels across.
    Straight,
    /// With one bend in each border.
    Coarse,
    /// Exactly.
    Fine,
}

/// The shapes of a map that repeats in both directions.
pub(crate) trait Shapes: Send + Sync {
    /// The size of one period.
    fn size(&self) -> Vec2;

    /// The bounds of the regions into which the map is split, so that only those in view need be drawn.
    fn regions(&self) -> &[Rect];

    /// A region's land, and the borders that lie on top. The renderer asks once, when it first comes into view.
    fn sheets(&self, region: usize, detail: Detail) -> [Sheet; 2];
}

/// A country's red, green and blue, and its owner's seat or [`MOUNTAIN`].
pub(crate) type Paint = [u8; 4];

/// Everything that decides how a picture looks.
#[derive(Clone)]
pub(crate) struct Order {
    /// The map.
    pub shapes: Arc<dyn Shapes>,
    /// By country.
    pub paints: Arc<[Paint]>,
    /// The part of the plane to show.
    pub window: Rect,
    /// How closely to follow the shapes.
    pub detail: Detail,
    /// The picture's size in pixels.
    pub pixels: [u32; 2],
    /// The width of a border within one owner's land and of one between owners, in pixels.
    pub border_widths: [f32; 2],
    /// The size of the owners' patterns in pixels, or 0 for none.
    pub pattern_size: f32,
}

impl Order {
    /// Whether two orders give the same picture.
    pub(crate) fn same(&self, other: &Order) -> bool {
        let numbers = |order: &Order| {
            (
                order.window,
                order.detail,
                order.pixels,
                order.border_widths,
                order.pattern_size,
            )
        };
        Arc::ptr_eq(&self.shapes, &other.shapes)
            && self.paints == other.paints
            && numbers(self) == numbers(other)
    }
}

#[derive(Clone, Default)]
struct Desk {
    orders: HashMap<Id, Order>,
    textures: HashMap<Id, TextureId>,
}

/// Orders the picture called `id` for this frame, and paints it into `rect`.
pub(crate) fn paint(painter: &Painter, id: Id, rect: Rect, order: Order) {
    let texture = with_desk(painter.ctx(), |desk| {
        desk.orders.insert(id, order);
        desk.textures.get(&id).copied()
    });
    if let Some(texture) = texture {
        painter.image(
            texture,
            rect,
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            Color32::WHITE,
        );
    }
}

/// For the renderer: the pictures ordered since the last call.
pub(crate) fn take_orders(ctx: &Context) -> HashMap<Id, Order> {
    with_desk(ctx, |desk| std::mem::take(&mut desk.orders))
}

/// For the renderer: says where the pictures are.
pub(crate) fn deliver(ctx: &Context, textures: HashMap<Id, TextureId>) {
    with_desk(ctx, |desk| desk.textures = textures);
}

/// The shifts by whole periods of `size` that bring some of `bounds` into `window`.
pub(crate) fn shifts(bounds: Rect, size: Vec2, window: Rect) -> impl Iterator<Item = Vec2> {
    let first = ((window.min - bounds.max) / size).ceil();
    let last = ((window.max - bounds.min) / size).floor();
    let rows = first.y as i32..=last.y as i32;
    rows.flat_map(move |y| {
        (first.x as i32..=last.x as i32).map(move |x| Vec2::new(x as f32, y as f32) * size)
    })
}

fn with_desk<T>(ctx: &Context, change: impl FnOnce(&mut Desk) -> T) -> T {
    ctx.data_mut(|data| change(data.get_temp_mut_or_default(Id::NULL)))
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::vec2;

    use super::*;

    #[test]
    fn a_shape_on_the_seam_shows_at_both_ends() {
        let (size, window) = (
            vec2(100.0, 50.0),
            Rect::from_min_max(Pos2::ZERO, pos2(100.0, 50.0)),
        );
        let on_seam = Rect::from_min_max(pos2(95.0, 10.0), pos2(105.0, 20.0));
        assert_eq!(
            Vec::from_iter(shifts(on_seam, size, window)),
            [vec2(-100.0, 0.0), Vec2::ZERO]
        );
        let narrow = Rect::from_min_max(pos2(20.0, 0.0), pos2(40.0, 50.0));
        assert_eq!(shifts(on_seam, size, narrow).count(), 0);
    }
}
