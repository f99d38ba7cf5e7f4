//! A sun, a moon, and lamps that are lit at dusk. The day starts with the hero's first step.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_standee::prelude::*;

use crate::axis;
use crate::hero::Hero;

const DAY_SECONDS: f32 = 150.0;
const FIRST_TOWARD_SUN: Vec3 = vec3(4.0, 3.3, 3.0);
const POLE: Vec3 = vec3(0.0, 0.66, -0.75);

/// It shows only after dusk. A light then has this intensity.
#[derive(Component)]
pub struct Lamp(pub f32);

pub fn plugin(app: &mut App) {
    let sky_light = (DirectionalLight::default(), SunShadow { max_length: Some(3.0), ..default() });
    app.world_mut().spawn(sky_light);
    app.add_systems(Update, pass_the_day);
}

/// WebGL 2 has room for one directional light, so the sun becomes the moon as it sets.
fn pass_the_day(
    (time, keys): (Res<Time>, Res<ButtonInput<KeyCode>>),
    hero: Single<&Hero>,
    mut light: Single<(&mut DirectionalLight, &mut Transform)>,
    mut ambient: ResMut<GlobalAmbientLight>,
    lamps: Query<(&Lamp, &mut Visibility, Option<&mut PointLight>)>,
    mut days: Local<f32>,
) {
    let speed =
        f32::from(hero.has_set_out) + 12.0 * axis(&keys, &[KeyCode::KeyZ], &[KeyCode::KeyX]);
    *days += speed * time.delta_secs() / DAY_SECONDS;
    let toward_sun =
        Quat::from_axis_angle(POLE.normalize(), -TAU * *days) * FIRST_TOWARD_SUN.normalize();
    let is_day = toward_sun.y > 0.0;
    *light.1 =
        Transform::default().looking_to(if is_day { -toward_sun } else { toward_sun }, Vec3::Y);
    let daylight = (0.2 + 2.5 * toward_sun.y).clamp(0.0, 1.0);
    (light.0.color, light.0.illuminance) = match is_day {
        true => (Color::srgb(1.0, 0.5, 0.25).mix(&Color::srgb(1.0, 0.9, 0.74), daylight), 6000.0),
        false => (Color::srgb(0.5, 0.62, 1.0), 700.0),
    };
    (ambient.color, ambient.brightness) =
        (Color::srgb(0.7, 0.77, 1.0), 120.0.lerp(1100.0, daylight));
    for (lamp, mut visibility, light) in lamps {
        visibility.set_if_neq(if daylight < 0.6 {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
        if let Some(mut light) = light {
            light.intensity = lamp.0 * (1.0 - daylight / 0.6).max(0.0);
        }
    }
}
