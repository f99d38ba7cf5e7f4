//! A scene's images, meshes and materials as Bevy's assets, each added once.

use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, Face, TextureDimension, TextureFormat};
use bevy_standee::{Frame, PackedFrames};
use image::RgbaImage;
use standee_scene::{Finish, Geometry, Material, Part, Texture, Vertex, Wrap};

/// Assets by what they were made from. One that a frame doesn't use is dropped.
struct Cache<Source, A: Asset>(Vec<Cached<Source, A>>);

struct Cached<Source, A: Asset> {
    source: Source,
    handle: Handle<A>,
    is_used: bool,
}

impl<Source, A: Asset> Default for Cache<Source, A> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Source: PartialEq, A: Asset> Cache<Source, A> {
    fn get(&mut self, source: Source, add: impl FnOnce() -> Handle<A>) -> Handle<A> {
        if let Some(own) = self.0.iter_mut().find(|own| own.source == source) {
            own.is_used = true;
            return own.handle.clone();
        }
        let handle = add();
        self.0.push(Cached { source, handle: handle.clone(), is_used: true });
        handle
    }

    fn end_frame(&mut self) {
        self.0.retain_mut(|own| std::mem::take(&mut own.is_used));
    }
}

/// Compares large data by address first.
struct Shared<T: ?Sized>(Arc<T>);

impl<T: PartialEq + ?Sized> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

/// How an image is read.
#[derive(Clone, Copy, PartialEq)]
pub struct Reading {
    is_srgb: bool,
    wrap: [Wrap; 2],
    nearest: bool,
}

impl Reading {
    pub const ART: Self = Self { is_srgb: true, wrap: [Wrap::Clamp; 2], nearest: true };
    pub const DATA: Self = Self { is_srgb: false, wrap: [Wrap::Repeat; 2], nearest: false };
}

/// The geometry, its posed vertices, and whether its winding is reversed.
type MeshSource = (Shared<Geometry>, Option<Shared<[Vertex]>>, bool);

#[derive(Default)]
pub struct Uploads {
    images: Cache<(Reading, Shared<RgbaImage>), Image>,
    layouts: Cache<Vec<Frame>, TextureAtlasLayout>,
    meshes: Cache<MeshSource, Mesh>,
    materials: Cache<(Vec3, bool, Finish, Shared<Material>), StandardMaterial>,
}

impl Uploads {
    pub fn end_frame(&mut self) {
        self.images.end_frame();
        self.layouts.end_frame();
        self.meshes.end_frame();
        self.materials.end_frame();
    }

    pub fn image(
        &mut self,
        world: &mut World,
        pixels: &Arc<RgbaImage>,
        reading: Reading,
    ) -> Handle<Image> {
        self.images
            .get((reading, Shared(pixels.clone())), || world.add_asset(image(pixels, reading)))
    }

    pub fn layout(&mut self, world: &mut World, frames: &[Frame]) -> Handle<TextureAtlasLayout> {
        self.layouts.get(frames.to_vec(), || {
            // The plugin reads the packed frames. The rectangles are for the benchmark's stock sprites.
            let rect = |frame: &Frame| {
                let corner = UVec2::from(frame.atlas_position);
                URect::from_corners(corner, corner + UVec2::from(frame.size))
            };
            let textures: Vec<_> = frames.iter().map(rect).collect();
            let size = textures.iter().fold(UVec2::ZERO, |size, rect| size.max(rect.max));
            let layout = world.add_asset(TextureAtlasLayout { size, textures });
            world.get_resource_or_init::<PackedFrames>().insert(layout.id(), frames.to_vec());
            layout
        })
    }

    pub fn mesh(&mut self, world: &mut World, part: &Part, must_be_lit: bool) -> Handle<Mesh> {
        let is_mirrored = part.world_from_local.matrix3.determinant() < 0.0;
        let is_reversed = is_mirrored != (cull_mode(part, must_be_lit) == Some(Face::Front));
        let source =
            (Shared(part.geometry.clone()), part.deformed.clone().map(Shared), is_reversed);
        self.meshes.get(source, || world.add_asset(mesh(part, is_reversed)))
    }

    /// An unlit surface shows no shadow, so the debug views light them all.
    pub fn material(
        &mut self,
        world: &mut World,
        part: &Part,
        must_be_lit: bool,
    ) -> Handle<StandardMaterial> {
        let (material, finish) = (&part.material, &part.finish);
        let texture = material.texture.clone().map(|Texture { image, wrap, nearest }| {
            let reading = Reading { wrap, nearest, ..Reading::ART };
            self.image(world, &image, reading)
        });
        let unlit = material.unlit && !must_be_lit;
        let cull_mode = cull_mode(part, must_be_lit);
        self.materials.get((part.color, unlit, finish.clone(), Shared(material.clone())), || {
            world.add_asset(StandardMaterial {
                base_color: LinearRgba::from_vec4(
                    Vec4::from(material.color) * part.color.extend(finish.alpha_factor()),
                )
                .into(),
                base_color_texture: texture,
                emissive: LinearRgba::from_f32_array_no_alpha(material.emissive),
                alpha_mode: match finish.blends {
                    true => AlphaMode::Blend,
                    false => material.alpha_cutoff.map_or(AlphaMode::Opaque, AlphaMode::Mask),
                },
                double_sided: material.double_sided,
                cull_mode,
                unlit,
                perceptual_roughness: 0.5,
                reflectance: 0.0,
                ..default()
            })
        })
    }
}

/// An unlit shell that is lit for a debug view must still cast as a shell. So it is turned over, and
/// culls its fronts.
fn cull_mode(part: &Part, must_be_lit: bool) -> Option<Face> {
    let is_two_sided = part.material.double_sided || part.finish.casts_from_behind == Some(true);
    let face = if part.material.unlit && must_be_lit { Face::Front } else { Face::Back };
    (!is_two_sided).then_some(face)
}

fn image(pixels: &RgbaImage, reading: Reading) -> Image {
    let size =
        Extent3d { width: pixels.width(), height: pixels.height(), depth_or_array_layers: 1 };
    let format =
        if reading.is_srgb { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm };
    let mut image = Image::new(size, TextureDimension::D2, pixels.to_vec(), format, default());
    let mut sampler = if reading.nearest {
        ImageSamplerDescriptor::nearest()
    } else {
        ImageSamplerDescriptor::linear()
    };
    [sampler.address_mode_u, sampler.address_mode_v] = reading.wrap.map(|wrap| match wrap {
        Wrap::Repeat => ImageAddressMode::Repeat,
        Wrap::Mirror => ImageAddressMode::MirrorRepeat,
        Wrap::Clamp => ImageAddressMode::ClampToEdge,
    });
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}

fn mesh(part: &Part, is_reversed: bool) -> Mesh {
    fn each<T>(part: &Part, attribute: impl Fn(&Vertex) -> T) -> Vec<T> {
        part.vertices().iter().map(attribute).collect()
    }
    let mut indices = part.geometry.indices.clone();
    if is_reversed {
        indices.reverse();
    }
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, each(part, |vertex| vertex.position))
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, each(part, |vertex| vertex.normal))
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, each(part, |vertex| vertex.uv))
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, each(part, |vertex| vertex.color))
        .with_inserted_indices(Indices::U32(indices))
}
