//! Finding each map a place in the depth texture that Bevy's shaders read.
//!
//! Bevy gives each light a layer for each cascade, and then each spot light one. A sun's maps take
//! their light's layers, where volumetric fog looks for them, and characters' maps are packed into
//! further layers. If that needs more or larger layers than Bevy made, a texture of our own takes
//! the place of Bevy's, and Bevy's views are pointed at it.

use bevy::camera::primitives::Frustum;
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::entity::EntityHashSet;
use bevy::light::cascade::Cascade;
use bevy::pbr::{
    ExtractedDirectionalLight, ExtractedPointLight, GlobalClusterableObjectMeta, LightEntity,
    MAX_DIRECTIONAL_LIGHTS, ShadowView, ViewLightEntities, ViewShadowBindings,
};
use bevy::prelude::*;
use bevy::render::occlusion_culling::OcclusionCullingSubview;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderDevice;
use bevy::render::texture::{DepthAttachment, GpuImage};
use bevy::render::view::ExtractedView;
use standee::{Map, Role};

use super::cookies::CookiePipeline;
use super::extract::{CameraShadows, Shadows, SunShadows};
use super::images::plain_picture;
use super::map_views::Phases;
use super::peaks::Peaks;
use super::tiles::{Shelves, whole_layer};

/// The depth texture that holds this frame's maps.
#[derive(Resource, Default)]
pub(super) struct Layers {
    /// Bevy's or ours, as an array.
    texture: Option<(Texture, TextureView)>,
    is_ours: bool,
    pub views: Vec<TextureView>,
}

impl Layers {
    pub fn array(&self) -> Option<&TextureView> {
        self.texture.as_ref().map(|(_, array)| array)
    }

    fn hold(&mut self, texture: Texture) {
        let view = |dimension, base_array_layer, array_layer_count| {
            texture.create_view(&TextureViewDescriptor {
                dimension: Some(dimension),
                base_array_layer,
                array_layer_count,
                ..default()
            })
        };
        let layers = 0..texture.depth_or_array_layers();
        self.views = (layers.map(|layer| view(TextureViewDimension::D2, layer, Some(1)))).collect();
        let array = view(TextureViewDimension::D2Array, 0, None);
        self.texture = Some((texture, array));
    }

    fn prepare(&mut self, device: &RenderDevice, bevys: &Texture, side: u32, layer_count: u32) {
        let held = self.texture.as_ref().map(|(texture, _)| texture);
        let suits = |texture: &Texture| {
            let has_room =
                (layer_count..layer_count + 3).contains(&texture.depth_or_array_layers());
            texture.width() == side && has_room
        };
        if suits(bevys) {
            if held.is_none_or(|held| held.id() != bevys.id()) {
                self.hold(bevys.clone());
            }
        } else if !(self.is_ours && held.is_some_and(suits)) {
            self.hold(device.create_texture(&TextureDescriptor {
                label: Some("standee_maps"),
                size: Extent3d {
                    width: side,
                    height: side,
                    depth_or_array_layers: layer_count,
                },
                mip_level_count: 1,
                sample_count: 1,
                dimension: TextureDimension::D2,
                format: bevys.format(),
                usage: bevys.usage(),
                view_formats: &[],
            }));
        }
        self.is_ours = !suits(bevys);
    }
}

/// Tells Bevy that the sun's maps are its light's cascades. It then sets layers aside for them,
/// and its volumetric fog reads them.
pub(super) fn replace_cascades(
    shadows: Res<Shadows>,
    mut lights: Query<&mut ExtractedDirectionalLight>,
) {
    for camera in &shadows.cameras {
        for sun in camera.suns.iter().filter(|sun| sun.replaces_cascades) {
            let Ok(mut light) = lights.get_mut(sun.light) else {
                continue;
            };
            let maps = sun.maps.iter().map(|placed| &placed.map);
            let mut cascades: Vec<_> = (maps.filter(|map| matches!(map.role(), Role::Sun { .. })))
                .map(|map| cascade_in_layer(map, shadows.layer_side))
                .collect();
            // Bevy has one list of bounds for all of a light's cameras, so it gets the longest.
            let every_cameras = shadows.cameras.iter().flat_map(|camera| &camera.suns);
            let longest = (every_cameras.filter(|other| other.light == sun.light))
                .max_by_key(|other| other.plan.cascade_ends().count());
            let mut bounds: Vec<_> = longest.unwrap_or(sun).plan.cascade_ends().collect();
            if let [only] = &mut bounds[..] {
                *only = f32::MAX;
            }
            // Where there is no map, as at night, a zero matrix leaves the fog unlit.
            let no_map = Cascade {
                clip_from_world: Mat4::ZERO,
                ..default()
            };
            cascades.resize(bounds.len(), no_map);
            let frusta = vec![Frustum::default(); bounds.len()];
            light.frusta.insert(camera.entity, frusta);
            light.cascades.insert(camera.entity, cascades);
            light.cascade_shadow_config.bounds = bounds;
            light.occlusion_culling = false;
        }
    }
}

/// A map that lies in the top left of a layer.
fn cascade_in_layer(map: &Map, layer_side: u32) -> Cascade {
    let share = map.resolution() as f32 / layer_side as f32;
    let layer_from_clip = Mat4::from_translation(vec3(share - 1.0, 1.0 - share, 0.0))
        * Mat4::from_scale(vec3(share, share, 1.0));
    Cascade {
        clip_from_world: layer_from_clip * Mat4::from_cols_array_2d(&map.clip_from_world()),
        texel_size: map.texel_size(),
        ..default()
    }
}

type BevyViews<'w, 's> = Query<
    'w,
    's,
    (
        Entity,
        &'static LightEntity,
        &'static mut ShadowView,
        &'static mut ExtractedView,
        Option<&'static mut OcclusionCullingSubview>,
    ),
>;

pub(super) fn assign_layers(
    mut commands: Commands,
    mut shadows: ResMut<Shadows>,
    mut layers: ResMut<Layers>,
    mut phases: Phases,
    (device, clusterables): (Res<RenderDevice>, Res<GlobalClusterableObjectMeta>),
    mut cameras: Query<
        (
            &mut ViewLightEntities,
            &mut ViewShadowBindings,
            Option<&RenderLayers>,
        ),
        (With<ExtractedView>, With<Camera3d>),
    >,
    (mut cookies, mut peaks, cache, images): (
        ResMut<CookiePipeline>,
        ResMut<Peaks>,
        Res<PipelineCache>,
        Res<RenderAssets<GpuImage>>,
    ),
    mut views: BevyViews,
    lights: Query<(Entity, &ExtractedDirectionalLight, &RenderLayers)>,
    lamps: Query<&ExtractedPointLight>,
) {
    let side = shadows.layer_side;
    (shadows.cameras).retain(|camera| cameras.contains(camera.entity));
    let with_sun = shadows
        .cameras
        .iter()
        .find(|camera| !camera.suns.is_empty());
    let Some((_, bindings, _)) = with_sun.and_then(|camera| cameras.get(camera.entity).ok()) else {
        *layers = default();
        return;
    };
    let bevys = bindings.directional_light_depth_texture.clone();

    // The order that `prepare_lights` gives them.
    let mut lights: Vec<_> = lights.iter().collect();
    lights.sort_by_key(|(entity, light, _)| (light.volumetric, light.shadow_maps_enabled, *entity));
    let mut layer_count = bevys.depth_or_array_layers();
    let mut replaced_views = EntityHashSet::default();
    for camera in &mut shadows.cameras {
        let Ok((cascade_views, _, camera_layers)) = cameras.get(camera.entity) else {
            continue;
        };
        for sun in &mut camera.suns {
            let seen = (lights.iter())
                .filter(|light| light.2.intersects(camera_layers.unwrap_or_default()));
            sun.light_id =
                (seen.take(MAX_DIRECTIONAL_LIGHTS)).position(|light| light.0 == sun.light);
            place_sun_maps(
                sun,
                &cascade_views.lights,
                &views,
                side,
                &mut replaced_views,
            );
        }
        camera.suns.retain(|sun| sun.light_id.is_some());
        let mut shelves = Shelves::new(side, bevys.depth_or_array_layers());
        place_character_maps(camera, &mut shelves);
        for sun in &mut camera.suns {
            let image = sun.cookie_image.and_then(|id| plain_picture(&images, id));
            let place = |resolution| shelves.place(resolution);
            sun.cookie =
                image.and_then(|image| cookies.place((&device, &cache), image, side, place));
        }
        camera.peaks = peaks.place((&device, &cache), &camera.suns, side, &mut shelves);
        layer_count = layer_count.max(shelves.end_layer());
    }
    layers.prepare(&device, &bevys, side, layer_count);

    let mut draw_into = |view: Entity, layer: usize| {
        if let Ok((_, _, mut shadow_view, mut extracted, occlusion)) = views.get_mut(view)
            && let Some(layer) = layers.views.get(layer)
        {
            shadow_view.depth_attachment = DepthAttachment::new(layer.clone(), Some(0.0));
            extracted.viewport = uvec4(0, 0, side, side);
            if let Some(mut occlusion) = occlusion {
                occlusion.depth_texture_view = layer.clone();
                occlusion.depth_texture_size = side;
            }
        }
    };
    let mut first_spot_layer = 0;
    for (mut cascade_views, mut bindings, _) in &mut cameras {
        first_spot_layer = first_spot_layer.max(cascade_views.lights.len());
        for (layer, &view) in cascade_views.lights.iter().enumerate() {
            draw_into(view, layer);
        }
        (cascade_views.lights).retain(|view| !replaced_views.contains(view));
        if let Some((texture, array)) = layers.texture.clone() {
            bindings.directional_light_depth_texture = texture;
            bindings.directional_light_depth_texture_view = array;
        }
    }
    let is_point = |lamp: &&ExtractedPointLight| lamp.spot_light_angles.is_none();
    let point_count = lamps.iter().filter(is_point).count();
    for (view, light, mut shadow_view, mut extracted, _) in &mut views {
        if replaced_views.contains(&view) {
            phases.take(extracted.retained_view_entity);
            (commands.entity(view)).remove::<(LightEntity, ShadowView, ExtractedView)>();
        } else if let LightEntity::Spot { light_entity } = light
            && let Some(index) = clusterables.entity_to_index.get(light_entity)
            && let Some(layer) = layers.views.get(first_spot_layer + index - point_count)
        {
            shadow_view.depth_attachment = DepthAttachment::new(layer.clone(), Some(0.0));
            extracted.viewport = uvec4(0, 0, side, side);
        }
    }
}

/// Gives the sun's maps the layers of its light's cascades. `cascade_views` has a view for each
/// layer.
fn place_sun_maps(
    sun: &mut SunShadows,
    cascade_views: &[Entity],
    views: &BevyViews,
    layer_side: u32,
    replaced_views: &mut EntityHashSet,
) {
    let own_views: Vec<_> = (views.iter_many(cascade_views).zip(0..))
        .filter(|((_, light, ..), _)| {
            matches!(light, LightEntity::Directional { light_entity, .. } if *light_entity == sun.light)
        })
        .map(|((entity, _, _, view, _), layer)| (entity, view.clip_from_world, layer))
        .collect();
    if sun.replaces_cascades {
        replaced_views.extend(own_views.iter().map(|(entity, ..)| *entity));
    }
    for placed in &mut sun.maps {
        let Role::Sun { cascade } = placed.map.role() else {
            continue;
        };
        let Some(&(view, Some(clip_from_world), layer)) = own_views.get(cascade as usize) else {
            // Bevy had no room for the light's shadows, and has said so.
            sun.light_id = None;
            return;
        };
        placed.tile = whole_layer(layer);
        if !sun.replaces_cascades {
            let is_last = cascade as usize + 1 == own_views.len();
            let columns = clip_from_world.to_cols_array_2d();
            placed.map = Map::from_projection(&columns, layer_side, cascade, is_last);
            placed.view = Some(view);
        }
    }
}

fn place_character_maps(camera: &mut CameraShadows, shelves: &mut Shelves) {
    let maps = camera.suns.iter_mut().flat_map(|sun| &mut sun.maps);
    let mut maps: Vec<_> =
        (maps.filter(|placed| !matches!(placed.map.role(), Role::Sun { .. }))).collect();
    maps.sort_by_key(|placed| std::cmp::Reverse(placed.map.resolution()));
    for placed in maps {
        placed.tile = shelves.place(placed.map.resolution());
    }
}
