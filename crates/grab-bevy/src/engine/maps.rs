//! Fills the boards' orders for pictures of maps, with meshes and a camera for each picture.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::camera::RenderTarget;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::ecs::system::SystemParam;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, Extent3d, TextureDimension, TextureFormat};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};
use bevy_egui::{EguiContext, EguiTextureHandle, EguiUserTextures, egui};

use super::Step;
use super::gpu::Devices;
use super::redraw::{Compiling, Redraw};
use crate::ui::atlas::{self, Detail, Order, Paint, Sheet};

const SHADER: Handle<Shader> = uuid_handle!("6f1c1d0e-52a4-4c0b-9b7e-3a8d5e41c7f2");
/// Countries in a row of the texture of paints.
const PAINTS_IN_ROW: usize = 128;
/// New meshes, textures and cameras may need a frame to reach the GPU, so a new picture is rendered this often.
const FIRST_RENDERS: u8 = 3;

pub(super) fn plugin(app: &mut App) {
    super::add_shader(app, &SHADER, include_str!("map.wgsl"), "map.wgsl");
    app.add_plugins(Material2dPlugin::<MapMaterial>::default())
        .init_resource::<Pictures>()
        .add_systems(Update, fill_orders.in_set(Step::Present));
}

#[derive(Asset, AsBindGroup, Clone, Default, TypePath)]
struct MapMaterial {
    #[uniform(0)]
    window: Vec4,
    #[uniform(0)]
    pixels_and_borders: Vec4,
    #[uniform(0)]
    pattern: Vec4,
    #[texture(1, visibility(vertex))]
    paints: Handle<Image>,
}

impl Material2d for MapMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

#[derive(Default, Resource)]
struct Pictures(HashMap<egui::Id, Picture>);

struct Picture {
    order: Order,
    /// Its render layer, which no other picture uses.
    layer: usize,
    camera: Entity,
    target: Handle<Image>,
    material: Handle<MapMaterial>,
    /// The land and the borders of each region that has been in view.
    meshes: HashMap<Part, [Handle<Mesh>; 2]>,
    /// The entities of the regions that are in view, by their shifts.
    copies: HashMap<(Part, [u32; 2]), [Entity; 2]>,
    renders_due: u8,
}

/// A region at some detail.
type Part = (usize, Detail);

#[derive(SystemParam)]
struct Studio<'w, 's> {
    commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    images: ResMut<'w, Assets<Image>>,
    materials: ResMut<'w, Assets<MapMaterial>>,
    textures: ResMut<'w, EguiUserTextures>,
}

fn fill_orders(
    mut context: Single<&mut EguiContext>,
    mut pictures: ResMut<Pictures>,
    mut studio: Studio,
    mut redraw: ResMut<Redraw>,
    compiling: Res<Compiling>,
    devices: Res<Devices>,
    mut device: Local<u32>,
) {
    // The meshes and the pictures were only on the device that is gone.
    if *device != devices.replaced {
        *device = devices.replaced;
        for (_, picture) in pictures.0.drain() {
            studio.discard(picture);
        }
    }
    let ctx = context.get_mut();
    let orders = atlas::take_orders(ctx);
    for (_, picture) in pictures.0.extract_if(|id, _| !orders.contains_key(id)) {
        studio.discard(picture);
    }
    for (id, order) in orders {
        let free_layer = (1..)
            .find(|&layer| pictures.0.values().all(|picture| picture.layer != layer))
            .unwrap_or(1);
        let picture = pictures
            .0
            .entry(id)
            .or_insert_with(|| studio.begin(order.clone(), free_layer));
        if picture.copies.is_empty() || !picture.order.same(&order) {
            studio.update(picture, order);
        }
        if compiling.now() {
            picture.renders_due = FIRST_RENDERS;
        }
        let is_active = picture.renders_due > 0;
        studio
            .commands
            .entity(picture.camera)
            .entry::<Camera>()
            .and_modify(move |mut it| it.is_active = is_active);
        picture.renders_due = picture.renders_due.saturating_sub(1);
        redraw.wanted |= picture.renders_due > 0;
    }
    let texture = |picture: &Picture| studio.textures.image_id(&picture.target);
    atlas::deliver(
        ctx,
        pictures
            .0
            .iter()
            .filter_map(|(&id, picture)| Some((id, texture(picture)?)))
            .collect(),
    );
}

impl Studio<'_, '_> {
    fn begin(&mut self, order: Order, layer: usize) -> Picture {
        let target = self.images.add(target_image(order.pixels));
        self.textures
            .add_image(EguiTextureHandle::Strong(target.clone()));
        let camera = self.commands.spawn((
            Camera2d,
            Camera {
                order: -(layer as isize),
                ..default()
            },
            RenderTarget::Image(target.clone().into()),
            RenderLayers::layer(layer),
            Msaa::Off,
        ));
        let camera = camera.id();
        let material = self.materials.add(MapMaterial {
            paints: self.images.reserve_handle(),
            ..default()
        });
        Picture {
            order,
            layer,
            camera,
            target,
            material,
            meshes: HashMap::new(),
            copies: HashMap::new(),
            renders_due: 0,
        }
    }

    fn discard(&mut self, picture: Picture) {
        self.textures.remove_image(&picture.target);
        self.despawn(
            picture
                .copies
                .into_values()
                .flatten()
                .chain([picture.camera]),
        );
    }

    fn update(&mut self, picture: &mut Picture, order: Order) {
        picture.renders_due = picture.renders_due.max(1);
        if !Arc::ptr_eq(&picture.order.shapes, &order.shapes) {
            self.despawn(std::mem::take(&mut picture.copies).into_values().flatten());
            picture.meshes.clear();
        }
        if picture.order.pixels != order.pixels {
            self.replace(&picture.target, target_image(order.pixels));
            picture.renders_due = FIRST_RENDERS;
        }
        let paints = self
            .materials
            .get_mut(&picture.material)
            .map(|mut material| {
                let ([width, height], [inner, outer]) = (order.pixels, order.border_widths);
                let window = order.window;
                material.window =
                    Vec4::new(window.min.x, window.min.y, window.width(), window.height());
                material.pixels_and_borders = Vec4::new(width as f32, height as f32, inner, outer);
                material.pattern = Vec4::splat(order.pattern_size);
                material.paints.clone()
            });
        if let Some(paints) = paints {
            self.replace(&paints, paints_image(&order.paints));
        }
        picture.order = order;
        self.place_copies(picture);
    }

    fn replace(&mut self, handle: &Handle<Image>, image: Image) {
        self.images
            .insert(handle, image)
            .expect("a strong handle keeps its image's place");
    }

    /// Makes the map endless: gives each region entities wherever one of its repeats is in view.
    fn place_copies(&mut self, picture: &mut Picture) {
        let Order {
            shapes,
            window,
            detail,
            ..
        } = &picture.order;
        let mut before = std::mem::take(&mut picture.copies);
        for (region, &bounds) in shapes.regions().iter().enumerate() {
            for shift in atlas::shifts(bounds, shapes.size(), *window) {
                let key = ((region, *detail), [shift.x.to_bits(), shift.y.to_bits()]);
                let entities = before.remove(&key).unwrap_or_else(|| {
                    let triangulate = || {
                        shapes
                            .sheets(region, *detail)
                            .map(|sheet| self.meshes.add(mesh(sheet)))
                    };
                    let meshes = picture.meshes.entry(key.0).or_insert_with(triangulate);
                    picture.renders_due = FIRST_RENDERS;
                    [0, 1].map(|level| {
                        let look = (
                            Mesh2d(meshes[level].clone()),
                            MeshMaterial2d(picture.material.clone()),
                        );
                        let place = Transform::from_xyz(shift.x, shift.y, level as f32);
                        self.commands
                            .spawn((
                                look,
                                place,
                                RenderLayers::layer(picture.layer),
                                NoFrustumCulling,
                            ))
                            .id()
                    })
                });
                picture.copies.insert(key, entities);
            }
        }
        self.despawn(before.into_values().flatten());
    }

    fn despawn(&mut self, entities: impl Iterator<Item = Entity>) {
        entities.for_each(|entity| self.commands.entity(entity).despawn());
    }
}

fn mesh(sheet: Sheet) -> Mesh {
    let places = sheet
        .vertices
        .iter()
        .map(|it| [it.position.x, it.position.y, it.side]);
    let details = sheet.vertices.iter().map(|it| {
        [
            it.direction.x,
            it.direction.y,
            it.countries[0].into(),
            it.countries[1].into(),
        ]
    });
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::RENDER_WORLD,
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, Vec::from_iter(places))
    .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, Vec::<[f32; 4]>::from_iter(details))
    .with_inserted_indices(Indices::U32(sheet.indices))
}

fn target_image([width, height]: [u32; 2]) -> Image {
    let mut image = Image::new_target_texture(1, 1, TextureFormat::Rgba8UnormSrgb, None);
    image.data = None;
    image.copy_on_resize = false;
    image.texture_descriptor.size = Extent3d {
        width,
        height,
        depth_or_array_layers: 1,
    };
    image
}

fn paints_image(paints: &[Paint]) -> Image {
    let rows = paints.len().div_ceil(PAINTS_IN_ROW).max(1);
    let mut bytes = paints.as_flattened().to_vec();
    bytes.resize(rows * PAINTS_IN_ROW * size_of::<Paint>(), 0);
    let size = Extent3d {
        width: PAINTS_IN_ROW as u32,
        height: rows as u32,
        depth_or_array_layers: 1,
    };
    Image::new(
        size,
        TextureDimension::D2,
        bytes,
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::default(),
    )
}
