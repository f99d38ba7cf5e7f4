//! One frame of the world, copied so that another thread can trace it.

use std::collections::BTreeMap;

use std::sync::Arc;

use bevy::camera::primitives::Aabb as LocalAabb;
use bevy::camera::visibility::{RenderLayers, VisibilityRange, VisibleEntityRanges};
use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::ecs::system::{RunSystemOnce, SystemParam};
use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::mesh::morph::{MeshMorphWeights, MorphWeights};
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use standee::{Aabb, Character, Frame, MeshCard, Plan, Sprite};
use standee_pose::{Cast, Cone, Light};

use super::copies::{Copies, CopiesOf};
use super::outcome::CheckError;
use super::render_facts::{CustomMaterial, RenderFacts};
use super::twin::{Sight, Twin};
use crate::base::assets::mask_of;
use crate::base::hierarchy::lineage;
use crate::base::lamps::{CastingLamp, CastingLamps};
use crate::base::spaces::forward;
use crate::base::version::Found;
use crate::features::{MeshStandee, SunCookie, UniqueShadow};
use crate::meshes::{IgnoredByLamps, MeshFacts, is_glass};
use crate::plan::{PlanInputs, ShadowPlans, seen_by};
use crate::sprites::{Batches, Member, SpriteEntity};

pub(super) struct Snapshot {
    pub camera: Entity,
    pub adapter: String,
    pub size: [u32; 2],
    pub sight: Sight,
    /// `None` if only lamps cast.
    pub plan: Option<Plan>,
    pub cookie: Option<Arc<Image>>,
    /// All that are asked for, before they have landed.
    pub blobs: Vec<standee::Blob>,
    /// The objects to judge, unless all are.
    pub judged: Option<EntityHashSet>,
    /// Their ids are entities.
    pub characters: Vec<Character>,
    /// With what each ignores.
    pub lamps: Vec<(Light, Vec<Entity>)>,
    pub meshes: Vec<MeshEntity>,
    pub crowds: Vec<CrowdEntities>,
    pub names: EntityHashMap<Name>,
}

pub(super) struct MeshEntity {
    pub entity: Entity,
    /// The character or standee that it is part of, or else itself.
    pub object: Entity,
    pub mesh: Arc<Mesh>,
    pub world_from_local: Mat4,
    /// Empty unless it is skinned.
    pub world_from_joints: Vec<Mat4>,
    pub morph_weights: Vec<f32>,
    pub world_bounds: Option<Aabb>,
    pub surface: Surface,
    pub cast: Cast,
    pub receives: bool,
    pub card: Option<MeshCard>,
}

pub(super) enum Surface {
    /// With the image that cuts it out.
    Standard(Arc<StandardMaterial>, Option<Arc<Image>>),
    Custom(CustomMaterial),
}

/// One batch.
pub(super) struct CrowdEntities {
    pub image: Arc<Image>,
    pub frames: Vec<Frame>,
    pub has_hooks: bool,
    pub shows_shadows: bool,
    /// Each with its object.
    pub sprites: Vec<(Entity, Sprite)>,
}

/// Who sees, and what lights it.
#[derive(Clone)]
struct Viewers {
    twin: Entity,
    camera_layers: RenderLayers,
    light_layers: RenderLayers,
}

impl Snapshot {
    pub fn take(
        world: &mut World,
        camera: Entity,
        twin: &Twin,
        judged: Option<Entity>,
        mut copies: Copies,
    ) -> Result<Self, CheckError> {
        let plans = world.resource::<ShadowPlans>();
        let mut views = plans.views.iter();
        let sun = views
            .find_map(|(&(own, light), view)| Some((light.filter(|_| own == twin.entity)?, view)));
        let plan = sun.map(|(_, view)| view.plan().clone());
        let cookie = sun.and_then(|(light, _)| {
            copies.images.get(world.resource(), world.get::<SunCookie>(light)?.image.id())
        });
        let inputs = world.resource::<PlanInputs>();
        let characters = seen_by(&inputs.characters, &twin.sight.layers).collect();
        let blobs = seen_by(&inputs.blobs, &twin.sight.layers).collect();
        let viewers = Viewers {
            twin: twin.entity,
            camera_layers: twin.sight.layers.clone(),
            light_layers: sun.map_or(&twin.sight.layers, |(_, view)| &view.light_layers).clone(),
        };
        let broken = |_| CheckError::NoPicture;
        let lamps = world.run_system_once_with(lamps, viewers.clone()).map_err(broken)?;
        if plan.is_none() && lamps.is_empty() {
            return Err(CheckError::NoShadows);
        }
        let (meshes, copies) =
            world.run_system_once_with(meshes, (viewers.clone(), copies)).map_err(broken)?;
        let judged = judged.map(|root| world.run_system_once_with(objects_under, root));
        let mut names = world.query::<(Entity, &Name)>();
        Ok(Self {
            camera,
            adapter: world
                .get_resource::<RenderAdapterInfo>()
                .map_or_else(default, |info| info.name.clone()),
            size: twin.size,
            sight: twin.sight.clone(),
            plan,
            cookie,
            blobs,
            judged: judged.transpose().map_err(broken)?,
            characters,
            lamps,
            meshes,
            crowds: world.run_system_once_with(crowds, (viewers, copies)).map_err(broken)?,
            names: names.iter(world).map(|(entity, name)| (entity, name.clone())).collect(),
        })
    }

    /// What reports call an entity.
    pub fn name_of(&self, entity: Entity) -> String {
        self.names
            .get(&entity)
            .map_or_else(|| entity.to_string(), |name| format!("{name} ({entity})"))
    }
}

/// Finds the object that an entity's mesh or sprite counts toward.
#[derive(SystemParam)]
struct Objects<'w, 's> {
    parents: Query<'w, 's, &'static ChildOf>,
    standees: Query<'w, 's, (), With<MeshStandee>>,
    characters: Query<'w, 's, (), With<UniqueShadow>>,
    facts: Res<'w, MeshFacts>,
}

impl Objects<'_, '_> {
    fn of(&self, entity: Entity) -> Entity {
        let lineage = || lineage(entity, &self.parents);
        let is_character = |&own: &Entity| {
            self.characters.contains(own)
                || self.facts.model_casts.values().any(|model| model.root == own)
        };
        let standee = lineage().find(|&own| self.standees.contains(own));
        standee.or_else(|| lineage().find(is_character)).unwrap_or(entity)
    }
}

/// The objects that an entity and its descendants count toward.
fn objects_under(
    In(root): In<Entity>,
    children: Query<&Children>,
    objects: Objects,
) -> EntityHashSet {
    children.iter_descendants(root).chain([root]).map(|own| objects.of(own)).collect()
}

fn lamps(
    In(viewers): In<Viewers>,
    lamps: CastingLamps,
    spots: Query<&SpotLight>,
    ignored: Res<IgnoredByLamps>,
) -> Vec<(Light, Vec<Entity>)> {
    let is_traced = |lamp: &CastingLamp| {
        let is_sound = lamp.transform.affine().is_finite() && lamp.range > 0.0;
        is_sound && viewers.camera_layers.intersects(lamp.layers)
    };
    let traced = lamps.iter().filter(is_traced).map(
        |CastingLamp { entity, transform, range, lamp, .. }| {
            let light = Light {
                radius: lamp.radius,
                position: transform.translation().to_array().into(),
                color: [1.0; 3].into(),
                range,
                cone: spots.get(entity).ok().map(|own| Cone {
                    direction: forward(transform).to_array().into(),
                    angle: own.outer_angle,
                }),
                shadow: true,
                ignored: Vec::new(),
            };
            (light, ignored.get(&entity).into_iter().flatten().copied().collect())
        },
    );
    traced.collect()
}

/// What moves a mesh's vertices.
#[derive(SystemParam)]
struct Rigs<'w, 's> {
    skins: Query<'w, 's, &'static SkinnedMesh>,
    bindposes: Res<'w, Assets<SkinnedMeshInverseBindposes>>,
    joints: Query<'w, 's, &'static GlobalTransform>,
    morphs: Query<'w, 's, &'static MeshMorphWeights>,
    shared_weights: Query<'w, 's, &'static MorphWeights>,
}

impl Rigs<'_, '_> {
    fn world_from_joints(&self, mesh: Entity) -> Option<Vec<Mat4>> {
        let skin = self.skins.get(mesh).ok()?;
        let joints = skin.joints.iter().zip(self.bindposes.get(&skin.inverse_bindposes)?.iter());
        joints
            .map(|(&joint, &bindpose)| Some(self.joints.get(joint).ok()?.to_matrix() * bindpose))
            .collect()
    }

    fn morph_weights(&self, mesh: Entity) -> Option<Vec<f32>> {
        Some(match self.morphs.get(mesh).ok()? {
            MeshMorphWeights::Value { weights } => weights.clone(),
            MeshMorphWeights::Reference(owner) => {
                self.shared_weights.get(*owner).ok()?.weights().to_vec()
            }
        })
    }
}

fn meshes(
    In((viewers, mut copies)): In<(Viewers, Copies)>,
    entities: Query<(
        (Entity, &Mesh3d, Option<&MeshMaterial3d<StandardMaterial>>),
        (&GlobalTransform, Option<&LocalAabb>),
        (&InheritedVisibility, Option<&RenderLayers>, Has<VisibilityRange>),
        (Has<NotShadowCaster>, Has<NotShadowReceiver>),
    )>,
    meshes: Res<Assets<Mesh>>,
    images: Res<Assets<Image>>,
    materials: Res<Assets<StandardMaterial>>,
    render_facts: Res<RenderFacts>,
    ranges: Option<Res<VisibleEntityRanges>>,
    objects: Objects,
    rigs: Rigs,
) -> (Vec<MeshEntity>, Copies) {
    let custom = render_facts.custom_materials();
    let mut standard = CopiesOf::default();
    let found = entities.iter().filter_map(
        |((entity, mesh, material), (transform, local), sight, markers)| {
            let (visibility, layers, has_range) = sight;
            let is_in_range = !has_range
                || ranges
                    .as_ref()
                    .is_none_or(|own| own.entity_is_in_range_of_view(entity, viewers.twin));
            (visibility.get() && is_in_range && transform.affine().is_finite()).then_some(())?;
            let (surface, material_casts) = match material {
                Some(handle) => {
                    let own = standard.get(&materials, handle.id())?;
                    let mask = match mask_of(&own) {
                        Some(id) => Some(copies.images.get(&images, id)?),
                        None => None,
                    };
                    (Surface::Standard(own.clone(), mask), !is_glass(&own))
                }
                None => custom.get(&entity).map(|&own| (Surface::Custom(own), own.casts))?,
            };
            let layers = layers.unwrap_or_default();
            let is_drawn =
                viewers.camera_layers.intersects(layers) && objects.facts.is_drawn(entity);
            let casts = viewers.light_layers.intersects(layers) && material_casts && !markers.0;
            let model_cast = objects.facts.model_casts.get(&entity).map(|own| own.cast);
            Some(MeshEntity {
                cast: match (is_drawn, casts) {
                    (true, true) => model_cast.filter(|own| own.is_drawn()).unwrap_or(Cast::Yes),
                    (true, false) => Cast::No,
                    (false, true) => model_cast.filter(|own| !own.is_drawn()).unwrap_or(Cast::Only),
                    (false, false) => return None,
                },
                entity,
                object: objects.of(entity),
                mesh: copies.meshes.get(&meshes, mesh.id())?,
                world_from_local: transform.to_matrix(),
                world_from_joints: rigs.world_from_joints(entity).unwrap_or_default(),
                morph_weights: rigs.morph_weights(entity).unwrap_or_default(),
                world_bounds: local
                    .map(|local| objects.facts.world_bounds(entity, local, transform)),
                surface,
                receives: !markers.1,
                card: objects.facts.cards.get(&entity).copied(),
            })
        },
    );
    (found.collect(), copies)
}

fn crowds(
    In((viewers, mut copies)): In<(Viewers, Copies)>,
    batches: Res<Batches>,
    images: Res<Assets<Image>>,
    sprites: Query<SpriteEntity>,
    objects: Objects,
) -> Vec<CrowdEntities> {
    let mut by_art = BTreeMap::new();
    for batch in batches.iter() {
        for (owner, art) in batch.owners() {
            by_art.entry((batch.id, art)).or_insert_with(|| (batch, Vec::new())).1.push(owner);
        }
    }
    let crowds = by_art.into_iter().filter_map(|((_, art), (batch, owners))| {
        let art = &batches.gallery[art];
        let layers = &batch.key.render_layers;
        let (is_drawn, casts) =
            (viewers.camera_layers.intersects(layers), viewers.light_layers.intersects(layers));
        let each = sprites.iter_many(owners).found().filter_map(|own| {
            let parent = objects.parents.get(own.entity).ok().filter(|_| own.standee.layer > 0);
            let body = parent.and_then(|parent| sprites.get(parent.0).ok());
            let mut sprite = batches.sprite_of(Member { own: &own, body: body.as_ref() })?;
            if !is_drawn {
                sprite.style_mut().cast_only = true;
            }
            if !casts {
                sprite.caster = Some(standee::Caster::None);
            }
            let is_whole = batches.sprite_bounds(own.entity)?.is_valid();
            is_whole.then(|| (objects.of(body.map_or(own.entity, |body| body.entity)), sprite))
        });
        Some(CrowdEntities {
            image: copies.images.get(&images, art.key.image).filter(|_| is_drawn || casts)?,
            frames: art.frames.clone(),
            has_hooks: batch.key.material.is_some(),
            shows_shadows: batch.key.is_lit && batch.key.receives_shadows,
            sprites: each.collect(),
        })
    });
    crowds.collect()
}
