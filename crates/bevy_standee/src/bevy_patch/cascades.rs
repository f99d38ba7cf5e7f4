//! Taking over the layers of Bevy's cascades, and its depth texture.
//!
//! Bevy gives each light a layer for each cascade, and then each spot light one. A sun's maps take
//! their light's layers, where volumetric fog looks for them, and all other maps are packed into
//! further layers. If that needs more or larger layers than Bevy made, a texture of our own takes
//! the place of Bevy's, and Bevy's views are pointed at it.
//!
//! On WebGL 2 the texture is one layer. So on any basic device a light is given one cascade, and all
//! of its maps share that layer.

use bevy::camera::primitives::Frustum;
use bevy::light::cascade::Cascade;
use bevy::pbr::{
    ExtractedDirectionalLight, LightEntity, ShadowView, ViewLightEntities, ViewShadowBindings,
};
use bevy::prelude::*;
use bevy::render::Render;
use bevy::render::occlusion_culling::OcclusionCullingSubview;
use bevy::render::render_resource::Texture;
use bevy::render::renderer::RenderDevice;
use bevy::render::view::ExtractedView;
use standee::{MAX_CASCADES, Map};

use super::lamp_views::{SpotLayers, find_lamp_maps};
use super::light_order::number_lights;
use crate::base::RenderStep;
use crate::base::version::{Found, cleared_depths};
use crate::maps::{CameraShadows, DepthTexture, Shadows, tile_at};

pub(super) fn build(render_app: &mut SubApp) {
    render_app.add_systems(
        Render,
        (
            replace_cascades.in_set(RenderStep::BeforeLights),
            (number_lights, find_lamp_maps, place_sun_maps)
                .chain()
                .in_set(RenderStep::PlaceSunMaps),
            provide_texture.in_set(RenderStep::BindTexture),
        ),
    );
}

/// Tells Bevy that the sun's maps are its light's cascades. It then sets layers aside for them,
/// and its volumetric fog reads them.
fn replace_cascades(shadows: Res<Shadows>, mut lights: Query<&mut ExtractedDirectionalLight>) {
    for camera in &shadows.cameras {
        for sun in camera.suns.iter().filter(|sun| sun.replaces_cascades) {
            let Ok(mut light) = lights.get_mut(sun.light) else {
                continue;
            };
            let maps = sun.maps.iter().filter(|placed| placed.bevy_cascade().is_some());
            let cascades = maps.map(|placed| cascade_in_layer(&placed.map, shadows.layer_side));
            let mut cascades: Vec<_> = cascades.collect();
            // Bevy has one list of bounds for all of a light's cameras, so it gets the longest.
            let every_cameras = shadows.cameras.iter().flat_map(|camera| &camera.suns);
            let longest = every_cameras
                .filter(|other| other.light == sun.light)
                .max_by_key(|other| other.plan.cascade_ends().count());
            let mut bounds: Vec<_> = longest.unwrap_or(sun).plan.cascade_ends().collect();
            bounds.truncate(if shadows.limits.is_basic { 1 } else { MAX_CASCADES });
            if let [only] = &mut bounds[..] {
                *only = f32::MAX;
            }
            // Where there is no map, as at night, a zero matrix leaves the fog unlit.
            let no_map = Cascade { clip_from_world: Mat4::ZERO, ..default() };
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

type Cameras<'w, 's> = Query<
    'w,
    's,
    (&'static ViewLightEntities, &'static mut ViewShadowBindings),
    (With<ExtractedView>, With<Camera3d>),
>;

/// The textures that Bevy has made for directional and for point lights, if we draw into them.
fn bevys_textures(shadows: &Shadows, cameras: &Cameras) -> Option<[Texture; 2]> {
    let has_maps = |camera: &&CameraShadows| {
        !(camera.suns.is_empty() && camera.under_lamps.is_empty() && shadows.lamps.is_empty())
    };
    let (_, own) = cameras.get(shadows.cameras.iter().find(has_maps)?.entity).ok()?;
    Some([own.directional_light_depth_texture.clone(), own.point_light_depth_texture.clone()])
}

/// Also drops the suns that Bevy has no room for.
fn place_sun_maps(mut shadows: ResMut<Shadows>, cameras: Cameras, views: BevyViews) {
    let bevys = bevys_textures(&shadows, &cameras);
    shadows.layer_count = bevys.map_or(0, |[texture, _]| texture.depth_or_array_layers());
    let (side, is_basic) = (shadows.layer_side, shadows.limits.is_basic);
    for camera in &mut shadows.cameras {
        if let Ok((cascade_views, _)) = cameras.get(camera.entity) {
            take_cascade_layers(camera, &cascade_views.lights, &views, side, is_basic);
        }
        camera.suns.retain(|sun| sun.light_id.is_some());
    }
}

/// Finds a texture that holds every tile, and points Bevy's views and bindings at it.
fn provide_texture(
    shadows: Res<Shadows>,
    mut texture: ResMut<DepthTexture>,
    device: Res<RenderDevice>,
    spots: SpotLayers,
    mut cameras: Cameras,
    mut views: BevyViews,
) {
    let Some(bevys) = bevys_textures(&shadows, &cameras) else {
        *texture = default();
        return;
    };
    let side = shadows.layer_side;
    texture.prepare(&device, &bevys, &shadows);

    let mut layers = Vec::new();
    for (cascade_views, mut bindings) in &mut cameras {
        layers.extend(cascade_views.lights.iter().copied().zip(0..));
        if let Some(own) = &texture.layers {
            bindings.directional_light_depth_texture = own.texture.clone();
            bindings.directional_light_depth_texture_view = own.array.clone();
        }
    }
    let spot_layer = spots.finder();
    for (view, light, ..) in &views {
        if let LightEntity::Spot { light_entity } = *light {
            layers.extend(spot_layer(light_entity).map(|layer| (view, layer)));
        }
    }
    for (view, layer) in layers {
        if let Ok((_, _, mut shadow_view, mut extracted, occlusion)) = views.get_mut(view)
            && let Some(layer) = texture.layer(layer)
        {
            shadow_view.depth_attachment = cleared_depths(layer.clone());
            extracted.viewport = uvec4(0, 0, side, side);
            if let Some(mut occlusion) = occlusion {
                occlusion.depth_texture_view = layer.clone();
                occlusion.depth_texture_size = side;
            }
        }
    }
}

/// Gives each sun's maps the layers of its light's cascades. `cascade_views` has a view for each
/// layer.
fn take_cascade_layers(
    camera: &mut CameraShadows,
    cascade_views: &[Entity],
    views: &BevyViews,
    layer_side: u32,
    shares_one_layer: bool,
) {
    for sun in &mut camera.suns {
        let is_own = |light: &LightEntity| matches!(light, LightEntity::Directional { light_entity, .. } if *light_entity == sun.light);
        let own_views: Vec<_> = views
            .iter_many(cascade_views)
            .found()
            .zip(0..)
            .filter(|((_, light, ..), _)| is_own(light))
            .map(|((entity, _, _, view, _), layer)| (entity, view.clip_from_world, layer))
            .collect();
        if sun.replaces_cascades {
            camera.replaced_views.extend(own_views.iter().map(|(entity, ..)| *entity));
        }
        sun.first_layer = own_views.first().map_or(0, |&(.., layer)| layer);
        for placed in &mut sun.maps {
            let Some(cascade) = placed.bevy_cascade() else {
                continue;
            };
            let index = if shares_one_layer { 0 } else { cascade as usize };
            let Some(&(view, Some(clip_from_world), layer)) = own_views.get(index) else {
                // Bevy had no room for the light's shadows, and has said so.
                sun.light_id = None;
                break;
            };
            placed.tile = tile_at((layer, [0; 2]));
            if !sun.replaces_cascades {
                let is_last = cascade as usize + 1 == own_views.len();
                let columns = clip_from_world.to_cols_array_2d();
                placed.map = Map::from_projection(&columns, layer_side, cascade, is_last);
                placed.view = Some(view);
            }
        }
    }
}
