//! Enemies with health bars, that flash when they are struck and fade when they are beaten.

use bevy::prelude::*;
use bevy_standee::prelude::*;

use crate::hero::Strike;
use crate::village::POND;

const HEALTH: f32 = 3.0;

#[derive(Component)]
pub struct Slime {
    health: f32,
    /// Radians round the pond.
    angle: f32,
}

#[derive(Component)]
struct HealthBar;

#[derive(Event)]
pub struct Invasion;

pub fn plugin(app: &mut App) {
    app.add_observer(invade)
        .add_observer(take_blow)
        .add_systems(Startup, |mut commands: Commands| commands.trigger(Invasion))
        .add_systems(Update, (circle, recover, show_health));
}

fn invade(_: On<Invasion>, mut commands: Commands, assets: Res<AssetServer>) {
    let sheet =
        Sheet::from_grid(assets.load("slime.png"), uvec2(20, 20), 4, 1).with_tag("ooze", 0..4, 6.0);
    let sheet = assets.add(sheet);
    let size = SpriteRegion { custom_size: Some(vec2(0.9, 0.1)), ..default() };
    let bar = Standee { color: Color::srgb(1.0, 0.25, 0.2), ..default() };
    for angle in [0.0, 2.0, 4.0] {
        commands.spawn((
            Slime { health: HEALTH, angle },
            SheetSprite::new(sheet.clone()).showing("ooze"),
            SpriteLook::default(),
            children![(
                HealthBar,
                bar.clone(),
                size,
                SpriteMarker::default(),
                Transform::from_xyz(0.0, 1.3, 0.0)
            )],
        ));
    }
}

fn circle(time: Res<Time>, slimes: Query<(&mut Slime, &mut Transform)>) {
    for (mut slime, mut transform) in slimes {
        slime.angle += 0.1 * slime.health * time.delta_secs();
        let hop = 0.3 * (12.0 * slime.angle).sin().abs();
        transform.translation =
            POND + Quat::from_rotation_y(slime.angle) * vec3(1.7, 0.1 + hop, 0.0);
    }
}

fn take_blow(strike: On<Strike>, slimes: Query<(&mut Slime, &mut SpriteLook, &Transform)>) {
    for (mut slime, mut look, transform) in slimes {
        if slime.health > 0.0 && transform.translation.distance(strike.0) < 1.2 {
            slime.health -= 1.0;
            look.overlay = Color::WHITE;
        }
    }
}

fn recover(
    mut commands: Commands,
    time: Res<Time>,
    slimes: Query<(Entity, &Slime, &mut SpriteLook, &mut Standee)>,
) {
    for (entity, slime, mut look, mut standee) in slimes {
        let flash = look.overlay.alpha() - 4.0 * time.delta_secs();
        look.overlay.set_alpha(flash.max(0.0));
        if slime.health <= 0.0 {
            let opacity = standee.color.alpha() - time.delta_secs();
            standee.color.set_alpha(opacity);
            if opacity <= 0.0 {
                commands.entity(entity).despawn();
            }
        }
    }
}

fn show_health(
    bars: Query<(&ChildOf, &mut Transform), With<HealthBar>>,
    slimes: Query<&Slime>,
) -> Result {
    for (child_of, mut transform) in bars {
        transform.scale.x = slimes.get(child_of.parent())?.health / HEALTH;
    }
    Ok(())
}
