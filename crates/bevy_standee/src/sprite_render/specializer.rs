//! Choosing a batch's pipelines, so that it is drawn even while its own are compiling.

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{CachedRenderPipelineId, PipelineCache};

use super::buffers::{GpuBatch, Variant};
use super::materials::MaterialBindGroups;
use super::pipelines::{SpritePipelines, Target};
use crate::base::Compiling;

/// A pipeline, and which of the optional bind groups it takes.
#[derive(Clone, Copy)]
pub(super) struct Chosen {
    pub id: CachedRenderPipelineId,
    pub takes_material: bool,
    pub takes_previous: bool,
}

/// Each pipeline that has been asked for. One that the device has no room for has an invalid id,
/// which is never ready.
#[derive(Resource, Default)]
pub(super) struct QueuedPipelines(HashMap<(Target, Variant), CachedRenderPipelineId>);

#[derive(SystemParam)]
pub(super) struct Specializer<'w> {
    cache: ResMut<'w, PipelineCache>,
    pipelines: Res<'w, SpritePipelines>,
    queued: ResMut<'w, QueuedPipelines>,
    materials: Res<'w, MaterialBindGroups>,
    compiling: Res<'w, Compiling>,
}

impl Specializer<'_> {
    /// Asks for all that any sprite may come to need for some targets, so that a first fade, flash
    /// or material finds its pipelines ready.
    pub fn prepare(&mut self, targets: &[Target]) {
        if *self.compiling == Compiling::AtOnceByChoice {
            return;
        }
        let materials = self.pipelines.materials.keys().copied().map(Variant::Material);
        for variant in [Variant::Plain, Variant::Styled].into_iter().chain(materials) {
            for &target in targets {
                self.queued.id(&self.cache, &self.pipelines, target, variant);
            }
        }
    }

    /// A batch's pipelines for some targets. Until they are ready, it goes without its material, or
    /// without the styles that it has gained.
    pub fn for_batch<const N: usize>(
        &mut self,
        batch: &GpuBatch,
        targets: [Target; N],
    ) -> [Chosen; N] {
        let stand_in = match batch.variant() {
            Variant::Material(_) => Variant::Styled,
            Variant::Styled if batch.was_plain => Variant::Plain,
            own => return self.choose(targets, own),
        };
        let own = self.choose(targets, batch.variant());
        let is_bound = batch.key.material.is_none_or(|id| self.materials.contains_key(&id));
        if is_bound && self.are_ready(&own) { own } else { self.choose(targets, stand_in) }
    }

    fn choose<const N: usize>(&mut self, targets: [Target; N], variant: Variant) -> [Chosen; N] {
        targets.map(|target| Chosen {
            id: self.queued.id(&self.cache, &self.pipelines, target, variant),
            takes_material: matches!(variant, Variant::Material(_)),
            takes_previous: target.writes_motion(),
        })
    }

    fn are_ready(&mut self, all: &[Chosen]) -> bool {
        let has_all = |cache: &PipelineCache| {
            all.iter().all(|own| cache.get_render_pipeline(own.id).is_some())
        };
        // Where Bevy compiles pipelines at once, this readies them for the present frame.
        if *self.compiling != Compiling::InBackground && !has_all(&self.cache) {
            self.cache.process_queue();
        }
        has_all(&self.cache)
    }
}

impl QueuedPipelines {
    fn id(
        &mut self,
        cache: &PipelineCache,
        pipelines: &SpritePipelines,
        target: Target,
        variant: Variant,
    ) -> CachedRenderPipelineId {
        *self.0.entry((target, variant)).or_insert_with(|| {
            let descriptor = pipelines.descriptor(target, variant);
            if pipelines.limits.can_bind(&descriptor.layout) {
                return cache.queue_render_pipeline(descriptor);
            }
            let outcome = match variant {
                Variant::Material(_) => "are drawn without that material",
                Variant::Plain | Variant::Styled => "aren't drawn",
            };
            warn_once!(
                "With this camera's effects, a sprite or its material needs more textures or \
                 uniforms than the device can bind. Such sprites {outcome}."
            );
            CachedRenderPipelineId::INVALID
        })
    }
}
