//! From a snapshot to the pose that the tracer takes.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use image::{Rgba, RgbaImage};
use standee::{Aabb, Caster, Sun};
use standee_pose::{Cast, Crowd, Part, Pose, SheetArt, Sky};
use standee_trace::Exclusions;

use super::meshes::{UNREADABLE_IMAGE, Untraceable, material_of, world_geometry};
use super::snapshot::{CrowdEntities, MeshEntity, Snapshot};
use crate::base::assets::is_written_by_gpu;

/// Shaders may move what can't be traced. It is taken to stay this share of its size from its bounds.
const STRAY: f32 = 0.25;

pub(super) struct Posed {
    pub pose: Pose,
    /// For each of the pose's names.
    pub entities: Vec<Entity>,
    pub exclusions: Exclusions,
    pub left_out: Vec<(Entity, Untraceable)>,
}

/// A pose that is being filled in.
struct Poser {
    posed: Posed,
    objects: EntityHashMap<usize>,
    pixels: HashMap<*const Image, Option<Arc<RgbaImage>>>,
}

/// Linear, since only alpha and a cookie's red are read.
fn read_pixels(image: &Image) -> Option<Arc<RgbaImage>> {
    let pixel = |x, y| Some(image.get_color_at(x, y).ok()?.to_linear().to_u8_array());
    pixel(0, 0).filter(|_| !is_written_by_gpu(image))?;
    let pixel = |x, y| Rgba(pixel(x, y).unwrap_or_default());
    Some(Arc::new(RgbaImage::from_fn(image.width(), image.height(), pixel)))
}

pub(super) fn pose(snapshot: &Snapshot) -> Posed {
    let (plan, black) = (snapshot.plan.as_ref(), [0.0; 3].into());
    let pose = Pose {
        viewpoints: vec![snapshot.sight.viewpoint],
        sun: plan.map_or(Sun::new(Vec3::NEG_Y), |plan| *plan.sun()),
        is_moonlit: false,
        cookie: snapshot.cookie.as_deref().and_then(read_pixels),
        sunlight: black,
        ambient: black,
        sky: Sky { zenith: black, horizon: black, haze: None },
        lights: Vec::new(),
        parts: Vec::new(),
        mesh_cards: default(),
        crowds: Vec::new(),
        blobs: plan.map_or(Vec::new(), |plan| plan.blobs().to_vec()),
        characters: snapshot.characters.clone(),
        names: default(),
    };
    let mut poser = Poser {
        posed: Posed { pose, entities: Vec::new(), exclusions: default(), left_out: Vec::new() },
        objects: default(),
        pixels: default(),
    };
    for mesh in &snapshot.meshes {
        if let Err(reason) = poser.add_mesh(mesh) {
            let roles = [mesh.cast.is_drawn(), mesh.cast != Cast::No];
            poser.leave_out(mesh.entity, reason, mesh.world_bounds.unwrap_or(Aabb::EMPTY), roles);
        }
    }
    snapshot.crowds.iter().for_each(|crowd| poser.add_crowd(crowd));
    for index in 0..snapshot.characters.len() {
        let object = poser.object(Entity::from_bits(snapshot.characters[index].id));
        poser.posed.pose.characters[index].id = object as u64;
    }
    let Poser { mut posed, objects, .. } = poser;
    // The plan has landed those that it draws. The others belong in the truth too.
    if let Some(plan) = plan.filter(|plan| plan.missing_blob_count() > 0) {
        for &blob in &snapshot.blobs {
            if plan.blobs().iter().all(|drawn| drawn.position != blob.position) {
                posed.pose.blobs.push(posed.pose.landed(blob));
            }
        }
    }
    for (light, ignored) in &snapshot.lamps {
        let mut light = light.clone();
        let ignored = ignored.iter().filter_map(|own| objects.get(own).copied());
        light.ignored.extend(ignored);
        posed.pose.lights.push(light);
    }
    posed.pose.names = posed.entities.iter().map(|&own| snapshot.name_of(own)).collect();
    posed.exclusions.objects.sort_unstable();
    posed
}

impl Poser {
    fn object(&mut self, entity: Entity) -> usize {
        *self.objects.entry(entity).or_insert_with(|| {
            self.posed.entities.push(entity);
            self.posed.entities.len() - 1
        })
    }

    fn pixels_of(&mut self, image: &Arc<Image>) -> Option<Arc<RgbaImage>> {
        self.pixels.entry(Arc::as_ptr(image)).or_insert_with(|| read_pixels(image)).clone()
    }

    fn leave_out(
        &mut self,
        entity: Entity,
        reason: Untraceable,
        bounds: Aabb,
        [is_drawn, casts]: [bool; 2],
    ) {
        let stray = Vec3::splat(2.0 * STRAY * Vec3::from(bounds.half_size()).max_element());
        let bounds = Aabb::new(Vec3::from(bounds.min) - stray, Vec3::from(bounds.max) + stray);
        self.posed.exclusions.drawn.extend(is_drawn.then_some(bounds));
        self.posed.exclusions.casting.extend(casts.then_some(bounds));
        self.posed.left_out.push((entity, reason));
    }

    fn add_mesh(&mut self, own: &MeshEntity) -> Result<(), Untraceable> {
        let (material, finish) = material_of(own, |image| self.pixels_of(image))?;
        let (geometry, object) = (world_geometry(own)?, self.object(own.object));
        self.posed.pose.mesh_cards.extend(own.card.map(|card| (object, card)));
        self.posed.pose.parts.push(Part {
            object,
            world_bounds: Aabb::around(geometry.vertices.iter().map(|vertex| vertex.position)),
            geometry: Arc::new(geometry),
            deformed: None,
            material: Arc::new(material),
            finish,
            color: [1.0; 3].into(),
            world_from_local: default(),
            moves: false,
        });
        Ok(())
    }

    fn add_crowd(&mut self, crowd: &CrowdEntities) {
        let Some(pixels) = self.pixels_of(&crowd.image).filter(|_| !crowd.has_hooks) else {
            let reason =
                if crowd.has_hooks { "has a sprite material's hooks" } else { UNREADABLE_IMAGE };
            for (entity, sprite) in &crowd.sprites {
                let roles = [true, sprite.caster_in_use() != Caster::None];
                self.leave_out(*entity, reason, sprite.world_bounds(&crowd.frames), roles);
            }
            return;
        };
        let sheet = SheetArt { image: pixels, frames: crowd.frames.clone() };
        let (objects, sprites): (Vec<_>, _) =
            crowd.sprites.iter().map(|&(own, sprite)| (self.object(own), sprite)).unzip();
        if !crowd.shows_shadows {
            self.posed.exclusions.objects.extend(&objects);
        }
        self.posed.pose.crowds.push(Crowd {
            sheet: Arc::new(sheet),
            normal_map: None,
            glow_map: None,
            sprites,
            objects,
        });
    }
}
