//! Changing a shader with no frame that waits for it, and none that goes without it.
//!
//! When a shader changes, Bevy drops every pipeline that imports it, and there is no way to keep one.
//! So a second [`PipelineCache`] compiles all the same pipelines, under the same ids, with the new
//! shader. Once it can draw all that the first can, it takes the first one's place.

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;
use bevy::render::GpuResourceAppExt;
use bevy::render::render_resource::{CachedPipelineState, CachedRenderPipelineId, PipelineCache};

use crate::base::version;

#[derive(Resource, Default)]
pub(super) struct Standby {
    /// The change that is being compiled.
    shader: Option<(AssetId<Shader>, Shader)>,
    /// `None` until an extraction has given it the game's shaders, and again if one of those changes.
    cache: Option<PipelineCache>,
    /// Whether it lacks a shader, as when another plugin puts one straight into the live cache.
    has_failed: bool,
}

pub(super) fn build(render_app: &mut SubApp) {
    let mut extract = render_app.take_extract().expect("Bevy's renderer extracts");
    let mut shader_events = MessageCursor::<AssetEvent<Shader>>::default();
    render_app.init_gpu_resource::<Standby>().set_extract(move |main_world, render_world| {
        // Only the cache that is in the world during this extraction will hear of these.
        let has_news = shader_events.read(main_world.resource()).count() > 0;
        let change = render_world.get_resource_mut::<Standby>().and_then(|mut own| {
            own.cache.take_if(|_| has_news);
            own.shader.as_ref().filter(|_| own.cache.is_none() && !has_news).cloned()
        });
        match change {
            Some(change) => start_cache(render_world, change, |world| extract(main_world, world)),
            None => extract(main_world, render_world),
        }
    });
}

/// A new cache loads every shader in its first extraction, and drops whatever it had compiled. So it
/// stands in for the live one during one extraction, before it compiles anything.
fn start_cache(
    render_world: &mut World,
    (id, shader): (AssetId<Shader>, Shader),
    extract: impl FnOnce(&mut World),
) {
    let fresh = version::empty_pipeline_cache(render_world);
    let mut live = std::mem::replace(&mut *render_world.resource_mut::<PipelineCache>(), fresh);
    // A pipeline that is queued during the extraction must get the same id in both.
    catch_up(render_world.resource(), &mut live);
    extract(render_world);
    let mut fresh = std::mem::replace(&mut *render_world.resource_mut::<PipelineCache>(), live);
    fresh.set_shader(id, shader);
    catch_up(render_world.resource(), &mut fresh);
    render_world.resource_mut::<Standby>().cache = Some(fresh);
}

/// Queues the pipelines that only `ahead` has. `behind` must have processed its queue.
fn catch_up(behind: &PipelineCache, ahead: &mut PipelineCache) {
    ahead.process_queue();
    for pipeline in ahead.pipelines().skip(behind.pipelines().count()) {
        version::queue_pipeline(behind, &pipeline.descriptor);
    }
}

impl Standby {
    /// Takes the place of any change that is under way.
    pub fn start(&mut self, id: AssetId<Shader>, shader: Shader) {
        *self = Self { shader: Some((id, shader)), ..default() };
    }

    pub fn is_under_way(&self) -> bool {
        self.shader.is_some()
    }

    /// Call it in each frame. Returns whether it has compiled all that it can of what `live` has.
    pub fn advance(&mut self, live: &mut PipelineCache) -> bool {
        let Some(standby) = &mut self.cache else {
            return false;
        };
        catch_up(standby, live);
        standby.process_queue();
        let is_error = |state: &CachedPipelineState| matches!(state, CachedPipelineState::Err(_));
        self.has_failed |= twins_of_ready(live, standby).any(is_error);
        self.has_failed || twins_of_ready(live, standby).all(is_ready)
    }

    /// Makes the change in `live`. The frame waits for any pipeline in use that isn't ready.
    pub fn finish(&mut self, live: &mut PipelineCache) {
        self.advance(live);
        let Self { shader: Some((id, shader)), cache, has_failed } = std::mem::take(self) else {
            return;
        };
        let ids = (0..live.pipelines().count()).map(CachedRenderPipelineId::new);
        let in_use: Vec<_> = ids.filter(|&id| live.get_render_pipeline(id).is_some()).collect();
        match cache.filter(|_| !has_failed) {
            Some(standby) => *live = standby,
            None => live.set_shader(id, shader),
        }
        live.process_queue();
        in_use.into_iter().for_each(|id| live.block_on_render_pipeline(id));
    }
}

fn twins_of_ready<'a>(
    live: &'a PipelineCache,
    standby: &'a PipelineCache,
) -> impl Iterator<Item = &'a CachedPipelineState> {
    let pairs = live.pipelines().zip(standby.pipelines());
    pairs.filter(|(own, _)| is_ready(&own.state)).map(|(_, twin)| &twin.state)
}

fn is_ready(state: &CachedPipelineState) -> bool {
    matches!(state, CachedPipelineState::Ok(_))
}
