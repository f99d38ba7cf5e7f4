//! How a [`MeshStandee`](crate::MeshStandee)'s card reaches the shaders of the game's own materials.
//!
//! Those have no room for a binding of ours. So the card rides in the bits of each mesh's uniform
//! that only a lightmap would use, and the sun's stance in its shadow views' [grading](super::grading).
//! Each such mesh is then drawn with a copy of its pipeline, whose one extra
//! definition switches on the code in `mesh_card.wgsl`. No other mesh runs any of it.
//! A mesh that spares its own character gets that character's measures in the same way.
//!
//! Where Bevy makes those uniforms on the CPU, as on WebGL 2, the lightmap's bits can't be reached.
//! The card then takes the place of the mesh's last transform, which only motion vectors need.

use std::f32::consts::{PI, TAU};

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
use bevy::render::{Extract, GpuResourceAppExt, Render, RenderSystems};
use standee::MeshCard;

use super::pipeline_copies::PipelineCopies;
use crate::limits::Limits;
use crate::mesh_cards::MeshCards;
use crate::mesh_shadows::MeshRoles;

/// The bits of a mesh's flags that Bevy leaves free.
const FREE_FLAGS: u32 = 0x7ff << 16;

#[derive(Resource, Default)]
struct ExtractedCards {
    current: EntityHashMap<(MeshCard, Meaning)>,
    previous: EntityHashMap<(MeshCard, Meaning)>,
}

/// What a mesh's card describes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Meaning {
    #[default]
    Standee,
    SparedCharacter,
}

/// What a card's pipeline does.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct CardPass {
    meaning: Meaning,
    casts: bool,
    is_in_last_transform: bool,
}

#[derive(Resource, Default)]
struct CardPipelines(PipelineCopies<CardPass>);

pub(super) fn build(render_app: &mut SubApp) {
    let has_cards = |cards: Res<ExtractedCards>| !cards.current.is_empty();
    render_app
        .init_resource::<ExtractedCards>()
        .init_gpu_resource::<CardPipelines>()
        .add_systems(ExtractSchedule, extract_cards)
        .add_systems(
            Render,
            (
                (
                    requeue_newcomers_and_leavers,
                    write_cards
                        .after(collect_meshes_for_gpu_building)
                        .run_if(has_cards),
                )
                    .in_set(RenderSystems::PrepareMeshes),
                (swap_pipelines.after(RenderSystems::Specialize))
                    .before(RenderSystems::Queue)
                    .run_if(has_cards),
            ),
        );
}

fn extract_cards(
    mut extracted: ResMut<ExtractedCards>,
    (cards, limits): (Extract<Res<MeshCards>>, Extract<Res<Limits>>),
    roles: Extract<Res<MeshRoles>>,
) {
    let ExtractedCards { current, previous } = &mut *extracted;
    std::mem::swap(current, previous);
    current.clear();
    if limits.has_lookup {
        for (cards, meaning) in [
            (&roles.sparing, Meaning::SparedCharacter),
            (&***cards, Meaning::Standee),
        ] {
            current.extend(cards.iter().map(|(&mesh, &card)| (mesh, (card, meaning))));
        }
    } else if !cards.is_empty() {
        warn_once!(
            "A `MeshStandee` casts and receives as a plain mesh here. It needs Standee's edits to \
             Bevy's shaders."
        );
    }
}

fn requeue_newcomers_and_leavers(
    cards: Res<ExtractedCards>,
    mut dirty: ResMut<DirtySpecializations>,
) {
    for [these, those] in [
        [&cards.current, &cards.previous],
        [&cards.previous, &cards.current],
    ] {
        let only_here = these.keys().filter(|&mesh| {
            those
                .get(mesh)
                .is_none_or(|(_, meaning)| *meaning != these[mesh].1)
        });
        (dirty.changed_renderables).extend(only_here.copied().map(MainEntity::from));
    }
}

fn write_cards(
    cards: Res<ExtractedCards>,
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
        let bits = packed(card, Vec3::from(uniform.world_from_local.map(|row| row.w)));
        let rect = uvec2(bits as u32, (bits >> 32) as u32);
        let flags =
            uniform.flags & !FREE_FLAGS | ((bits >> 64) as u32) << FREE_FLAGS.trailing_zeros();
        if (uniform.lightmap_uv_rect, uniform.flags) != (rect, flags) {
            (uniform.lightmap_uv_rect, uniform.flags) = (rect, flags);
            buffers.current_input_buffer.set(index, uniform);
        }
    }
}

/// A card, as the other `card_of` in the WGSL reads it.
fn as_transform(card: &MeshCard) -> Affine3 {
    let angles = vec3(flags_of(card) as f32, card.yaw, card.pitch);
    let reach = Vec2::from(card.reach).extend(0.0);
    Affine3::from_cols(angles, reach, Vec3::ZERO, card.pivot.into())
}

fn flags_of(card: &MeshCard) -> u32 {
    card.billboard as u32 | (card.caster as u32) << 2
}

/// A card in 75 bits, as `card_of` in the WGSL reads them. Lengths are shares of a power of two.
fn packed(card: &MeshCard, mesh_position: Vec3) -> u128 {
    let (pivot, reach) = (
        Vec3::from(card.pivot) - mesh_position,
        Vec2::from(card.reach),
    );
    let exponent = (pivot
        .abs()
        .max_element()
        .max(reach.max_element())
        .log2()
        .ceil())
    .clamp(-12.0, 19.0);
    let pivot = (pivot / exponent.exp2() * 4095.0).round() + 4095.0;
    let reach = (reach / exponent.exp2() * 31.0).ceil();
    let fields = [
        (4, flags_of(card)),
        (5, (exponent + 12.0) as u32),
        (13, pivot.x as u32),
        (13, pivot.y as u32),
        (13, pivot.z as u32),
        (9, (card.yaw / TAU * 512.0).round() as i32 as u32),
        (8, ((card.pitch / PI * 254.0).round() + 127.0) as u32),
        (5, reach.x as u32),
        (5, reach.y as u32),
    ];
    (fields.iter().rev()).fold(0, |bits, &(count, value)| {
        bits << count | u128::from(value & ((1 << count) - 1))
    })
}

fn swap_pipelines(
    cards: Res<ExtractedCards>,
    (mut copies, mut cache): (ResMut<CardPipelines>, ResMut<PipelineCache>),
    instances: Res<RenderMeshInstances>,
    mut pictures: ResMut<SpecializedMaterialPipelineCache>,
    mut prepasses: ResMut<SpecializedPrepassMaterialPipelineCache>,
    mut shadows: ResMut<SpecializedShadowMaterialPipelineCache>,
) {
    let is_in_last_transform = matches!(*instances, RenderMeshInstances::CpuBuilding(_));
    for (&mesh, &(_, meaning)) in &cards.current {
        let mesh = MainEntity::from(mesh);
        let mut swap = |id: &mut _, casts| {
            let pass = CardPass {
                meaning,
                casts,
                is_in_last_transform,
            };
            if casts || is_in_last_transform || meaning == Meaning::Standee {
                copies.0.swap((id, pass), &mut cache, draw_as_card);
            }
        };
        for id in pictures.values_mut().filter_map(|view| view.get_mut(&mesh)) {
            swap(id, false);
        }
        for (_, id, _) in prepasses
            .values_mut()
            .filter_map(|view| view.get_mut(&mesh))
        {
            swap(id, false);
        }
        for (id, ..) in shadows.values_mut().filter_map(|view| view.get_mut(&mesh)) {
            swap(id, true);
        }
    }
}

fn draw_as_card(descriptor: &mut RenderPipelineDescriptor, pass: CardPass) {
    let is_card = pass.meaning == Meaning::Standee;
    let switches = [
        ("STANDEE_CARD", is_card),
        ("STANDEE_CARD_CASTER", is_card && pass.casts),
        ("STANDEE_SPARES_CHARACTER", !is_card && pass.casts),
        ("STANDEE_CARD_IN_LAST_TRANSFORM", pass.is_in_last_transform),
    ];
    let fragment = (descriptor.fragment.as_mut()).map(|stage| &mut stage.shader_defs);
    for defs in fragment
        .into_iter()
        .chain([&mut descriptor.vertex.shader_defs])
    {
        defs.extend(
            switches
                .iter()
                .filter(|(_, is_on)| *is_on)
                .map(|&(name, _)| name.into()),
        );
    }
    if pass.casts && is_card {
        // A caster may show the light its back.
        descriptor.primitive.cull_mode = None;
    }
}
