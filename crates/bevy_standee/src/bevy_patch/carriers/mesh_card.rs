//! How a mesh's card reaches the shaders of the game's own materials.
//!
//! The card rides in the bits of the mesh's uniform that only a lightmap would use. The mesh is then
//! drawn with a copy of its pipeline, whose extra definitions switch on the code that reads it. No
//! other mesh runs any of that.
//!
//! Where Bevy makes those uniforms on the CPU, as on WebGL 2, the lightmap's bits can't be reached.
//! The card then takes the place of the mesh's last transform, which only motion vectors need.

use bevy::ecs::entity::EntityHashMap;
use bevy::math::Affine3;
use bevy::pbr::{
    MeshInputUniform, MeshUniform, RenderMeshInstances, SpecializedMaterialPipelineCache,
    SpecializedPrepassMaterialPipelineCache, SpecializedShadowMaterialPipelineCache,
    collect_meshes_for_gpu_building,
};
use bevy::prelude::*;
use bevy::render::batching::gpu_preprocessing::BatchedInstanceBuffers;
use bevy::render::camera::DirtySpecializations;
use bevy::render::render_resource::{PipelineCache, RenderPipelineDescriptor};
use bevy::render::sync_world::MainEntity;
use bevy::render::{GpuResourceAppExt, Render, RenderApp, RenderSystems};
use standee::MeshCard;
use standee::gpu::MeshCardData;

use super::card_bits::{self, FIRST_FREE_FLAG, FREE_FLAGS};
use super::floats::{floats, wgsl_constructor};
use crate::base::assets::add_wgsl_module;
use crate::base::{ChooseSides, ExtractStep};
use crate::bevy_patch::editor::{Edit, ModuleEdits, Patch, add_patch};
use crate::bevy_patch::pipeline_copies::PipelineCopies;

/// A mesh whose last transform holds its card takes its present one for that.
static LAST_TRANSFORM: Patch = Patch {
    loss: "on WebGL 2 the motion vectors of a `MeshStandee` are wrong",
    modules: &[ModuleEdits {
        name: "mesh_functions",
        imports: &[],
        edits: &[Edit::Replace(
            "return affine3_to_square(mesh[instance_index].previous_world_from_local);",
            "
            #ifdef STND_CARD_IN_LAST_TRANSFORM
            return affine3_to_square(mesh[instance_index].world_from_local);
            #else
            $0
            #endif
            ",
        )],
        ending: "",
    }],
};

/// The meshes that carry a card in this frame. Features add theirs in `ExtractStep::Features`.
#[derive(Resource, Default)]
pub(crate) struct CarriedCards {
    current: EntityHashMap<(MeshCard, &'static CardUse)>,
    previous: EntityHashMap<(MeshCard, &'static CardUse)>,
}

impl CarriedCards {
    pub fn insert(&mut self, mesh: Entity, card: MeshCard, usage: &'static CardUse) {
        self.current.insert(mesh, (card, usage));
    }

    /// The meshes that are part of a card, and don't only carry measures.
    pub fn turning(&self) -> impl Iterator<Item = (MainEntity, &MeshCard)> {
        let cards = self.current.iter().filter(|(_, (_, usage))| usage.turns);
        cards.map(|(&mesh, (card, _))| (mesh.into(), card))
    }

    /// The meshes that cast after the solid ones.
    pub fn casting_late(&self) -> impl Iterator<Item = MainEntity> {
        let late = self.current.iter().filter(|(_, (_, usage))| usage.turns || usage.casts_late);
        late.map(|(&mesh, _)| mesh.into())
    }

    pub fn is_turning(&self, mesh: MainEntity) -> bool {
        self.current.get(&mesh.id()).is_some_and(|(_, usage)| usage.turns)
    }

    pub fn holds(&self, mesh: Entity) -> bool {
        self.current.contains_key(&mesh)
    }
}

/// What a card does to its mesh's pipelines.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct CardUse {
    /// The shader definitions to add for a camera.
    pub when_drawn: &'static [&'static str],
    /// Whether it casts after the solid meshes, though it is no card.
    pub casts_late: bool,
    /// Whether it casts as a card, after the solid meshes.
    pub turns: bool,
}

/// One way of copying a pipeline.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct CardPass {
    usage: &'static CardUse,
    casts: bool,
    is_in_last_transform: bool,
}

/// Where the pipelines of meshes with cards are swapped for their copies.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SwapCardPipelines;

#[derive(Resource, Default)]
struct CardPipelines(PipelineCopies<CardPass>);

pub(super) fn plugin(app: &mut App) {
    let read_transform = format!(
        "fn read_transform(rows: mat3x4f) -> core::StandeeMeshCard {{ return core::{}; }}\n",
        wgsl_constructor::<MeshCardData>(&["rows"])
    );
    let wgsl = [include_str!("mesh_card.wgsl"), &card_bits::wgsl(), &read_transform].concat();
    add_wgsl_module(app, "mesh_card", &wgsl);
    add_patch(app, &LAST_TRANSFORM);
    let has_cards = |cards: Res<CarriedCards>| !cards.current.is_empty();
    app.sub_app_mut(RenderApp)
        .init_resource::<CarriedCards>()
        .init_gpu_resource::<CardPipelines>()
        .configure_sets(Render, SwapCardPipelines.after(ChooseSides).before(RenderSystems::Queue))
        .add_systems(ExtractSchedule, begin_frame.in_set(ExtractStep::Begin))
        .add_systems(
            Render,
            (
                (
                    requeue_newcomers_and_leavers,
                    write_cards.after(collect_meshes_for_gpu_building).run_if(has_cards),
                )
                    .in_set(RenderSystems::PrepareMeshes),
                swap_pipelines.in_set(SwapCardPipelines).run_if(has_cards),
            ),
        );
}

fn begin_frame(mut cards: ResMut<CarriedCards>) {
    let CarriedCards { current, previous } = &mut *cards;
    std::mem::swap(current, previous);
    current.clear();
}

fn requeue_newcomers_and_leavers(
    cards: Res<CarriedCards>,
    mut dirty: ResMut<DirtySpecializations>,
) {
    for &mesh in cards.current.keys().chain(cards.previous.keys()) {
        let [now, before] = [&cards.current, &cards.previous].map(|all| Some(all.get(&mesh)?.1));
        if now != before {
            dirty.changed_renderables.insert(mesh.into());
        }
    }
}

fn write_cards(
    cards: Res<CarriedCards>,
    mut instances: ResMut<RenderMeshInstances>,
    buffers: Option<ResMut<BatchedInstanceBuffers<MeshUniform, MeshInputUniform>>>,
) {
    if let RenderMeshInstances::CpuBuilding(meshes) = &mut *instances {
        for (&entity, (card, _)) in &cards.current {
            if let Some(mesh) = meshes.get_mut(&MainEntity::from(entity)) {
                mesh.transforms.previous_world_from_local = as_transform(card);
            }
        }
        return;
    }
    let Some(buffers) = buffers else {
        return;
    };
    for (&entity, (card, _)) in &cards.current {
        let Some(mesh) = instances.render_mesh_queue_data(entity.into()) else {
            continue;
        };
        let index = mesh.current_uniform_index.0;
        let mut uniform = buffers.current_input_buffer.get_unchecked(index);
        let bits = card_bits::packed(card, Vec3::from(uniform.world_from_local.map(|row| row.w)));
        let rect = uvec2(bits as u32, (bits >> 32) as u32);
        let flags = uniform.flags & !FREE_FLAGS | ((bits >> 64) as u32) << FIRST_FREE_FLAG;
        if (uniform.lightmap_uv_rect, uniform.flags) != (rect, flags) {
            (uniform.lightmap_uv_rect, uniform.flags) = (rect, flags);
            buffers.current_input_buffer.set(index, uniform);
        }
    }
}

/// Shaders get a transform row by row, so the card's floats fill its rows.
fn as_transform(card: &MeshCard) -> Affine3 {
    let mut rows = [0.0; 16];
    for (own, float) in rows.iter_mut().zip(floats(&MeshCardData::new(card))) {
        *own = float;
    }
    let columns = Mat4::from_cols_array(&rows).transpose();
    let [x, y, z, w] = [0, 1, 2, 3].map(|index| columns.col(index).truncate());
    Affine3::from_cols(x, y, z, w)
}

fn swap_pipelines(
    cards: Res<CarriedCards>,
    mut copies: ResMut<CardPipelines>,
    mut cache: ResMut<PipelineCache>,
    instances: Res<RenderMeshInstances>,
    mut pictures: ResMut<SpecializedMaterialPipelineCache>,
    mut prepasses: ResMut<SpecializedPrepassMaterialPipelineCache>,
    mut shadows: ResMut<SpecializedShadowMaterialPipelineCache>,
) {
    let is_in_last_transform = matches!(*instances, RenderMeshInstances::CpuBuilding(_));
    for (&mesh, &(_, usage)) in &cards.current {
        let mesh = MainEntity::from(mesh);
        let mut swap = |id: &mut _, casts| {
            let pass = CardPass { usage, casts, is_in_last_transform };
            if pass.definitions().next().is_some() {
                copies.0.swap(id, pass, &mut cache, read_card);
            }
        };
        for id in pictures.values_mut().filter_map(|view| view.get_mut(&mesh)) {
            swap(id, false);
        }
        for (_, id, _) in prepasses.values_mut().filter_map(|view| view.get_mut(&mesh)) {
            swap(id, false);
        }
        for (id, ..) in shadows.values_mut().filter_map(|view| view.get_mut(&mesh)) {
            swap(id, true);
        }
    }
}

impl CardPass {
    fn definitions(self) -> impl Iterator<Item = &'static str> {
        let own = match self.casts {
            true => &[],
            false => self.usage.when_drawn,
        };
        let carrier = self.is_in_last_transform.then_some("STND_CARD_IN_LAST_TRANSFORM");
        own.iter().copied().chain(carrier)
    }
}

fn read_card(descriptor: &mut RenderPipelineDescriptor, pass: CardPass) {
    descriptor.vertex.shader_defs.extend(pass.definitions().map(Into::into));
    if let Some(fragment) = &mut descriptor.fragment {
        fragment.shader_defs.extend(pass.definitions().map(Into::into));
    }
}
