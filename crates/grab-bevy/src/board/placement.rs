//! Where a board is in the window, and the Bevy camera that renders it into a texture for egui to show there.

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{CompositingSpace, RenderTarget};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{
    Color32, Context, Id, Painter, Pos2, Rect, Response, Sense, StrokeKind, Ui, pos2,
};
use bevy_egui::{EguiTextureHandle, EguiUserTextures};

use super::camera::{BoardCamera, Scale};
use super::parts::PartOf;
use crate::frame::{FrameStep, Present};
use crate::ui::{Egui, theme};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (add_render_cameras, fit_cameras)
                .chain()
                .in_set(Present::Cameras),
            (aim_render_cameras, join_layers).in_set(Present::Meshes),
            frame_pictures.in_set(Present::Overlays),
            end_frame.after(FrameStep::Present),
        ),
    );
}

/// A board's place in the window. Whoever lays a board out shows it anew in every frame.
#[derive(Component, Default)]
pub(crate) struct Placement {
    /// While it is shown in this frame: its place, and a painter that is clipped to it.
    shown: Option<(Rect, Painter)>,
    /// The widget by which it takes the pointer, if it is the screen's board.
    widget: Option<Id>,
}

impl Placement {
    /// Shows the screen's board in all the room that a `ui` has left, and returns where that is.
    pub(crate) fn fill(&mut self, ui: &Ui) -> Rect {
        let rect = ui.available_rect_before_wrap();
        let widget = ui.id().with("board");
        ui.interact(rect, widget, Sense::CLICK | Sense::DRAG);
        ui.painter()
            .rect_filled(rect, 0.0, theme::colours(ui.ctx()).table);
        self.show_picture(ui, rect);
        self.widget = Some(widget);
        rect
    }

    /// Shows the board in a rectangle of a `ui`, where it takes no input.
    pub(crate) fn show_picture(&mut self, ui: &Ui, rect: Rect) {
        self.widget = None;
        // The texture is copied pixel for pixel.
        let rect = rect.round_to_pixels(ui.pixels_per_point());
        if rect.is_positive() && ui.is_rect_visible(rect) {
            self.shown = Some((rect, ui.painter_at(rect)));
        }
    }

    /// While the board is shown in this frame, a painter for what lies over it, such as text.
    pub(crate) fn painter(&self) -> Option<&Painter> {
        self.shown.as_ref().map(|(_, painter)| painter)
    }

    /// Whether it is the screen's board, which has the pointer and the keys.
    pub(crate) fn takes_input(&self) -> bool {
        self.widget.is_some()
    }

    /// What the pointer does to the screen's board in this frame. egui knows which menus and dialogs are in its way.
    pub(super) fn response(&self, egui: &Context) -> Option<Response> {
        egui.read_response(self.widget?)
    }
}

/// The texture that a board is rendered into.
#[derive(Component)]
struct Canvas {
    image: Handle<Image>,
    pixels: UVec2,
}

/// Gives each new board a Bevy camera, with a render layer that no other board has.
fn add_render_cameras(
    mut commands: Commands,
    new_boards: Query<Entity, (With<BoardCamera>, Without<Canvas>)>,
    layers: Query<&RenderLayers, With<Canvas>>,
    mut images: ResMut<Assets<Image>>,
    mut textures: ResMut<EguiUserTextures>,
) {
    let is_free = |layer: &usize| {
        !layers
            .iter()
            .any(|taken| *taken == RenderLayers::layer(*layer))
    };
    // Layer 0 is the window's.
    for (board, layer) in new_boards.iter().zip((1..).filter(is_free)) {
        let image = images.add(blank_image(UVec2::ONE));
        textures.add_image(EguiTextureHandle::Weak(image.id()));
        let camera = Camera {
            order: -(layer as isize),
            ..default()
        };
        // Colours are blended as sRGB, as egui blends them.
        let blending = (
            CompositingSpace::Srgb,
            Tonemapping::None,
            DebandDither::Disabled,
            Msaa::Off,
        );
        commands.entity(board).insert((
            Camera2d,
            camera,
            blending,
            RenderTarget::Image(image.clone().into()),
            RenderLayers::layer(layer),
            Canvas {
                image,
                pixels: UVec2::ONE,
            },
        ));
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Fitted {
    placement: &'static Placement,
    camera: &'static mut BoardCamera,
    scale: &'static mut Scale,
    canvas: &'static mut Canvas,
}

/// Fits each board that is shown to its place, and has egui show its texture there.
fn fit_cameras(
    boards: Query<Fitted>,
    mut images: ResMut<Assets<Image>>,
    textures: Res<EguiUserTextures>,
    device: Option<Res<RenderDevice>>,
) -> Result {
    let longest_side = device.map_or(u32::MAX, |device| device.limits().max_texture_dimension_2d);
    for mut board in boards {
        let Some((rect, painter)) = &board.placement.shown else {
            continue;
        };
        let pixels_per_point = resolution(*rect, painter.pixels_per_point(), longest_side);
        let mut camera = *board.camera;
        camera.fit(*rect, pixels_per_point);
        board.camera.set_if_neq(camera);
        board.scale.set_if_neq(Scale {
            points_per_unit: camera.scale(),
            pixels_per_point,
        });

        let size = (rect.size() * pixels_per_point).round();
        let pixels = UVec2::new(size.x as u32, size.y as u32).max(UVec2::ONE);
        if board.canvas.pixels != pixels {
            board.canvas.pixels = pixels;
            images.insert(&board.canvas.image, blank_image(pixels))?;
            painter.ctx().request_repaint();
        }
        if let Some(texture) = textures.image_id(&board.canvas.image) {
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            painter.image(texture, *rect, whole, Color32::WHITE);
        }
    }
    Ok(())
}

/// The pixels to a point of a board's texture: the screen's, unless the device allows no texture that large.
fn resolution(board: Rect, of_screen: f32, longest_side: u32) -> f32 {
    of_screen.min(longest_side as f32 / board.size().max_elem())
}

/// Makes each Bevy camera see what its [`BoardCamera`] says. A board that is not shown is not rendered.
fn aim_render_cameras(
    boards: Query<(
        &Placement,
        &BoardCamera,
        &Scale,
        &mut Camera,
        &mut Transform,
    )>,
    egui: Res<Egui>,
) {
    let [red, green, blue, _] = theme::colours(&egui).table.to_array();
    for (placement, board_camera, scale, mut camera, mut transform) in boards {
        camera.is_active = placement.shown.is_some();
        camera.clear_color = Color::srgb_u8(red, green, blue).into();
        let centre = board_camera.visible().center();
        let pixel = (scale.points_per_unit * scale.pixels_per_point).recip();
        // Bevy's y points up, and a board's down.
        *transform =
            Transform::from_xyz(centre.x, centre.y, 0.0).with_scale(Vec3::new(pixel, -pixel, 1.0));
    }
}

/// Puts each new entity of a board on that board's render layer.
fn join_layers(
    mut commands: Commands,
    parts: Query<(Entity, &PartOf), Without<RenderLayers>>,
    boards: Query<&RenderLayers>,
) {
    for (entity, part_of) in parts {
        if let Ok(layer) = boards.get(part_of.0) {
            commands.entity(entity).insert(layer.clone());
        }
    }
}

fn frame_pictures(placements: Query<&Placement>) {
    for placement in placements {
        if let Some((rect, painter)) = &placement.shown
            && !placement.takes_input()
        {
            let edge = theme::colours(painter.ctx()).faint_ink;
            painter.rect_stroke(*rect, 0.0, (1.0, edge), StrokeKind::Inside);
        }
    }
}

/// A board keeps the input only as long as it is shown.
fn end_frame(placements: Query<&mut Placement>) {
    for mut placement in placements {
        if placement.shown.take().is_none() {
            placement.widget = None;
        }
    }
}

/// A render target, with no copy of its pixels in the main memory.
fn blank_image(pixels: UVec2) -> Image {
    let mut image = Image::new_target_texture(1, 1, TextureFormat::Rgba8UnormSrgb, None);
    image.data = None;
    image.copy_on_resize = false;
    image.texture_descriptor.size = Extent3d {
        width: pixels.x,
        height: pixels.y,
        depth_or_array_layers: 1,
    };
    image
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_texture_has_every_pixel_of_the_screen_up_to_the_limit_of_the_device() {
        let board = |height| Rect::from_min_max(Pos2::ZERO, pos2(390.0, height));
        assert_eq!(resolution(board(600.0), 3.0, 2048), 3.0);
        assert_eq!(
            (resolution(board(790.0), 3.0, 2048) * 790.0).round(),
            2048.0
        );
    }
}
