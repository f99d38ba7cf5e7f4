//! The scenery, which fades where it hides the hero.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_standee::prelude::*;

use crate::at;
use crate::day::Lamp;
use crate::hero::Hero;

pub const HOUSE: Vec3 = vec3(-6.2, 0.0, -5.5);
pub const POND: Vec3 = vec3(6.0, 0.0, 4.4);

#[derive(Component)]
pub struct Water;

/// It fades to the opacity while the hero is within so many metres of the place.
#[derive(Component)]
struct GivesWay {
    place: Vec3,
    reach: f32,
    opacity: f32,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, (spawn_buildings, spawn_plants)).add_systems(Update, give_way);
}

fn spawn_buildings(mut commands: Commands, assets: Res<AssetServer>) {
    let model = |name| WorldAssetRoot(assets.load(format!("{name}.glb#Scene0")));
    for (name, placed) in [
        ("ground", at(0.0, 0.0, 0.0)),
        ("arch", at(1.5, -8.6, 0.0)),
        ("cottage", at(9.9, -9.6, 0.0)),
        ("farmhouse", at(15.4, -3.6, -55.0)),
        ("terrace", at(6.0, -4.6, 0.0)),
        ("stall", at(-7.6, 2.4, 28.0)),
        ("lamp", at(-2.4, -2.4, 0.0)),
        ("house", Transform::from_translation(HOUSE)),
        ("pond", Transform::from_translation(POND)),
    ] {
        commands.spawn((model(name), placed));
    }
    let roof = GivesWay { place: HOUSE, reach: 3.0, opacity: 0.0 };
    commands.spawn((
        model("house-front"),
        roof,
        SeenOpacity(1.0),
        Transform::from_translation(HOUSE),
    ));

    let water =
        StandardMaterial { perceptual_roughness: 0.3, ..Color::srgba(0.15, 0.5, 0.7, 0.7).into() };
    commands.spawn((
        Water,
        Mesh3d(assets.add(Circle::new(2.5).into())),
        MeshMaterial3d::<StandardMaterial>(assets.add(water)),
        NotShadowCaster,
        Transform::from_translation(POND + 0.2 * Vec3::Y).looking_to(Vec3::NEG_Y, Vec3::Z),
    ));

    let fire = PointLight { color: Color::srgb(1.0, 0.7, 0.37), range: 8.0, ..default() };
    commands.spawn((fire, Lamp(150_000.0), Transform::from_xyz(-1.8, 2.1, -2.4)));
    commands.spawn((fire, Lamp(120_000.0), Transform::from_xyz(1.5, 2.4, -8.6)));
    let hearth = PointLight { intensity: 90_000.0, range: 5.0, shadow_maps_enabled: true, ..fire };
    commands.spawn((hearth, Transform::from_translation(HOUSE + vec3(1.4, 0.9, -1.2))));
}

fn spawn_plants(mut commands: Commands, assets: Res<AssetServer>) {
    let art = |name| Standee::from_image(assets.load(format!("{name}.png")));
    for (name, x, z) in [
        ("oak", -12.0, -1.0),
        ("cherry", 11.0, 1.0),
        ("pine", 4.2, -13.0),
        ("pine", -2.0, -13.5),
        ("maple", -11.5, -10.0),
        ("birch", -3.0, 9.5),
        ("cherry", 12.0, 8.0),
    ] {
        let behind = GivesWay { place: vec3(x, 0.0, z - 2.5), reach: 2.5, opacity: 0.35 };
        commands.spawn((art(name), behind, SeenOpacity(1.0), at(x, z, 0.0)));
    }
    for (name, x, z) in [("sign", 2.2, 5.6), ("fence", 5.0, 8.2), ("fence", 7.0, 8.2)] {
        commands.spawn((Standee { billboard: Billboard::Fixed, ..art(name) }, at(x, z, 0.0)));
    }
    let layout = assets.add(TextureAtlasLayout::from_grid(uvec2(16, 28), 8, 1, None, None));
    for index in 0..60 {
        // In a ring, as a sunflower's seeds are.
        let place = Vec2::from_angle(2.4 * index as f32) * (110.0 + 3.0 * index as f32).sqrt();
        let atlas = TextureAtlas { layout: layout.clone(), index: index % 6 };
        commands.spawn((
            Standee { texture_atlas: Some(atlas), ..art("flowers") },
            at(place.x, place.y + 2.0, 0.0),
        ));
    }
}

fn give_way(
    time: Res<Time>,
    hero: Single<&Transform, With<Hero>>,
    scenery: Query<(&GivesWay, &mut SeenOpacity)>,
) {
    for (own, mut seen) in scenery {
        let wanted =
            if hero.translation.distance(own.place) < own.reach { own.opacity } else { 1.0 };
        let step = 3.0 * time.delta_secs();
        seen.set_if_neq(SeenOpacity(wanted.clamp(seen.0 - step, seen.0 + step)));
    }
}
