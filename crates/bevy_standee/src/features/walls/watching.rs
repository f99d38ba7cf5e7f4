//! Following the game's solid, still meshes.

use bevy::camera::primitives::Aabb as LocalAabb;
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::ecs::system::SystemParam;
use bevy::light::NotShadowCaster;
use bevy::mesh::morph::MeshMorphWeights;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;
use standee::{Aabb, Wall, Walls};

use crate::base::spaces::world_bounds;
use crate::meshes::{MeshChanges, MeshFacts, OwnMaterial};

/// A mesh that moves twice within this many frames is no wall until it has rested for as many.
const REST: u8 = 8;

type MayBeWall =
    (With<Mesh3d>, Without<SkinnedMesh>, Without<MeshMorphWeights>, Without<NotShadowCaster>);

#[derive(SystemParam)]
pub(super) struct Meshes<'w, 's> {
    all: Query<
        'w,
        's,
        (
            Entity,
            (&'static Mesh3d, OwnMaterial<'static>),
            (&'static LocalAabb, &'static GlobalTransform),
            (&'static InheritedVisibility, Option<&'static RenderLayers>),
        ),
        MayBeWall,
    >,
    changes: Res<'w, MeshChanges>,
    meshes: Res<'w, Assets<Mesh>>,
    materials: Res<'w, Assets<StandardMaterial>>,
    facts: Res<'w, MeshFacts>,
}

/// All of a mesh that its wall depends on. Games write components without changing them.
#[derive(PartialEq)]
struct Shape {
    mesh: AssetId<Mesh>,
    world_bounds: Aabb,
    transform: GlobalTransform,
    is_two_sided: bool,
}

impl Shape {
    fn wall(&self) -> Wall {
        Wall::unread(self.world_bounds).two_sided(self.is_two_sided)
    }
}

impl Meshes<'_, '_> {
    /// `None` unless it casts a solid shadow for a light on these layers. A material of another type
    /// is taken to be solid.
    fn shape(&self, entity: Entity, light_layers: &RenderLayers) -> Option<Shape> {
        let (_, (mesh, material), (local, transform), (visibility, layers)) =
            self.all.get(entity).ok()?;
        let standard = match material {
            Some(handle) => Some(self.materials.get(handle)?),
            None => None,
        };
        let is_wall = visibility.get()
            && light_layers.intersects(layers.unwrap_or_default())
            && standard.is_none_or(|own| own.alpha_mode == AlphaMode::Opaque)
            && !self.facts.is_glass(material)
            && !self.facts.cards.contains_key(&entity)
            && self.meshes.contains(mesh);
        is_wall.then(|| Shape {
            mesh: mesh.id(),
            world_bounds: world_bounds(local, transform),
            transform: *transform,
            is_two_sided: standard.is_some_and(|own| own.cull_mode.is_none()),
        })
    }
}

/// A mesh that has moved lately.
struct Restless {
    frames_left: u8,
    is_wall: bool,
}

#[derive(Resource, Default)]
pub(super) struct Watched {
    /// Those of the lights. `None` while nothing is watched.
    layers: Option<RenderLayers>,
    shapes: EntityHashMap<Shape>,
    restless: EntityHashMap<Restless>,
    /// The meshes that were parts of cards in the last frame.
    cards: EntityHashSet,
}

impl Watched {
    /// `layers` are those of the lights, or `None` if there is no card to cut.
    pub fn update(&mut self, walls: &mut Walls, meshes: &Meshes, layers: Option<RenderLayers>) {
        let layers = layers.filter(|_| meshes.changes.are_sought);
        let is_first_look = self.layers != layers;
        if is_first_look {
            *self = Self { layers: layers.clone(), ..default() };
            walls.clear();
        }
        let Some(layers) = layers else {
            return;
        };
        let mut touched = match is_first_look {
            true => meshes.all.iter().map(|(entity, ..)| entity).collect(),
            false => meshes.changes.touched.clone(),
        };
        let cards = &meshes.facts.cards;
        if cards.len() != self.cards.len() || self.cards.iter().any(|own| !cards.contains_key(own))
        {
            touched.extend(self.cards.drain().chain(cards.keys().copied()));
            self.cards.extend(cards.keys().copied());
        }
        for entity in touched {
            let shape = meshes.shape(entity, &layers);
            let is_edited =
                shape.as_ref().is_some_and(|own| meshes.changes.edited.contains(&own.mesh));
            self.look_at(walls, entity, shape, is_edited);
        }
    }

    /// Lets some frames of rest pass.
    pub fn count_down(&mut self, walls: &mut Walls, frames: u8) {
        self.restless.retain(|entity, own| {
            own.frames_left = own.frames_left.saturating_sub(frames);
            if own.frames_left == 0 && !own.is_wall {
                walls.insert(entity.to_bits(), self.shapes[entity].wall());
            }
            own.frames_left > 0
        });
    }

    fn look_at(
        &mut self,
        walls: &mut Walls,
        entity: Entity,
        shape: Option<Shape>,
        is_edited: bool,
    ) {
        let Some(shape) = shape else {
            self.shapes.remove(&entity);
            self.restless.remove(&entity);
            return walls.remove(entity.to_bits());
        };
        let is_wall = match self.shapes.get(&entity) {
            None => true,
            Some(known) if *known == shape && !is_edited => return,
            Some(_) => {
                let earlier = self.restless.get(&entity);
                // It may be looked at twice in one frame.
                let is_wall = earlier.is_none_or(|own| own.is_wall && own.frames_left == REST);
                self.restless.insert(entity, Restless { frames_left: REST, is_wall });
                is_wall
            }
        };
        match is_wall {
            true => walls.insert(entity.to_bits(), shape.wall()),
            false => walls.remove(entity.to_bits()),
        }
        self.shapes.insert(entity, shape);
    }
}
