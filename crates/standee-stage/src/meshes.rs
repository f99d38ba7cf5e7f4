//! A pose's meshes on the GPU.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::Zeroable;
use glam::Vec3;
use standee::gpu::MeshCardData;
use standee::sides::{Bodies, Form};
use standee::{Aabb, Camera, MeshCard};
use standee_scene::{Cast, Geometry, Part, Pose};
use standee_wgpu::Casters;
use wgpu::BufferUsages;

use crate::materials::Materials;
use crate::mesh_input::InstanceData;
use crate::pipelines::{Job, MeshKind, Pipelines};
use crate::uploads::{Uploads, same};
use crate::{Gpu, Show};

/// The bind group of a mesh's material.
pub(crate) const MATERIAL_GROUP: u32 = 2;

/// What a part's `card` is.
#[derive(Clone, Copy, PartialEq)]
enum Card {
    None,
    Own(MeshCard),
    /// Only how far from it the parts that spare it reach.
    Spared(MeshCard),
}

struct Drawn {
    part: Part,
    card: Card,
    local_form: Form,
    casts_from_behind: bool,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    material: wgpu::BindGroup,
}

impl Drawn {
    /// `None` if it has no part in the job.
    fn kind_for(&self, job: Job) -> Option<MeshKind> {
        let (finish, mut kind) = (&self.part.finish, MeshKind::default());
        kind.is_card = matches!(self.card, Card::Own(_));
        match job.show() {
            None if finish.cast == Cast::No || job != Job::Caster(self.casters()) => return None,
            None => {
                let is_mirrored = self.part.world_from_local.matrix3.determinant() < 0.0;
                let back = if is_mirrored { wgpu::Face::Front } else { wgpu::Face::Back };
                kind.culled = (!self.casts_from_behind).then_some(back);
                kind.is_cut_out = self.part.material.alpha_cutoff.is_some();
            }
            Some(Show::Color) if !finish.cast.is_drawn() => return None,
            Some(Show::Color) => {
                (kind.blends, kind.is_toon) = (finish.blends, finish.toon.is_some())
            }
            Some(_) if finish.is_in_shadow_views() => (),
            Some(_) => return None,
        }
        kind.is_spared = matches!(self.card, Card::Spared(_)) && job.show().is_some();
        Some(kind)
    }

    /// The passes into a map that it is drawn in.
    fn casters(&self) -> Casters {
        match (self.card, self.part.finish.blends) {
            (Card::Own(_), true) => Casters::HalfClearCards,
            (Card::Own(_), false) => Casters::Cards,
            (_, true) => Casters::HalfClear,
            (_, false) if self.part.spares_any() => Casters::Sparing,
            (_, false) => Casters::Solid,
        }
    }

    fn instance(&self) -> InstanceData {
        let columns = self.part.world_from_local.to_cols_array_2d();
        let opacity = self.part.finish.alpha_factor();
        let color = self.part.color.extend(opacity);
        InstanceData {
            columns: std::array::from_fn(|column| {
                Vec3::from(columns[column]).extend(color[column])
            }),
            card: match &self.card {
                Card::None => Zeroable::zeroed(),
                Card::Own(card) | Card::Spared(card) => MeshCardData::new(card),
            },
            receives: self.part.finish.receives.into(),
            _padding: [0; 3],
        }
    }

    /// Whether its buffers can serve another.
    fn is_same_piece(&self, part: &Part) -> bool {
        Arc::ptr_eq(&self.part.geometry, &part.geometry)
            && Arc::ptr_eq(&self.part.material, &part.material)
            && (self.part.deformed.is_some(), self.part.moves)
                == (part.deformed.is_some(), part.moves)
            && self.part.finish == part.finish
    }
}

/// The draws that some meshes took.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub draws: u32,
    pub parts: u32,
}

pub(crate) struct Meshes {
    pub materials: Materials,
    instances: wgpu::Buffer,
    /// Changes whenever a part that doesn't move has changed all the same.
    pub still_version: u64,
    /// Indices of the parts that don't move, and of those that do.
    pub still: Vec<u32>,
    pub moving: Vec<u32>,
    half_clear: Vec<u32>,
    /// Each part's, apart from the rest so that culling reads little memory.
    pub world_bounds: Vec<Aabb>,
    drawn: Vec<Drawn>,
    geometries: Uploads<Geometry, ([wgpu::Buffer; 2], Form)>,
}

impl Meshes {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            materials: Materials::new(gpu),
            instances: gpu.buffer(&[InstanceData::zeroed()], BufferUsages::VERTEX),
            still_version: 0,
            still: Vec::new(),
            moving: Vec::new(),
            half_clear: Vec::new(),
            world_bounds: Vec::new(),
            drawn: Vec::new(),
            geometries: Uploads::default(),
        }
    }

    /// Uploads what differs from the last pose's parts.
    pub fn update(&mut self, gpu: &Gpu, pose: &Pose) {
        let sparing = Vec::from_iter(pose.parts.iter().filter(|part| part.spares_any()));
        let card_of = |part: &Part| {
            let own = sparing.iter().filter(|other| other.spares(part.object, part.finish.cast));
            let spared = own.map(|other| other.world_bounds).reduce(Aabb::union).map_or(
                Card::None,
                |bounds| {
                    let mut card = MeshCard::new(Vec3::ZERO);
                    card.reach = [bounds.union(part.world_bounds).diagonal(); 2];
                    Card::Spared(card)
                },
            );
            pose.mesh_cards.get(&part.object).map_or(spared, |&card| Card::Own(card))
        };
        let parts = pose.parts.iter();
        let has_same_parts = self.drawn.len() == pose.parts.len()
            && self.drawn.iter().zip(parts.clone()).all(|(drawn, new)| drawn.is_same_piece(new));
        if !has_same_parts {
            let upload = |part| self.upload(gpu, part, card_of(part));
            self.drawn = parts.map(upload).collect();
            return self.list(gpu);
        }
        let old_version = self.still_version;
        for (index, (drawn, part)) in self.drawn.iter_mut().zip(parts).enumerate() {
            let card = card_of(part);
            let is_placed_anew = (drawn.part.world_from_local, drawn.part.color, drawn.card)
                != (part.world_from_local, part.color, card);
            let is_deformed_anew = !same(&drawn.part.deformed, &part.deformed);
            if is_placed_anew || is_deformed_anew {
                self.still_version += u64::from(!is_moving(drawn));
                self.world_bounds[index] = part.world_bounds;
                (drawn.part, drawn.card) = (part.clone(), card);
            }
            if is_placed_anew {
                let offset = (index * size_of::<InstanceData>()) as u64;
                let instance = drawn.instance();
                gpu.queue.write_buffer(&self.instances, offset, bytemuck::bytes_of(&instance));
            }
            if is_deformed_anew {
                gpu.queue.write_buffer(&drawn.vertices, 0, bytemuck::cast_slice(part.vertices()));
            }
        }
        if self.still_version != old_version {
            self.choose_sides();
        }
    }

    /// A part keeps its sides as it moves, so that a room doesn't flicker as things pass through.
    fn choose_sides(&mut self) {
        let placed = |drawn: &Drawn| drawn.part.placed(drawn.local_form);
        let bodies = Bodies::new(self.drawn.iter().map(placed));
        for drawn in &mut self.drawn {
            drawn.casts_from_behind = drawn.part.casts_from_behind(&placed(drawn), &bodies);
        }
    }

    /// Draws those of `parts` that have a part in the job, and whose bounds pass `is_wanted`.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        (pipelines, job): (&Pipelines, Job),
        parts: impl Iterator<Item = u32>,
        is_wanted: impl Fn(&Aabb) -> bool,
    ) -> Tally {
        pass.set_vertex_buffer(1, self.instances.slice(..));
        let mut tally = Tally::default();
        let (mut bound, mut bound_kind): (Option<&Drawn>, _) = (None, None);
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
            let Some(kind) = drawn.kind_for(job) else {
                continue;
            };
            let has_vertices = bound.is_some_and(|bound| bound.vertices == drawn.vertices);
            let has_material = bound.is_some_and(|bound| bound.material == drawn.material);
            let has_pipeline = bound_kind.replace(kind) == Some(kind);
            if !(has_vertices && has_material && has_pipeline && run.end == index) {
                flush(pass, bound, run.clone());
                run.start = index;
            }
            run.end = index + 1;
            if !has_pipeline {
                pass.set_pipeline(&pipelines.for_meshes(job, kind));
            }
            if !has_material {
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

    /// The world bounds of those that shadows are seen on.
    pub fn receivers(&self) -> impl Iterator<Item = Aabb> {
        let drawn = self.drawn.iter();
        let receiving =
            drawn.filter(|own| own.part.finish.receives && own.part.finish.cast.is_drawn());
        receiving.map(|own| own.part.world_bounds)
    }

    /// The world bounds of those that cast half clear.
    pub fn half_clear_casters(&self) -> impl Iterator<Item = Aabb> {
        self.half_clear.iter().map(|&index| self.world_bounds[index as usize])
    }

    /// The world bounds of those that spare others or are spared. The first kind spare themselves.
    pub fn sparing(&self) -> impl Iterator<Item = Aabb> {
        let moving = self.moving.iter().map(|&index| &self.drawn[index as usize]);
        moving.filter(|own| matches!(own.card, Card::Spared(_))).map(|own| own.part.world_bounds)
    }

    /// The index and view depth of each that blends, furthest first. `moved_back` may change a depth.
    pub fn sorted_blended(
        &self,
        camera: &Camera,
        moved_back: impl Fn(&Aabb, f32) -> f32,
    ) -> Vec<(u32, f32)> {
        let (eye, forward) = (Vec3::from(camera.position()), Vec3::from(camera.axes()[2]));
        let depth =
            |bounds: &Aabb| moved_back(bounds, forward.dot(Vec3::from(bounds.center()) - eye));
        let blended = (0..).zip(&self.drawn).filter(|(_, drawn)| drawn.part.finish.blends);
        let mut sorted: Vec<_> =
            blended.map(|(index, drawn)| (index, depth(&drawn.part.world_bounds))).collect();
        sorted.sort_by(|a, b| b.1.total_cmp(&a.1));
        sorted
    }

    /// Makes all that follows from a new list of parts.
    fn list(&mut self, gpu: &Gpu) {
        self.choose_sides();
        let drawn = &self.drawn;
        self.world_bounds = drawn.iter().map(|own| own.part.world_bounds).collect();
        (self.moving, self.still) =
            self.all().partition(|&index| is_moving(&drawn[index as usize]));
        let is_half_clear =
            |own: &Drawn| own.part.finish.blends && own.part.finish.cast != Cast::No;
        self.half_clear =
            self.all().filter(|&index| is_half_clear(&drawn[index as usize])).collect();
        // The spare instance keeps the buffer from being empty.
        let instances: Vec<_> =
            drawn.iter().map(Drawn::instance).chain([Zeroable::zeroed()]).collect();
        self.instances = gpu.buffer(&instances, BufferUsages::VERTEX);
        self.still_version += 1;
        self.geometries.free_unused();
        self.materials.free_unused();
    }

    fn upload(&mut self, gpu: &Gpu, part: &Part, card: Card) -> Drawn {
        let geometry = &part.geometry;
        let uploaded = self.geometries.get(geometry, || {
            let vertices = gpu.buffer(&geometry.vertices, BufferUsages::VERTEX);
            ([vertices, gpu.buffer(&geometry.indices, BufferUsages::INDEX)], part.local_form())
        });
        let ([at_rest, indices], local_form) = uploaded.clone();
        Drawn {
            part: part.clone(),
            card,
            local_form,
            casts_from_behind: false,
            vertices: part
                .deformed
                .as_deref()
                .map_or(at_rest, |own| gpu.buffer(own, BufferUsages::VERTEX)),
            indices,
            material: self.materials.get(gpu, &part.material, part.finish.toon.as_deref()),
        }
    }
}

/// One that is spared follows the bounds of others.
fn is_moving(drawn: &Drawn) -> bool {
    drawn.part.moves || drawn.card != Card::None
}
