//! Sparing the meshes that no character's map reaches the part of the lookup that reads those maps.
//!
//! That part slows every pixel of a shader that contains it, even where it never runs. Bevy chooses
//! the whole lookup for each mesh, which is always right. A mesh that is far from every character
//! then gets a copy of its pipeline without that part, once the copy has compiled.

use bevy::camera::primitives::Aabb as LocalAabb;
use bevy::camera::visibility::{DynamicSkinnedMeshBounds, NoFrustumCulling};
use bevy::ecs::entity::EntityHashSet;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::pbr::SpecializedMaterialPipelineCache;
use bevy::prelude::*;
use bevy::render::camera::DirtySpecializations;
use bevy::render::render_resource::{PipelineCache, RenderPipelineDescriptor};
use bevy::render::sync_world::MainEntityHashSet;
use bevy::render::{Extract, GpuResourceAppExt, Render, RenderApp, RenderSystems};
use bevy::utils::Parallel;
use standee::{Features, Filter};

use crate::base::{ExtractStep, MainStep};
use crate::bevy_patch::{CarriedCards, FAR_FROM_CHARACTERS, PipelineCopies};
use crate::maps::Shadows;
use crate::meshes::MeshFacts;
use crate::plan::ShadowPlans;

/// Metres by which a shader or a blend shape may move a mesh out of its bounds.
const MARGIN: f32 = 0.5;

/// The meshes that a character's map may reach. Both worlds have it.
#[derive(Resource, Default)]
struct NearMeshes(EntityHashSet);

#[derive(Resource, Default)]
struct SmallLookups {
    copies: PipelineCopies<()>,
    /// By a pipeline's id, whether it is one of those.
    is_copy: Vec<bool>,
    /// Bevy draws a mesh with a new pipeline only once it queues it again.
    to_requeue: MainEntityHashSet,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<NearMeshes>()
        .add_systems(PostUpdate, find_near_meshes.in_set(MainStep::ListCasters));
    let extract = |mut own: ResMut<NearMeshes>, main: Extract<Res<NearMeshes>>| {
        own.0.clone_from(&main.0);
    };
    let has_characters = |shadows: Res<Shadows>| {
        shadows.features.contains(Features::OUTSIDE_MAPS) && !shadows.limits.is_basic
    };
    app.sub_app_mut(RenderApp)
        .init_resource::<NearMeshes>()
        .init_gpu_resource::<SmallLookups>()
        .add_systems(ExtractSchedule, extract.in_set(ExtractStep::Features))
        .add_systems(
            Render,
            (
                requeue.in_set(RenderSystems::PrepareMeshes),
                swap_pipelines.after(RenderSystems::Specialize).before(RenderSystems::Queue),
            )
                .run_if(has_characters),
        );
}

fn find_near_meshes(
    mut near: ResMut<NearMeshes>,
    plans: Res<ShadowPlans>,
    facts: Res<MeshFacts>,
    meshes: Query<
        (
            (Entity, Option<&LocalAabb>, &GlobalTransform),
            (Has<NoFrustumCulling>, Has<SkinnedMesh>, Has<DynamicSkinnedMeshBounds>),
        ),
        With<Mesh3d>,
    >,
    mut found: Local<Parallel<Vec<Entity>>>,
) {
    near.0.clear();
    let maps = plans.views.values().flat_map(|view| view.plan().maps());
    let characters = maps.filter(|map| map.role().character().is_some());
    let tests: Vec<_> = characters.map(|map| map.may_hold()).collect();
    if tests.is_empty() {
        return;
    }
    meshes.par_iter().for_each(
        |((mesh, local, placed), (is_unbounded, is_skinned, follows_skin))| {
            let local = local.filter(|_| !is_unbounded && (follows_skin || !is_skinned));
            let bounds = local.map(|own| facts.world_bounds(mesh, own, placed).grown(MARGIN));
            if bounds.is_none_or(|own| tests.iter().any(|may_hold| may_hold(&own))) {
                found.borrow_local_mut().push(mesh);
            }
        },
    );
    near.0.extend(found.drain());
}

/// The small lookup has no PCSS.
fn suits_the_suns(shadows: &Shadows) -> bool {
    let mut suns = shadows.cameras.iter().flat_map(|camera| &camera.suns);
    suns.all(|sun| sun.plan.sun().shadow.filter != Filter::Pcss)
}

/// Has Bevy choose again for the meshes that must have the whole lookup back.
fn requeue(
    small: Res<SmallLookups>,
    near: Res<NearMeshes>,
    shadows: Res<Shadows>,
    pictures: Res<SpecializedMaterialPipelineCache>,
    mut dirty: ResMut<DirtySpecializations>,
) {
    dirty.changed_renderables.extend(&small.to_requeue);
    for view in pictures.values() {
        let all = view.keys().copied().take_while(|_| !suits_the_suns(&shadows));
        let wanting = near.0.iter().map(|&mesh| mesh.into()).chain(all);
        let has_small = |mesh: &_| view.get(mesh).is_some_and(|id| small.holds(id.id()));
        dirty.changed_renderables.extend(wanting.filter(has_small));
    }
}

fn swap_pipelines(
    mut small: ResMut<SmallLookups>,
    near: Res<NearMeshes>,
    shadows: Res<Shadows>,
    cards: Res<CarriedCards>,
    mut pictures: ResMut<SpecializedMaterialPipelineCache>,
    mut cache: ResMut<PipelineCache>,
) {
    let requeued = std::mem::take(&mut small.to_requeue);
    let views = pictures.values_mut().filter(|_| suits_the_suns(&shadows));
    for (&mesh, id) in views.flat_map(|view| view.iter_mut()) {
        // A mesh with a card has a copy of its pipeline already.
        if small.holds(id.id()) || near.0.contains(&mesh.id()) || cards.holds(mesh.id()) {
            continue;
        }
        let mut copy = *id;
        small.copies.swap(&mut copy, (), &mut cache, leave_out_characters);
        if cache.get_render_pipeline(copy).is_some() {
            *id = copy;
            small.note(copy.id());
            small.to_requeue.extend((!requeued.contains(&mesh)).then_some(mesh));
        }
    }
}

impl SmallLookups {
    fn holds(&self, id: usize) -> bool {
        self.is_copy.get(id) == Some(&true)
    }

    fn note(&mut self, id: usize) {
        self.is_copy.resize(self.is_copy.len().max(id + 1), false);
        self.is_copy[id] = true;
    }
}

fn leave_out_characters(descriptor: &mut RenderPipelineDescriptor, _: ()) {
    if let Some(fragment) = &mut descriptor.fragment {
        fragment.shader_defs.push(FAR_FROM_CHARACTERS.into());
    }
}
