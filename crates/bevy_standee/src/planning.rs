//! Planning each camera's maps under each sun.

use std::collections::BTreeMap;
use std::fmt::Display;

use bevy::camera::visibility::RenderLayers;
use bevy::light::{CascadeShadowConfig, Cascades, DirectionalLightShadowMap};
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use standee::{Aabb, Character, Features, Plan, Planner, Shot, Sun};

use crate::bounds::Bounds;
use crate::camera::{core_camera, forward};
use crate::limits::Limits;
use crate::{Blob, CameraCut, ShadowTarget, SunCookie, SunShadow, UniqueShadow};

/// This frame's maps, for each camera and sun.
#[derive(Resource, Default)]
pub struct ShadowPlans {
    /// By camera and light. A camera with sprites and no sun has one with no light, which serves
    /// to turn its sprites.
    pub(crate) views: BTreeMap<(Entity, Option<Entity>), SunView>,
    /// Everyone who asks for a unique shadow, and the layers that show them.
    pub(crate) characters: Vec<(Character, RenderLayers)>,
    /// Whether any directional light casts into Bevy's own cascades.
    pub(crate) has_bevy_cascades: bool,
    /// The lights that are below the horizon while another shines. They have no plans.
    pub(crate) set_suns: Vec<Entity>,
}

/// Parts of the shadow lookup to compile from the start. Any other is compiled when the game first
/// uses it, and that frame waits for its shaders. Name here those that first come in mid-game:
///
/// ```
/// # use bevy_standee::{Features, ShadowFeatures};
/// # bevy::app::App::new()
/// .insert_resource(ShadowFeatures(Features::BLOBS | Features::COOKIE));
/// ```
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShadowFeatures(pub Features);

impl ShadowPlans {
    /// The plan for a camera under a directional light, if Standee has a part in its shadows. If
    /// the light has no [`SunShadow`], Bevy's cascades stand in for the plan's sun maps.
    pub fn get(&self, camera: Entity, light: Entity) -> Option<&Plan> {
        self.views.get(&(camera, Some(light))).map(SunView::plan)
    }
}

/// The meshes that cast into one map.
#[derive(Default)]
pub(crate) struct Casters {
    /// Sorted.
    pub moving: Vec<Entity>,
    /// Those that a cache may keep, with their world bounds, in no order.
    pub still: Vec<(Entity, Aabb)>,
    /// Holds the moving ones and the sprites, if that is known. Only a cached map asks.
    pub moving_world_bounds: Option<Aabb>,
}

/// One camera under one sun.
#[derive(Default)]
pub(crate) struct SunView {
    pub planner: Planner,
    /// Whether the sun's maps are Standee's rather than Bevy's cascades.
    pub replaces_cascades: bool,
    pub light_layers: RenderLayers,
    /// For each of the plan's maps.
    pub casters: Vec<Casters>,
    is_current: bool,
}

impl SunView {
    pub fn plan(&self) -> &Plan {
        self.planner.last_plan()
    }

    /// Whether the sun's maps may keep their still casters.
    pub fn is_cached(&self) -> bool {
        self.replaces_cascades && self.plan().sun().shadow.cache
    }

    /// The maps that Standee draws, with their indices in the plan.
    pub fn drawn_maps(&self) -> impl Iterator<Item = (usize, &standee::Map)> {
        let is_suns = |map: &standee::Map| matches!(map.role(), standee::Role::Sun { .. });
        let maps = self.plan().maps().iter().enumerate();
        maps.filter(move |(_, map)| self.replaces_cascades || !is_suns(map))
    }
}

/// A light that casts shadows in this frame.
struct PlannedSun {
    entity: Entity,
    sun: Sun,
    has_own_settings: bool,
    replaces_cascades: bool,
    layers: RenderLayers,
}

/// Reports a lasting problem once, however many frames it lasts.
#[derive(Default)]
struct Warnings {
    current: HashSet<(Entity, &'static str)>,
    previous: HashSet<(Entity, &'static str)>,
}

impl Warnings {
    fn begin_frame(&mut self) {
        std::mem::swap(&mut self.current, &mut self.previous);
        self.current.clear();
    }

    fn report(&mut self, entity: Entity, outcome: &'static str, cause: impl Display) {
        if self.current.insert((entity, outcome)) && !self.previous.contains(&(entity, outcome)) {
            warn!("{entity} {outcome}: {cause}.");
        }
    }
}

/// Lists that are refilled in each frame.
#[derive(Default)]
pub(crate) struct Scratch {
    suns: Vec<PlannedSun>,
    blobs: Vec<standee::Blob>,
    characters: Vec<Character>,
    receivers: Vec<Aabb>,
    warnings: Warnings,
}

type Lights<'w, 's> = Query<
    'w,
    's,
    (
        Entity,
        &'static DirectionalLight,
        Option<(&'static SunShadow, Option<&'static SunCookie>)>,
        &'static CascadeShadowConfig,
        &'static GlobalTransform,
        &'static InheritedVisibility,
        Option<&'static RenderLayers>,
    ),
>;

pub(crate) fn plan_shadows(
    mut commands: Commands,
    mut plans: ResMut<ShadowPlans>,
    (limits, bevy_map): (Res<Limits>, Res<DirectionalLightShadowMap>),
    mut bounds: Bounds,
    cameras: Query<
        (
            Entity,
            &Camera,
            &GlobalTransform,
            Option<&RenderLayers>,
            Option<&ShadowTarget>,
            Has<CameraCut>,
        ),
        With<Camera3d>,
    >,
    (lights, spots, mut cascades): (Lights, Query<&SpotLight>, Query<&mut Cascades>),
    characters: Query<(Entity, &UniqueShadow)>,
    blobs: Query<(
        &Blob,
        &GlobalTransform,
        &InheritedVisibility,
        Option<&RenderLayers>,
    )>,
    transforms: Query<&GlobalTransform>,
    mut scratch: Local<Scratch>,
) {
    let (plans, scratch) = (&mut *plans, &mut *scratch);
    scratch.warnings.begin_frame();
    let has_cards = bounds.has_sprites() || bounds.has_mesh_cards();
    let is_in_use = has_cards || !characters.is_empty() || !blobs.is_empty();
    collect_suns(&lights, &limits, bevy_map.size, is_in_use, scratch);
    let shadow_count = lights
        .iter()
        .filter(|light| light.1.shadow_maps_enabled)
        .count();
    let shown = lights
        .iter()
        .filter(|light| light.1.shadow_maps_enabled && light.5.get());
    let own = scratch.suns.iter().filter(|sun| sun.replaces_cascades);
    plans.has_bevy_cascades = shown.count() > own.count();
    drop_set_suns(&mut scratch.suns, &mut plans.set_suns);
    let spot_count = spots.iter().filter(|spot| spot.shadow_maps_enabled).count();
    let max_count = limits.max_characters(shadow_count, spot_count);
    collect_characters(
        &characters,
        &bounds,
        &limits,
        max_count,
        plans,
        &mut scratch.warnings,
    );

    for (entity, camera, transform, layers, target, has_cut) in &cameras {
        if has_cut {
            commands.entity(entity).try_remove::<CameraCut>();
            plans.views.retain(|(camera, _), _| *camera != entity);
        }
        let has_picture =
            (camera.physical_viewport_size()).is_some_and(|size| size.min_element() > 0);
        if !(camera.is_active && has_picture) {
            continue;
        }
        let layers = layers.unwrap_or_default();
        let target = (target.copied().unwrap_or_default()).world_position(transform, &transforms);
        let seen = (plans.characters.iter()).filter(|(_, own)| own.intersects(layers));
        scratch.characters.clear();
        (scratch.characters).extend(seen.map(|(character, _)| *character));
        scratch.blobs.clear();
        for (blob, transform, visibility, own) in &blobs {
            if visibility.get() && layers.intersects(own.unwrap_or_default()) {
                scratch.blobs.push(blob.below(transform.translation()));
            }
        }
        let suns = || (scratch.suns.iter()).filter(|sun| sun.layers.intersects(layers));
        if suns().any(|planned| planned.sun.shadow.distance.is_none()) {
            bounds.collect_receivers(transform.translation(), layers, &mut scratch.receivers);
        }

        let no_sun = (suns().next().is_none() && bounds.has_sprites()).then_some(None);
        for planned in suns().map(Some).chain(no_sun) {
            let light = planned.map(|planned| planned.entity);
            let view = plans.views.entry((entity, light)).or_default();
            view.is_current = true;
            view.replaces_cascades = planned.is_some_and(|planned| planned.replaces_cascades);
            view.light_layers = planned.map_or_else(default, |planned| planned.layers.clone());
            // Bevy's cascades reach out from the camera, even when there is only one.
            let near_camera = transform.translation() + forward(transform);
            let target = if planned.is_some_and(|planned| planned.has_own_settings) {
                target
            } else {
                near_camera
            };
            // A sun below the horizon has no maps.
            let sun = planned.map_or(Sun::new(Vec3::NEG_Y), |planned| planned.sun);
            let camera = core_camera(
                camera.clip_from_view(),
                transform,
                target,
                sun.shadow.follows_view(),
            );
            let shot = Shot::new(&camera, &sun)
                .receivers(&scratch.receivers)
                .characters(&scratch.characters)
                .blobs(&scratch.blobs);
            if let Some(error) = view.planner.plan(shot).error() {
                scratch
                    .warnings
                    .report(entity, "shows no sun shadows", error);
            }
            // Spares Bevy from finding casters for cascades that nobody draws.
            if view.replaces_cascades
                && let Some(mut cascades) = light.and_then(|light| cascades.get_mut(light).ok())
            {
                cascades.cascades.entry(entity).or_default().clear();
            }
        }
    }
    (plans.views).retain(|_, view| std::mem::take(&mut view.is_current));
}

fn collect_suns(
    lights: &Lights,
    limits: &Limits,
    bevy_map_size: usize,
    is_in_use: bool,
    Scratch { suns, warnings, .. }: &mut Scratch,
) {
    suns.clear();
    for (entity, light, shadow, config, transform, visibility, layers) in lights {
        if !(limits.has_lookup && light.shadow_maps_enabled && visibility.get()) {
            continue;
        }
        let toward_sun = -forward(transform);
        let own = shadow.and_then(|(shadow, cookie)| {
            let mut sun = shadow.to_sun(toward_sun);
            sun.cookie = cookie.map(|cookie| standee::Cookie::new(cookie.size, cookie.offset));
            let checked = sun.validate();
            (checked.map_err(|error| warnings.report(entity, "keeps Bevy's cascades", error)))
                .ok()?;
            if sun.shadow.resolution > limits.max_resolution() {
                warnings.report(entity, "gets smaller maps", "the device has none so large");
                sun.shadow.resolution = limits.max_resolution();
            }
            Some(sun)
        });
        let like_bevys = || {
            let map_size = bevy_map_size.min(limits.max_resolution() as usize);
            let sun = SunShadow::like_cascades(config, map_size).to_sun(toward_sun);
            (is_in_use && toward_sun.y >= 0.0 && sun.validate().is_ok()).then_some(sun)
        };
        let Some(mut sun) = own.or_else(like_bevys) else {
            continue;
        };
        limits.fit_sun(&mut sun.shadow);
        suns.push(PlannedSun {
            entity,
            sun,
            has_own_settings: own.is_some(),
            // One of Bevy's cascades would fill the only layer.
            replaces_cascades: own.is_some() || limits.is_basic,
            layers: layers.cloned().unwrap_or_default(),
        });
    }
}

/// If all have set, one stays, so that shaders find the night dark.
fn drop_set_suns(suns: &mut Vec<PlannedSun>, dropped: &mut Vec<Entity>) {
    let has_set = |planned: &PlannedSun| planned.has_own_settings && planned.sun.daylight() == 0.0;
    let first = usize::from(suns.iter().all(has_set)).min(suns.len());
    dropped.clear();
    dropped.extend(
        suns.extract_if(first.., |planned| has_set(planned))
            .map(|planned| planned.entity),
    );
}

fn collect_characters(
    characters: &Query<(Entity, &UniqueShadow)>,
    bounds: &Bounds,
    limits: &Limits,
    max_count: usize,
    plans: &mut ShadowPlans,
    warnings: &mut Warnings,
) {
    const OUTCOME: &str = "is left to the sun's map";
    plans.characters.clear();
    for (entity, shadow) in characters {
        let Some((focus, layers)) = bounds.focus(entity, shadow) else {
            continue;
        };
        let mut settings = shadow.to_settings();
        limits.fit_character(&mut settings);
        let character = Character::new(entity.to_bits(), focus, settings);
        if let Err(error) = character.validate() {
            warnings.report(entity, OUTCOME, error);
        } else if settings.resolution > limits.max_resolution() {
            warnings.report(entity, OUTCOME, "the device has no map so large");
        } else if plans.characters.len() >= max_count {
            warnings.report(entity, OUTCOME, "Bevy's shadow texture has no more layers");
        } else {
            plans.characters.push((character, layers));
        }
    }
}
