//! The result of planning.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use standee::{Aabb, Features, Map, Plan, Planner, Role, Surroundings};

/// This frame's maps, for each camera and sun.
#[derive(Resource, Default)]
pub struct ShadowPlans {
    /// By camera and light. A camera with no sun may have one with no light, which serves to turn
    /// its sprites, and for its characters' maps under lamps.
    pub(crate) views: BTreeMap<(Entity, Option<Entity>), SunView>,
    /// Those that had a [`CameraCut`](super::CameraCut) in this frame.
    pub(crate) cut_cameras: Vec<Entity>,
    /// Whether any directional light casts into Bevy's own cascades.
    pub(crate) has_bevy_cascades: bool,
    /// What the game's settings need of the lookup.
    pub(crate) wanted_features: Features,
    /// What these plans may count on.
    pub(crate) ready_features: Features,
    /// Whether these plans leave out anything that the lookup can't yet draw.
    pub(crate) is_waiting: bool,
}

impl ShadowPlans {
    /// The plan for a camera under a directional light, if Standee has a part in its shadows. If
    /// the light has no [`SunShadow`](crate::SunShadow), Bevy's cascades stand in for the plan's
    /// sun maps.
    pub fn get(&self, camera: Entity, light: Entity) -> Option<&Plan> {
        self.views.get(&(camera, Some(light))).map(SunView::plan)
    }
}

/// One camera under one sun.
#[derive(Default)]
pub(crate) struct SunView {
    pub planner: Planner,
    /// Whether the sun's maps are Standee's rather than Bevy's cascades.
    pub replaces_cascades: bool,
    pub light_layers: RenderLayers,
    /// The lamps of its shot. Only a camera's first view has any.
    pub lamps: Vec<(Entity, RenderLayers)>,
    /// For each of the plan's maps.
    pub meshes: Vec<MapMeshes>,
    /// Whether it has been planned in this frame.
    pub(super) is_current: bool,
}

impl SunView {
    pub fn plan(&self) -> &Plan {
        self.planner.last_plan()
    }

    /// Whether the sun's maps list their still meshes apart from the rest.
    pub fn sets_still_meshes_apart(&self) -> bool {
        self.replaces_cascades && self.plan().sun().shadow.cache
    }

    /// The layers that cast into one of its maps.
    pub fn layers_of(&self, map: &Map) -> &RenderLayers {
        map.role().lamp().map_or(&self.light_layers, |lamp| &self.lamps[lamp as usize].1)
    }

    /// The maps that Standee draws, with their indices in the plan.
    pub fn drawn_maps(&self) -> impl Iterator<Item = (usize, &Map)> {
        let is_suns = |map: &Map| matches!(map.role(), Role::Sun { .. });
        let maps = self.plan().maps().iter().enumerate();
        maps.filter(move |(_, map)| self.replaces_cascades || !is_suns(map))
    }
}

/// The meshes that cast into one map.
#[derive(Default)]
pub(crate) struct MapMeshes {
    /// Sorted.
    pub moving: Vec<Entity>,
    /// Holds the moving ones and the sprites, if that is known.
    pub moving_world_bounds: Option<Aabb>,
    /// `None` for a map that Bevy draws.
    pub(super) nearby: Option<StillCasters>,
    /// If not, its still meshes are listed among the moving ones.
    pub(super) sets_still_apart: bool,
}

impl MapMeshes {
    /// A few may lie just outside the map.
    pub fn still(&self) -> Option<&StillList> {
        Some(&self.nearby.as_ref().filter(|_| self.sets_still_apart)?.meshes)
    }
}

/// Sorted, with their world bounds. A list that hasn't changed is the same `Arc`.
pub(crate) type StillList = Arc<Vec<(Entity, Aabb)>>;

/// The still meshes in and around a map. They are kept until it leaves there, or one of them changes.
pub(super) struct StillCasters {
    pub surroundings: Surroundings,
    pub layers: RenderLayers,
    pub meshes: StillList,
}
