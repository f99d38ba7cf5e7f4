//! A pose's meshes on the GPU.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use image::RgbaImage;
use standee::gpu::MeshCardData;
use standee::{Aabb, MeshCard};
use standee_scene::{Geometry, Material, Part, Pose, Wrap};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::BufferUsages;

use crate::gpu::{COLOR_TEXTURE, NUMBER_TEXTURE};
use crate::pipelines::{Job, Pipelines};
use crate::uploads::{Uploads, same};
use crate::{Gpu, textures};

/// The bind group of a mesh's material.
pub(crate) const MATERIAL_GROUP: u32 = 2;

/// `Instance` in WGSL.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct InstanceData {
    /// Three axes and the position; the first three `w`s are the colour.
    columns: [Vec4; 4],
    card: MeshCardData,
}

/// The buffers of a mesh's vertices and instances: `MeshVertex` in WGSL.
pub(crate) const VERTEX_LAYOUTS: [Option<wgpu::VertexBufferLayout>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<standee_scene::Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x4],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<InstanceData>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Uint32x4, 9 => Uint32x4
        ],
    }),
];

/// The texels that `read_material` in WGSL reads.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct MaterialData {
    color: [f32; 4],
    emissive: [f32; 3],
    alpha_cutoff: f32,
    double_sided: f32,
    unlit: f32,
    _padding: [f32; 2],
}

/// By object.
type Cards = BTreeMap<usize, MeshCard>;

struct Drawn {
    part: Part,
    card: Option<MeshCard>,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    material: wgpu::BindGroup,
}

/// The draws that some meshes took.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub draws: u32,
    pub parts: u32,
}

pub(crate) struct Meshes {
    pub material_layout: wgpu::BindGroupLayout,
    instances: wgpu::Buffer,
    /// Changes whenever a part that doesn't move has changed all the same.
    pub still_version: u64,
    /// Indices of the parts that don't move, and of those that do.
    pub still: Vec<u32>,
    pub moving: Vec<u32>,
    /// Each part's, apart from the rest so that culling reads little memory.
    pub world_bounds: Vec<Aabb>,
    drawn: Vec<Drawn>,
    geometries: Uploads<Geometry, [wgpu::Buffer; 2]>,
    materials: Uploads<Material, wgpu::BindGroup>,
    images: Uploads<RgbaImage, wgpu::TextureView>,
    samplers: HashMap<([Wrap; 2], bool), wgpu::Sampler>,
    white: wgpu::TextureView,
}

impl Meshes {
    pub fn new(gpu: &Gpu) -> Self {
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        Self {
            material_layout: gpu.layout(&[NUMBER_TEXTURE, COLOR_TEXTURE, sampler]),
            instances: gpu.buffer(&[InstanceData::zeroed()], BufferUsages::VERTEX),
            still_version: 0,
            still: Vec::new(),
            moving: Vec::new(),
            world_bounds: Vec::new(),
            drawn: Vec::new(),
            geometries: Uploads::default(),
            materials: Uploads::default(),
            images: Uploads::default(),
            samplers: HashMap::new(),
            white: textures::plain(gpu, [u8::MAX; 4]),
        }
    }

    /// Uploads what differs from the last pose's parts.
    pub fn update(&mut self, gpu: &Gpu, pose: &Pose) {
        let (parts, cards) = (&pose.parts, pose.mesh_cards().collect::<Cards>());
        let is_same_cast = self.drawn.len() == parts.len()
            && (self.drawn.iter().zip(parts)).all(|(drawn, part)| is_same_piece(&drawn.part, part));
        if !is_same_cast {
            return self.replace(gpu, parts, &cards);
        }
        for (index, (drawn, part)) in self.drawn.iter_mut().zip(parts).enumerate() {
            let card = cards.get(&part.object).copied();
            let is_placed_anew = (drawn.part.world_from_local, drawn.part.color, drawn.card)
                != (part.world_from_local, part.color, card);
            let is_deformed_anew = !same(&drawn.part.deformed, &part.deformed);
            if is_placed_anew {
                let offset = (index * size_of::<InstanceData>()) as u64;
                (gpu.queue).write_buffer(
                    &self.instances,
                    offset,
                    bytemuck::bytes_of(&instance(part, card)),
                );
            }
            if is_deformed_anew {
                (gpu.queue).write_buffer(&drawn.vertices, 0, bytemuck::cast_slice(part.vertices()));
            }
            if is_placed_anew || is_deformed_anew {
                self.still_version += u64::from(!part.moves);
                self.world_bounds[index] = part.world_bounds;
                (drawn.part, drawn.card) = (part.clone(), card);
            }
        }
    }

    /// Draws the `parts` whose bounds pass `is_wanted`. `job` is told whether a material is cut out.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        (pipelines, job): (&Pipelines, impl Fn(bool) -> Job),
        parts: impl Iterator<Item = u32>,
        is_wanted: impl Fn(&Aabb) -> bool,
    ) -> Tally {
        pass.set_vertex_buffer(1, self.instances.slice(..));
        let mut tally = Tally::default();
        let mut bound: Option<&Drawn> = None;
        let mut run: Range<u32> = 0..0;
        let mut flush = |pass: &mut wgpu::RenderPass, drawn: Option<&Drawn>, run: Range<u32>| {
            if let Some(drawn) = drawn {
                tally.draws += 1;
                tally.parts += run.len() as u32;
                pass.draw_indexed(0..drawn.part.geometry.indices.len() as u32, 0, run);
            }
        };
        for index in parts.filter(|&index| is_wanted(&self.world_bounds[index as usize])) {
            let drawn = &self.drawn[index as usize];
            let has_vertices = bound.is_some_and(|bound| bound.vertices == drawn.vertices);
            let is_card = drawn.card.is_some();
            let has_material = bound.is_some_and(|bound| {
                bound.material == drawn.material && bound.card.is_some() == is_card
            });
            if !(has_vertices && has_material && run.end == index) {
                flush(pass, bound, run.clone());
                run.start = index;
            }
            run.end = index + 1;
            if !has_material {
                let job = job(drawn.part.material.alpha_cutoff.is_some());
                pass.set_pipeline(&pipelines.for_meshes(job, is_card));
                pass.set_bind_group(MATERIAL_GROUP, &drawn.material, &[]);
            }
            if !has_vertices {
                pass.set_vertex_buffer(0, drawn.vertices.slice(..));
                pass.set_index_buffer(drawn.indices.slice(..), wgpu::IndexFormat::Uint32);
            }
            bound = Some(drawn);
        }
        flush(pass, bound, run);
        tally
    }

    /// Every part's index.
    pub fn all(&self) -> Range<u32> {
        0..self.drawn.len() as u32
    }

    fn replace(&mut self, gpu: &Gpu, parts: &[Part], cards: &Cards) {
        let upload = |part: &Part| self.upload(gpu, part, cards.get(&part.object).copied());
        self.drawn = parts.iter().map(upload).collect();
        self.world_bounds = parts.iter().map(|part| part.world_bounds).collect();
        (self.moving, self.still) = self.all().partition(|&index| parts[index as usize].moves);
        // The spare instance keeps the buffer from being empty.
        let instances: Vec<_> = (self.drawn.iter())
            .map(|drawn| instance(&drawn.part, drawn.card))
            .chain([Zeroable::zeroed()])
            .collect();
        self.instances = gpu.buffer(&instances, BufferUsages::VERTEX);
        self.still_version += 1;
        self.geometries.free_unused();
        self.materials.free_unused();
        self.images.free_unused();
    }

    fn upload(&mut self, gpu: &Gpu, part: &Part, card: Option<MeshCard>) -> Drawn {
        let geometry = &part.geometry;
        let buffers = self.geometries.get(geometry, || {
            let vertices = gpu.buffer(&geometry.vertices, BufferUsages::VERTEX);
            [vertices, gpu.buffer(&geometry.indices, BufferUsages::INDEX)]
        });
        let [at_rest, indices] = buffers.clone();
        Drawn {
            part: part.clone(),
            card,
            vertices: (part.deformed.as_deref())
                .map_or(at_rest, |own| gpu.buffer(own, BufferUsages::VERTEX)),
            indices,
            material: self.upload_material(gpu, &part.material),
        }
    }

    fn upload_material(&mut self, gpu: &Gpu, material: &Arc<Material>) -> wgpu::BindGroup {
        let upload = || {
            let data = MaterialData {
                color: material.color,
                emissive: material.emissive,
                alpha_cutoff: material.alpha_cutoff.unwrap_or(0.0),
                double_sided: material.double_sided.into(),
                unlit: material.unlit.into(),
                _padding: [0.0; 2],
            };
            let texture = material.texture.as_ref();
            let view = texture.map_or(&self.white, |texture| {
                let upload = || textures::upload(gpu, &texture.image, textures::Content::Surface);
                self.images.get(&texture.image, upload)
            });
            let (wrap, nearest) =
                texture.map_or(([Wrap::Clamp; 2], true), |own| (own.wrap, own.nearest));
            let sampler = self.samplers.entry((wrap, nearest));
            let sampler = sampler.or_insert_with(|| textures::sampler(gpu, wrap, nearest));
            let numbers = textures::numbers(gpu, bytemuck::cast_slice(&[data]));
            let resources = [TextureView(&numbers), TextureView(view), Sampler(sampler)];
            gpu.bind_group(&self.material_layout, &resources)
        };
        self.materials.get(material, upload).clone()
    }
}

/// Whether one's buffers can serve the other.
fn is_same_piece(a: &Part, b: &Part) -> bool {
    Arc::ptr_eq(&a.geometry, &b.geometry)
        && Arc::ptr_eq(&a.material, &b.material)
        && (a.deformed.is_some(), a.moves) == (b.deformed.is_some(), b.moves)
}

fn instance(part: &Part, card: Option<MeshCard>) -> InstanceData {
    let columns = part.world_from_local.to_cols_array_2d();
    let color = part.color.extend(1.0);
    InstanceData {
        columns: std::array::from_fn(|column| Vec3::from(columns[column]).extend(color[column])),
        card: card.as_ref().map_or(Zeroable::zeroed(), MeshCardData::new),
    }
}
