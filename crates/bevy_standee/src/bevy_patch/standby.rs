//! Changing a shader with no frame that waits for it, and none that goes without it.
//!
//! When a shader changes, Bevy drops every pipeline that imports it, and there is no way to keep one.
//! So a second [`PipelineCache`] compiles all the same pipelines, under the same ids, with the new
//! shader. Once it can draw all that the first can, it takes the first one's place.

use bevy::prelude::*;
use bevy::render::render_resource::{CachedPipelineState, CachedRenderPipelineId, PipelineCache};
use bevy::render::{Extract, GpuResourceAppExt};

use crate::base::version;

#[derive(Resource, Default)]
pub(super) struct Standby {
    /// The change that is being compiled.
    shader: Option<(AssetId<Shader>, Shader)>,
    /// `None` until the next extraction has given it the game's shaders.
    cache: Option<PipelineCache>,
    /// Whether any of those has changed since.
    is_stale: bool,
}

pub(super) fn build(render_app: &mut SubApp) {
    let note_changes =
        |mut standby: If<ResMut<Standby>>,
         mut events: Extract<MessageReader<AssetEvent<Shader>>>| {
            standby.is_stale |= events.read().count() > 0;
        };
    render_app.init_gpu_resource::<Standby>().add_systems(ExtractSchedule, note_changes);
    let mut extract = render_app.take_extract().expect("Bevy's renderer extracts");
    render_app.set_extract(move |main_world, render_world| {
        let standby = render_world.get_resource::<Standby>();
        match standby.filter(|own| own.cache.is_none()).and_then(|own| own.shader.clone()) {
            Some(shader) => start_cache(render_world, shader, |world| extract(main_world, world)),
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
    let mut standby = render_world.resource_mut::<Standby>();
    (standby.cache, standby.is_stale) = (Some(fresh), false);
}

/// Queues the pipelines that only `ahead` has. `behind` must have processed its queue.
fn catch_up(behind: &PipelineCache, ahead: &mut PipelineCache) {
    ahead.process_queue();
    for pipeline in ahead.pipelines().skip(behind.pipelines().count()) {
        version::queue_pipeline(behind, &pipeline.descriptor);
    }
}

/// Changes a shader, and waits for the pipelines that were in use.
fn change_at_once(cache: &mut PipelineCache, id: AssetId<Shader>, shader: Shader) {
    let ids = (0..cache.pipelines().count()).map(CachedRenderPipelineId::new);
    let in_use: Vec<_> = ids.filter(|&id| cache.get_render_pipeline(id).is_some()).collect();
    cache.set_shader(id, shader);
    cache.process_queue();
    for id in in_use {
        cache.block_on_render_pipeline(id);
    }
}

impl Standby {
    /// Takes the place of any change that is under way.
    pub fn start(&mut self, id: AssetId<Shader>, shader: Shader) {
        (self.shader, self.cache) = (Some((id, shader)), None);
    }

    /// Makes the change now, though the frame must wait.
    pub fn hurry(&mut self, live: &mut PipelineCache) {
        if let Some((id, shader)) = std::mem::take(self).shader {
            change_at_once(live, id, shader);
        }
    }

    /// Call it in each frame. Returns whether `live` has every change that was started.
    pub fn advance(&mut self, live: &mut PipelineCache) -> bool {
        self.cache.take_if(|_| self.is_stale);
        let Some(standby) = &mut self.cache else {
            return self.shader.is_none();
        };
        catch_up(standby, live);
        standby.process_queue();
        let is_ready = |state: &&CachedPipelineState| matches!(state, CachedPipelineState::Ok(_));
        let pairs = live.pipelines().zip(standby.pipelines());
        let needed = pairs.filter(|(own, _)| is_ready(&&own.state)).map(|(_, twin)| &twin.state);
        let unready: Vec<_> = needed.filter(|state| !is_ready(state)).collect();
        if unready.is_empty() {
            std::mem::swap(live, standby);
            *self = default();
        } else if unready.iter().any(|state| matches!(state, CachedPipelineState::Err(_))) {
            // Another plugin has put a shader straight into the live cache.
            self.hurry(live);
        }
        self.shader.is_none()
    }
}
